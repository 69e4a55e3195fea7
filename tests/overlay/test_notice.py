from types import SimpleNamespace

from assistant.errors import UnsupportedError
from assistant.geometry import Rect
from assistant.overlay import notice


def test_where_there_can_be_no_overlay_a_notice_is_a_notification(monkeypatch):
    def refuse():
        raise UnsupportedError("this desktop allows no overlay")

    sent = []
    monkeypatch.setattr(notice, "Overlay", refuse)
    monkeypatch.setattr(notice, "choose_backend", lambda: SimpleNamespace(notify=sent.append))
    notice.Notice().show("No board found. Try again.", Rect(0, 0, 800, 600))
    assert sent == ["No board found. Try again."]
