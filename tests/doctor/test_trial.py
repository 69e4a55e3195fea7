"""The doctor's trial, with the simulated game in place of its practice game."""

from types import SimpleNamespace

import pytest

from assistant.doctor.trial import Trial
from assistant.errors import DeviceError
from assistant.pipeline.events import ignore
from assistant.play.interruptions import CancelToken
from assistant.settings.load import default_settings
from solver import parse_board
from tests.simulation.desktop import SimulatedDesktop
from tests.simulation.game import ORDINARY, ROWS


def checks_of(monkeypatch, desktop, dealt, record):
    game = SimpleNamespace(record=record, board=lambda _: parse_board(dealt), url="", close=lambda: None)
    monkeypatch.setattr("assistant.doctor.trial.PracticeServer", lambda *_, **__: game)
    monkeypatch.setattr("assistant.doctor.trial.open_in_browser", lambda _: None)
    return (check for _, check, _ in Trial(desktop, default_settings(), CancelToken(), ignore).checks())


def test_its_own_board_is_read_and_typed_into(monkeypatch):
    desktop = SimulatedDesktop()
    checks = checks_of(monkeypatch, desktop, ROWS, {"accepted": desktop.game.accepted})
    assert "the practice game is read" in next(checks)()
    assert "took 5 of 5 words" in next(checks)()


@pytest.mark.parametrize(
    ("record", "cause"), [({}, "no browser has opened"), ({"accepted": []}, "not the practice game's")]
)
def test_another_game_is_left_alone(monkeypatch, record, cause):
    monkeypatch.setattr("assistant.doctor.trial._BROWSER_SECONDS", 1)
    desktop = SimulatedDesktop()
    checks = checks_of(monkeypatch, desktop, ORDINARY, record)
    with pytest.raises(DeviceError, match=cause):
        next(checks)()
    assert list(checks) == [None] * 4 and desktop.sent == []
