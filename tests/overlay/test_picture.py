"""What the overlay's panel says. The desktop is simulated, and the picture is drawn but not shown."""

import pytest
from PIL import ImageDraw

from assistant.live.current_round import CurrentRound
from assistant.live.live_session import LiveSession
from assistant.live.watch import WatchLoop
from assistant.overlay import view
from assistant.pipeline.events import ignore
from assistant.play.interruptions import CancelToken
from assistant.tracking.by_hand import Attempt
from tests.simulation.desktop import SimulatedDesktop
from tests.simulation.rounds import session_with


@pytest.fixture
def panel_after(monkeypatch):
    """Gives the texts that are drawn for a request. Only REPLASTERING has 12 letters on this board."""

    class UnseenOverlay:
        def show(self, picture, area):
            pass

        def hide(self):
            pass

    def step(request):
        texts.clear()
        loop.step(request)
        return texts

    texts, draw = [], ImageDraw.ImageDraw.text
    monkeypatch.setattr(view, "Overlay", UnseenOverlay)
    monkeypatch.setattr(
        ImageDraw.ImageDraw, "text", lambda *args, **options: (texts.append(args[2]), draw(*args, **options))
    )
    current = CurrentRound(LiveSession(lambda: session_with(overlay=True, min_length=12)))
    loop = WatchLoop(current, SimulatedDesktop(), view.OverlayView(pytest.fail), False, CancelToken(), ignore)
    return step


def test_after_the_last_word_it_says_that_all_are_done(panel_after):
    assert "1 of 1   * common" in panel_after("solve")
    assert {"No more words", "All 1 done"} <= set(panel_after(Attempt(letters="replastering")))


def test_the_refusal_key_reads_as_an_offer_and_then_says_what_it_did(panel_after):
    offer = "F4 if REPLASTERING is refused"
    assert offer in panel_after("solve") and offer in panel_after(Attempt(letters="replastering"))
    after = panel_after("refused")
    assert "Blocked REPLASTERING" in after and offer not in after
