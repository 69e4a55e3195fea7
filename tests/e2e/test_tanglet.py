"""A game that we did not write: Debian's Tanglet, with its own word list and its own saved record."""

import configparser

import pytest

from tools.sandbox.processes import wait_for

pytestmark = pytest.mark.needs("/usr/games/tanglet")

# In the Strikeout mode, Tanglet counts wrong words.
SAVED_GAME = """[Current]
Density=1
Dice=tanglet:en/dice
Letters=P, E, R, S, L, A, T, G, S, I, N, E, T, E, R, S
Locale=en
Minimum=3
Size=4
TimerDetails\\Strikes=0
TimerMode=4
Version=3
Words=tanglet:en/words
"""


def play(desktop, method, words, code=0):
    saved = desktop.home / ".config" / "GottCode" / "Tanglet.conf"
    saved.parent.mkdir(parents=True)
    saved.write_text(SAVED_GAME)
    tanglet = desktop.start("/usr/games/tanglet")
    desktop.window_of(tanglet)
    wait_for(lambda: desktop.assist("capture", "--json").process.wait() == 0, "Tanglet's board", 90)
    result = desktop.play(
        "--input", method, "--limit", words, "--dictionary", "/usr/share/tanglet/gamedata/en/words"
    ).result(code)
    desktop.xdotool("key", "ctrl+q")
    tanglet.wait(30)
    record = configparser.ConfigParser(interpolation=None)
    record.read(saved)
    assert record["Current"]["TimerDetails\\Strikes"] == "0"
    return result, record["Current"]["Found"].split(", ")


@pytest.mark.parametrize("method", ["type", "click"])
def test_tanglet_accepts_every_word(desktop, words, method):
    result, found = play(desktop, method, words)
    assert sorted(found) == sorted(result["entered"]) and len(found) == words


def test_tanglet_takes_no_drags_and_we_notice(desktop):
    result, _ = play(desktop, "drag", 10, code=5)
    assert (result["ended"], result["entered"]) == ("no_effect", [])
