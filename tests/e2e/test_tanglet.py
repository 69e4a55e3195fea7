"""A game that we did not write: Debian's Tanglet, with its own word list and its own saved record."""

import configparser
import gzip
from pathlib import Path

import pytest

from tests.e2e.conftest import only_in_full
from tools.sandbox.processes import wait_for

pytestmark = pytest.mark.needs("/usr/games/tanglet")

# In the Strikeout mode, Tanglet counts wrong words, and ends the round at the third.
STRIKEOUT, CLASSIC = 4, 1
SAVED_GAME = """[Current]
Density=1
Dice=tanglet:en/dice
Letters=P, E, R, S, L, A, T, G, S, I, N, E, T, E, R, S
Locale=en
Minimum=3
Size=4
TimerDetails\\Strikes=0
TimerMode={}
Version=3
Words=tanglet:en/words
"""


OWN_LIST = Path("/usr/share/tanglet/gamedata/en/words")


def play(desktop, flags, code=0, mode=STRIKEOUT):
    saved = desktop.home / ".config" / "GottCode" / "Tanglet.conf"
    saved.parent.mkdir(parents=True)
    saved.write_text(SAVED_GAME.format(mode))
    tanglet = desktop.start("/usr/games/tanglet")
    desktop.window_of(tanglet)
    wait_for(lambda: desktop.assist("capture", "--json").process.wait() == 0, "Tanglet's board", 90)
    result = desktop.play(*flags).result(code)
    desktop.xdotool("key", "ctrl+q")
    tanglet.wait(30)
    record = configparser.ConfigParser(interpolation=None)
    record.read(saved)
    assert mode != STRIKEOUT or record["Current"]["TimerDetails\\Strikes"] == "0"
    return result, record["Current"]["Found"].split(", ")


@pytest.mark.parametrize("method", ["type", only_in_full("click")])
def test_tanglet_accepts_every_word(desktop, words, method):
    result, found = play(desktop, ["--input", method, "--limit", words, "--dictionary", OWN_LIST])
    assert sorted(found) == sorted(result["entered"]) and len(found) == words


@pytest.mark.full
def test_tanglet_takes_no_drags_and_we_notice(desktop):
    result, _ = play(desktop, ["--input", "drag", "--seconds", 12], code=5)
    assert (result["ended"], result["entered"]) == ("no_effect", [])


@pytest.mark.parametrize("method", ["auto", "click"])
@pytest.mark.full
def test_with_our_own_list_no_good_word_is_lost_after_a_refused_one(desktop, method):
    result, found = play(desktop, ["--input", method, "--words", "wide", "--limit", 80], mode=CLASSIC)
    listed = {
        line.split()[0].upper()
        for line in gzip.decompress(OWN_LIST.read_bytes()).decode().splitlines()
        if line
    }
    assert sorted(found) == sorted(result["accepted"]) == sorted(listed.intersection(result["entered"]))
    assert len(result["refused"]) >= 3 and len(result["entered"]) == 80
