"""The order of the doctor's checks. The desktop is simulated."""

from contextlib import closing

from assistant.doctor.checks import Doctor
from assistant.errors import NotAllowedError
from assistant.play.interruptions import CancelToken


def skipped(findings):
    return {finding.name: finding.fix[0] for finding in findings if not finding.was_checked}


def test_with_no_display_each_skipped_check_says_what_to_fix_first():
    findings = Doctor(None, CancelToken()).check(await_keys=True, will_play=True)
    assert skipped(findings) == {
        **dict.fromkeys(("capture", "permissions", "input", "hotkeys", "overlay"), "Fix the display first"),
        **dict.fromkeys(("solve key", "play key", "stop key"), "Fix the hotkeys first"),
        "board": "Fix each FAIL first",
    }
    essential = [finding.name for finding in findings if finding.essential]
    assert essential == ["settings", "word list", "reader", "display", "capture"]


def test_input_waits_for_the_permissions(simulated, monkeypatch):
    def refuse():
        raise NotAllowedError("no keys may be sent")

    monkeypatch.setattr(simulated, "check_permissions", refuse)
    with closing(Doctor(None, CancelToken())) as doctor:
        assert skipped(doctor.check()) == {"input": "Fix the permissions first"}


def test_after_cancelling_nothing_is_checked_and_no_game_is_opened(simulated, monkeypatch):
    cancel, events, opened = CancelToken(), [], []
    monkeypatch.setattr(simulated, "check_permissions", cancel.cancel)
    monkeypatch.setattr(simulated, "open_input", lambda: opened.append("input"))
    monkeypatch.setattr("assistant.doctor.trial.open_in_browser", opened.append)
    with closing(Doctor(None, cancel, events.append)) as doctor:
        findings = doctor.check(await_keys=True, will_play=True)
    assert findings[-1].name == "capture" and events == findings and opened == []
