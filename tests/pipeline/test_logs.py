"""The log must explain a failure to someone who cannot see the game, and give nothing else away."""

import logging

import pytest

from assistant.frame import Frame
from assistant.vision.pipeline import read_frame
from tests.simulation.desktop import GAME, SimulatedDesktop
from tests.simulation.rounds import play
from tests.support import picture, pixels


@pytest.fixture
def log(caplog):
    caplog.set_level(logging.DEBUG, "assistant")
    return caplog


@pytest.mark.parametrize(
    ("method", "quirk", "decisions"),
    [
        (
            "type",
            "none",
            ["it reads P E R S / L A T G", "type and enter in the box", "rose from 0", "ended: limit"],
        ),
        ("type", "deaf", ["the letters did not show", "calibrate: Ask", "ended: no_effect"]),
        ("type", "popup", ["searched for the board: covered", "Resumed", "change=rose"]),
        ("drag", "unlit", ["Sent sight=none"]),
        ("click", "clicks", ["click and label", "Sent sight=whole"]),
    ],
)
@pytest.mark.slow
def test_each_decision_of_play_is_logged(log, method, quirk, decisions):
    play(SimulatedDesktop(quirks=[quirk]), input=method, limit=12, max_length=6, seconds=20)
    assert [decision for decision in decisions if decision not in log.text] == []


def test_a_doubtful_tile_is_logged_with_its_cause(log):
    read_frame(Frame(pixels(picture(["PERS", "L_TG", "SINE", "TERS"]))))
    assert "tile 2,2 is doubtful: blank or covered" in log.text


def test_a_grid_that_is_no_board_is_logged_without_its_letters(log):
    assert read_frame(Frame(pixels(picture(["QWERTYUIOP", "ASDFGHJKL.", ".ZXCVBNM.."], 50)))) is None
    messages = "".join(log.messages)
    assert "rejected: it is a keyboard" in messages and not set("QWERTYUIOP") & set(messages)


def test_the_names_of_windows_and_files_stay_out_of_the_log(log, home):
    (home / "secret.txt").write_text("plate\nslate\n")
    desktop = SimulatedDesktop()
    desktop.change_window(GAME, names=("secret game",))
    desktop.open_window(pixels(picture(["A"])), 900, 20, "secret terminal")
    assert play(desktop, dictionary=str(home / "secret.txt")).entered
    assert "word=PLATE" in log.text and "secret" not in log.text
