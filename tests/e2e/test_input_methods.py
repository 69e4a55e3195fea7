"""Each input method and each quirk, in Chromium. `--all-quirks --words 100` plays the full matrix."""

import sys
from contextlib import suppress

import pytest

from assistant.practice.server import QUIRKS
from assistant.settings.rules import Rules
from solver import Dictionary, Game
from tools.sandbox.processes import wait_for

SHORTER = ("--max-length", 7)
# The simulated game has every pair. These are the ones in which a real browser's timing matters most.
ALWAYS = {
    "type": ("none", "slow", "popup"),
    "drag": ("none", "slow", "lag", "hover", "banner", "popup"),
    "click": ("none", "fade", "unlit"),
}
MATRIX = [
    pytest.param(method, quirk, marks=() if quirk in ALWAYS[method] else pytest.mark.all_quirks)
    for method in ALWAYS
    for quirk in ("none", *QUIRKS)
]


def assert_all_accepted(game, result, count):
    # Clicks starve a slow page's timers, so its report can come a second after it took the last word.
    with suppress(TimeoutError):  # the assertion says which words are missing
        game.await_words(count)
    record = game.record()
    assert sorted(record["accepted"]) == sorted(result["entered"]) and len(record["accepted"]) == count
    assert (record["rejected"], result["stopped"]) == ([], None)
    return record


@pytest.mark.parametrize(("method", "quirk"), MATRIX)
def test_every_word_is_accepted_and_none_strays(desktop, words, method, quirk):
    game = desktop.practice(quirks={quirk} & QUIRKS.keys())
    record = assert_all_accepted(
        game, desktop.play("--input", method, "--limit", words, *SHORTER).result(), words
    )
    # A word sent just as a pop-up came is sent again, since it may have been lost.
    assert not record["repeated"] or quirk == "popup"


def test_drags_lose_nothing_while_a_core_is_busy(desktop, words):
    game = desktop.practice()
    desktop.start(sys.executable, "-c", "while True: pass")
    assert_all_accepted(game, desktop.play("--input", "drag", "--limit", words).result(), words)


@pytest.mark.parametrize("submit", ["last", "button"])
def test_the_other_ways_to_submit_clicks(desktop, submit):
    game = desktop.practice()
    where = "{},{}".format(*game.record()["button"]) if submit == "button" else submit
    record = assert_all_accepted(
        game, desktop.play("--input", "click", "--submit", where, "--limit", 8).result(), 8
    )
    assert record["keys"] == 0


@pytest.mark.parametrize("method", ["type", "drag"])
def test_rejected_words_spoil_no_others(desktop, method):
    """The game knows fewer words than we do, keeps them in its box, and greys the board for each."""
    common = Dictionary.english("common")
    game = desktop.practice(quirks=["sticky", "penalty"], rules=Rules(Game.preset("boggle"), common, ""))
    entered = desktop.play("--input", method, "--limit", 20).result()["entered"]
    record = game.record()
    assert record["accepted"] == [word for word in entered if word in common] != []
    assert record["rejected"] == [word for word in entered if word not in common] != []


@pytest.mark.needs("setxkbmap", "xmodmap")
@pytest.mark.parametrize("layout", ["us", "fr", "de", "ru"])
def test_layouts_accents_and_caps_lock(desktop, layout):
    known = ["quiz", "wiz", "azo", "año", "moza", "zoña", "mañ"]
    (desktop.home / "list").write_text("\n".join(known), "utf-8")
    assert desktop.run("setxkbmap", layout).returncode == 0
    game = desktop.practice(
        board="QuIW AZM ÑOA", rules=Rules(Game.preset("boggle"), Dictionary.from_words(known), "")
    )
    desktop.xdotool("key", "Caps_Lock")
    wait_for(lambda: game.record()["keys"], "Caps Lock")
    keymap = desktop.run("xmodmap", "-pke", check=True).stdout
    assert "Return" in keymap and desktop.caps_lock_is_on()
    result = desktop.play("--dictionary", desktop.home / "list").result()
    assert "AÑO" in assert_all_accepted(game, result, 6)["accepted"]
    assert desktop.run("xmodmap", "-pke", check=True).stdout.splitlines() == keymap.splitlines()
    assert desktop.caps_lock_is_on()


def test_a_full_screen_game_has_no_address_bar_and_still_plays(desktop):
    game = desktop.practice("--kiosk")
    assert_all_accepted(game, desktop.play("--limit", 10).result(), 10)
