"""Each way in, with each quirk. `--words 100` plays the full count."""

import sys
from contextlib import suppress

import pytest

from assistant.practice.server import QUIRKS
from assistant.settings.rules import Rules
from solver import Dictionary, Game
from tools.stage import wait_for

SHORTER = ("--max-length", 7)


def assert_all_accepted(game, result, count):
    # Clicks starve a slow page's timers, so its report can come a second after it took the last word.
    with suppress(TimeoutError):  # the assertion says which words are missing
        game.await_words(count)
    record = game.record()
    assert sorted(record["accepted"]) == sorted(result["entered"]) and len(record["accepted"]) == count
    assert (record["rejected"], result["stopped"]) == ([], None)
    return record


@pytest.mark.parametrize("quirk", ["none", *QUIRKS])
@pytest.mark.parametrize("way", ["type", "drag", "click"])
def test_every_word_is_accepted_and_none_strays(desk, words, way, quirk):
    game = desk.practice(quirks={quirk} & QUIRKS.keys())
    record = assert_all_accepted(game, desk.play("--input", way, "--limit", words, *SHORTER).result(), words)
    # A word sent just as a pop-up came is sent again, since it may have been lost.
    assert not record["repeated"] or quirk == "popup"


def test_drags_lose_nothing_while_a_core_is_busy(desk, words):
    game = desk.practice()
    desk.start(sys.executable, "-c", "while True: pass")
    assert_all_accepted(game, desk.play("--input", "drag", "--limit", words).result(), words)


@pytest.mark.parametrize("submit", ["last", "button"])
def test_the_other_ways_to_submit_clicks(desk, submit):
    game = desk.practice()
    where = "{},{}".format(*game.record()["button"]) if submit == "button" else submit
    record = assert_all_accepted(
        game, desk.play("--input", "click", "--submit", where, "--limit", 8).result(), 8
    )
    assert record["keys"] == 0


@pytest.mark.parametrize("way", ["type", "drag"])
def test_rejected_words_spoil_no_others(desk, way):
    """The game knows fewer words than we do, keeps them in its box, and greys the board for each."""
    common = Dictionary.english("common")
    game = desk.practice(quirks=["sticky", "penalty"], rules=Rules(Game.preset("boggle"), common, ""))
    entered = desk.play("--input", way, "--limit", 20).result()["entered"]
    record = game.record()
    assert record["accepted"] == [word for word in entered if word in common] != []
    assert record["rejected"] == [word for word in entered if word not in common] != []


@pytest.mark.needs("setxkbmap")
@pytest.mark.parametrize("layout", ["us", "fr", "de", "ru"])
def test_layouts_accents_and_caps_lock(desk, layout):
    known = ["quiz", "wiz", "azo", "año", "moza", "zoña", "mañ"]
    (desk.home / "list").write_text("\n".join(known), "utf-8")
    assert desk.run("setxkbmap", layout).returncode == 0
    game = desk.practice(
        board="QuIW AZM ÑOA", rules=Rules(Game.preset("boggle"), Dictionary.from_words(known), "")
    )
    desk.xdotool("key", "Caps_Lock")
    wait_for(lambda: game.record()["keys"], "Caps Lock")
    keymap = desk.run("xkbcomp", desk.env["DISPLAY"], "-").stdout
    result = desk.play("--dictionary", desk.home / "list").result()
    assert "AÑO" in assert_all_accepted(game, result, 6)["accepted"]
    assert "ntilde" not in desk.run("xkbcomp", desk.env["DISPLAY"], "-").stdout + keymap


def test_a_full_screen_game_has_no_address_bar_and_still_plays(desk):
    game = desk.practice("--kiosk")
    assert_all_accepted(game, desk.play("--limit", 10).result(), 10)
