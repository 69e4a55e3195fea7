import io
import sys
from concurrent.futures import ThreadPoolExecutor
from datetime import date
from threading import Barrier, get_ident
from types import SimpleNamespace

import pytest

from assistant.desktop import programs
from assistant.desktop.clock import Clock
from assistant.geometry import Rect
from assistant.live.kept_board import KeptBoard
from assistant.live.watch import WatchLoop
from assistant.memory.profiles import Profile, Refusal, save_profile
from assistant.pipeline.events import ignore
from assistant.play.interruptions import CancelToken
from assistant.settings.folders import cache_dir
from assistant.web import handlers, phone_link
from assistant.web.screen import Screen
from solver.files import write_atomically
from tests.simulation.desktop import SimulatedDesktop
from tests.support import picture, pixels


@pytest.mark.parametrize(
    ("path", "body", "said"),
    [
        ("letters", "ABCD EFG", "Row 2 has 3 tiles"),
        ("letters", b"[" * 5000, "cannot be read"),
        ("letters", b'"\xff"', "cannot be read"),
        ("letters", "A" * 441, "20 tiles a side"),
        ("picture", b"no picture", "not an image"),
        ("tile", {"row": 9, "column": 0, "tile": "A"}, "outside the 2x2 board"),
        ("tile", {"row": 0, "column": 0, "tile": "<b>"}, "is not a tile"),
        ("line", {"change": "turn", "kind": "row", "index": 0}, "cannot be read"),
        ("mark", {"word": "ZEBRA", "mark": "done"}, "not one of this board's words"),
        ("choices", {"game": "chess"}, "unknown game"),
        ("choices", {"dictionary": "words.txt"}, "not one of the page's choices"),
        ("choices", {"swaps": 9}, "not one of the page's choices"),
        ("undo", None, "nothing to undo"),
        ("play", None, "cannot be read just now"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_bad_input_gets_a_sentence_and_the_board_stays(app, call, path, body, said):
    before = call(app.url + "letters", "CA TS")[1]
    status, answer = call(app.url + path, body)
    assert status == 400 and said in answer["error"]
    assert call(app.url + "state")[1] == before


def test_choices_are_remembered_but_a_flag_comes_first_and_a_lost_game_is_dropped(new_app, call, home):
    def rules(choices=None, **flags):
        with (app := new_app(**flags)).serving():
            assert not choices or call(app.url + "choices", choices)[0] == 200
            return call(app.url + "letters", "CA TS")[1]["board"]["rules"]

    (home / "config.yaml").write_text("games: {club: {min_length: 2}}")
    assert rules({"game": "club", "language": "fr"}) == rules() == "club, French"
    assert rules(game="ruzzle") == "Ruzzle, French"
    (home / "config.yaml").unlink()
    assert rules() == "Boggle, French"


def test_broken_settings_show_on_the_page_until_they_are_mended(new_app, call, home):
    (home / "config.yaml").write_text("min_length: few")
    with (app := new_app()).serving():
        assert "min_length" in call(app.url + "state")[1]["settings_error"]
        (home / "config.yaml").write_text("min_length: 4")
        state = call(app.url + "letters", "CA TS")[1]
    assert state["settings_error"] is None and {len(word["word"]) for word in state["board"]["words"]} == {4}


@pytest.mark.parametrize("is_another_typed", [False, True])
def test_a_saved_round_waits_until_broken_settings_are_mended(new_app, call, home, is_another_typed):
    with (app := new_app()).serving():
        call(app.url + "letters", "CA TS")
        call(app.url + "mine", "cat")
    (home / "config.yaml").write_text("min_length: few")
    with (app := new_app()).serving():
        assert call(app.url + "letters", "DO GS")[0] == 400
    with (app := new_app()).serving():
        (home / "config.yaml").unlink()
        if is_another_typed:
            assert call(app.url + "letters", "DO GS")[1]["marks"] == {}
            call(app.url + "undo", None)
        assert Clock().wait_until(lambda: call(app.url + "state")[1].get("marks"), 5, 0.05) == {"CAT": "done"}


@pytest.mark.parametrize(("is_word_hunt", "game"), [(True, "wordhunt"), (False, "party")])
def test_a_chosen_game_gives_way_only_to_one_that_the_screen_clearly_shows(app, call, is_word_hunt, game):
    image = picture(rows := ["PERS", "LATG", "SINE", "TERS"])
    if is_word_hunt:
        image.paste("#4b5e48", (0, 0, *image.size))
    picture(["CAT", "DOG", "HEN"], face="#b0d8ff").save(file := io.BytesIO(), "PNG")
    call(app.url + "picture", file.getvalue())
    call(app.url + "choices", {"game": "party"})
    desktop = SimulatedDesktop()
    desktop.focused = desktop.open_window(
        pixels(picture(rows, face="#efca8b", onto=image).resize((600, 600))), 0, 0
    )
    view = SimpleNamespace(configure=ignore, hide=lambda: None, is_overlay=False, words_per_step=0)
    WatchLoop(app.current, desktop, view, False, CancelToken(), ignore).step("solve")
    now = app.current.round
    assert (now.is_on_screen, now.solution.session.rules.game.name) == (True, game)


@pytest.mark.parametrize("ending", ["stop", "quit"])
def test_pointing_out_the_board_can_be_ended_and_then_changes_nothing(new_app, call, monkeypatch, ending):
    """A program that only waits stands in for the dimmed screen."""
    monkeypatch.setattr(programs, "python", lambda *_: [sys.executable, "-c", "import time; time.sleep(20)"])
    with ThreadPoolExecutor() as pool, (app := new_app(region="1,2,300,300")).serving():
        pointing = pool.submit(call, app.url + "point", None)
        assert Clock().wait_until(
            lambda: "Switch" in call(app.url + "state")[1]["screen"]["message"], 30, 0.02
        )
        call(app.url + "stop", None) if ending == "stop" else app._screen.close()
        assert pointing.result(10) == (
            400,
            {"error": "The board was not pointed out, so nothing has changed."},
        )
        assert call(app.url + "state")[1]["choices"]["region"] == "1,2,300,300"


def test_hints_go_a_little_further_each_time_and_no_word_is_sent_before_that(app, call):
    call(app.url + "choices", {"hint": "lengths"})
    assert "QUIET" not in str(call(app.url + "letters", "Qu I / T E")[1])
    clues = [call(app.url + "hint", {})[1]["hints"]["clue"] for _ in range(7)]
    assert [(clue["letters"], len(clue["path"])) for clue in clues] == [
        ("_____", 0),
        ("Q____", 1),
        ("QU___", 1),
        ("QUI__", 1),
        ("QUIE_", 1),
        ("QUIET", 4),
        ("_____", 0),
    ]
    assert call(app.url + "state")[1]["marks"] == {}


def test_with_no_site_and_no_game_a_block_lasts_only_for_the_round(app, call, home):
    call(app.url + "letters", "CA TS")
    assert call(app.url + "mark", {"word": "ACT", "mark": "blocked"})[1]["marks"] == {"ACT": "blocked"}
    assert not (home / "words.json").exists()


def test_marks_outlast_the_same_letters_but_not_starting_over_or_a_game_that_blocks_nothing(app, call):
    call(app.url + "choices", {"game": "ruzzle"})
    call(app.url + "letters", "CA TS")
    for word, mark in (("CAT", "done"), ("ACT", "blocked")):
        call(app.url + "mark", {"word": word, "mark": mark})
    assert call(app.url + "letters", "c a / t s")[1]["marks"] == {"CAT": "done", "ACT": "blocked"}
    assert call(app.url + "over", None)[1]["marks"] == {"ACT": "blocked"}
    assert call(app.url + "choices", {"game": "wordhunt"})[1]["marks"] == {}


@pytest.mark.parametrize("content", ["", '{"version": 1, "app": {"ga'])
def test_a_damaged_app_file_does_not_stop_the_app_and_is_left_as_it_is(new_app, call, home, content):
    (home / "app.json").write_text(content)
    with (app := new_app()).serving():
        assert "app.json" in call(app.url + "letters", "PERS LATG SINE TERS")[1]["settings_error"]
        assert "app.json" in call(app.url + "choices", {"game": "wordhunt"})[1]["error"]
        assert call(app.url + "state")[1]["choices"]["game"] == "wordhunt"
    assert (home / "app.json").read_text() == content


def test_pictures_that_come_at_once_are_read_in_turn_and_each_reply_has_its_own(app, call, monkeypatch):
    threads, decode, clear = set(), handlers.decode_image, Screen.clear
    monkeypatch.setattr(handlers, "decode_image", lambda *args: threads.add(get_ident()) or decode(*args))
    # No reply is made until every picture has been read.
    all_read = Barrier(4)
    monkeypatch.setattr(Screen, "clear", lambda screen: (all_read.wait(30), clear(screen)))

    def first_tile(letter):
        picture([f"{letter}ERS", "LATG", "SINE", "TERS"]).save(file := io.BytesIO(), "PNG")
        return call(app.url + "picture", file.getvalue())[1]["board"]["rows"][0][0]["text"]

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(first_tile, "BDHM")) == list("BDHM") and len(threads) == 1


def test_the_phone_is_told_of_no_home_network_and_the_adapters_are_listed_once(app, call, monkeypatch):
    listings = []
    monkeypatch.setattr(phone_link, "home_addresses", lambda: listings.append(None) or [])
    phone = call(app.url + "phone", "on")[1]["phone"]
    assert "no home network. Join the Wi-Fi" in phone["warning"]
    assert (phone["host"], len(listings)) == ("127.0.0.1", 1)


def test_a_site_and_its_words_can_be_taken_back(app, call):
    refusals = {"QAT": Refusal(date.today(), is_repeated=True)}
    save_profile(
        None, Profile(b"", Rect(0, 0, 9, 9), (4, 4), date.today(), refusals=refusals, blocked=("ZAX",))
    )
    [site] = call(app.url + "remembered", {})[1]["remembered"]
    assert [entry["word"] for entry in site["words"]] == ["QAT", "ZAX"]
    for entry in site["words"]:
        [left] = call(app.url + "remembered", entry)[1]["remembered"]
    assert left["words"] == [] == call(app.url + "remembered", {"profile": "1"})[1]["remembered"]


def test_a_saved_round_that_is_damaged_is_passed_over(new_app, call):
    write_atomically(
        cache_dir() / "app-round.json",
        b'{"rounds": [{"kept": {"rows": [["<"]]}, "marks": {}, "clues": {}}], "place": ""}',
    )
    with (app := new_app()).serving():
        assert "board" not in call(app.url + "state")[1]


def test_undoing_a_refusal_leaves_that_of_another_game(app, call):
    for game, board in (("ruzzle", "CA TS"), ("wordhunt", "AC TS")):
        call(app.url + "choices", {"game": game})
        call(app.url + "letters", board)
        call(app.url + "mark", {"word": "CAT", "mark": "blocked"})
    call(app.url + "undo", None)
    [left] = call(app.url + "remembered", {})[1]["remembered"]
    assert left["title"] == "Refused in Ruzzle, in English"


def test_a_board_that_came_by_mistake_can_be_undone_after_a_restart(new_app, call):
    with (app := new_app()).serving():
        call(app.url + "letters", "CA TS")
        call(app.url + "mine", "cat")
        call(app.url + "letters", "DO GS")
    with (app := new_app()).serving():
        assert call(app.url + "undo", None)[1]["marks"] == {"CAT": "done"}


def test_the_app_has_the_overlay_on_unless_the_player_says_no(new_app, home):
    def has_overlay(**flags):
        return new_app(**flags).current.sessions.get().settings.overlay

    assert has_overlay() and not has_overlay(overlay=False)
    (home / "config.yaml").write_text("overlay: false\n")
    assert not has_overlay()


def test_a_round_is_saved_while_no_page_is_open(app):
    app.current.open(app.current.round_of(KeptBoard((("C", "A"), ("T", "S")))))
    app.current.mark("CATS", "done")
    file = cache_dir() / "app-round.json"
    assert Clock().wait_until(lambda: file.exists() and "CATS" in file.read_text(), 30, 0.05)
