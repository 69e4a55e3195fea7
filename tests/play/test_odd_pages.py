"""Pages that mislead play, in the simulated game. With --full, tests/e2e has each in a real browser."""

from collections import Counter
from dataclasses import replace

import cv2
import numpy as np
import pytest

from assistant.frame import Frame
from assistant.geometry import Placement, Rect, enclosing
from assistant.play.boxes import text_in
from assistant.play.counter import _numbers
from assistant.play.outcome import EndReason
from assistant.vision.page_text import find_lines
from tests.simulation import page
from tests.simulation.desktop import GAME, SimulatedDesktop
from tests.simulation.game import ORDINARY
from tests.simulation.rounds import entered, names, play


@pytest.mark.parametrize(
    ("dialog", "quirks", "answers"),
    [("alert", [], ["ok"]), ("question", [], ["other"]), ("question", ["no cancel"], [])],
    ids=str,
)
def test_a_dialog_that_ignores_escape_is_declined_by_a_click_or_left(dialog, quirks, answers):
    desktop = SimulatedDesktop(quirks=["stubborn", *quirks])
    game = desktop.game
    game.after_word(4, lambda: game.showing.add(dialog))
    outcome = play(desktop, limit=6, cover_seconds=1)
    assert (game.alerts, entered(outcome)) == (answers, game.accepted)
    assert outcome.end is (EndReason.LIMIT if answers else EndReason.DIALOG)


def test_a_picture_that_a_drag_lifts_is_given_up():
    outcome = play(SimulatedDesktop(quirks=["picture"]), input="drag", seconds=40)
    assert (outcome.end, outcome.entered) == (EndReason.NO_EFFECT, [])


def test_a_page_that_changes_under_a_drag_but_never_scores_takes_no_words():
    desktop = SimulatedDesktop(quirks=["keyless", "unlit"])
    desktop.game.refuses = lambda word: True
    outcome = play(desktop, limit=5, max_length=4, seconds=15)
    assert (outcome.end, outcome.entered) == (EndReason.NO_EFFECT, []) and desktop.game.rejected


def test_a_box_that_refuses_letters_keeps_its_number():
    desktop = SimulatedDesktop(quirks=["idle chat", "numbers"])
    desktop.game.focus_chat("2500")
    desktop.clock.sleep(0.1)
    outcome = play(desktop, limit=2)
    assert (desktop.game.chat, entered(outcome)) == ("2500", desktop.game.accepted) and outcome.entered


def test_a_number_in_a_dialog_over_the_score_is_no_score(monkeypatch):
    desktop, draw = SimulatedDesktop(quirks=["alert"]), page.draw

    def with_a_port_number(view):
        image = draw(view).copy()
        if "alert" in view.showing:
            page.write(image, Rect(20, 92, 140, 28), "38907 says", (255, 255, 255))
        return image

    monkeypatch.setattr(page, "draw", with_a_port_number)
    desktop.game.refuses = lambda word: len(word) > 10
    outcome = play(desktop, limit=4)
    assert (names(outcome.accepted), outcome.game_points) == (desktop.game.accepted, desktop.game.score)


@pytest.mark.parametrize("refused", [1, 4])
def test_a_number_in_a_dialog_that_is_still_fading_in_is_no_score(monkeypatch, refused):
    desktop, draw = SimulatedDesktop(), page.draw
    game = desktop.game

    def fading(view):
        image = draw(view).copy()
        if "fading" in view.showing:
            ground = tuple(int(part) + 20 for part in image[92, 20])
            page.write(image, Rect(20, 92, 140, 28), "38907 says", ground)
        return image

    def refuses(word):
        is_refused = len({*game.accepted, *game.rejected} - {word}) + 1 == refused
        if is_refused:
            game.showing.add("fading")
            desktop.clock.after(0.1, lambda: (game.showing.discard("fading"), game.showing.add("alert")))
        return is_refused

    monkeypatch.setattr(page, "draw", fading)
    game.refuses = refuses
    outcome = play(desktop, limit=6)
    assert (names(outcome.accepted), outcome.game_points) == (game.accepted, game.score)
    assert len(game.accepted) == 5


def test_another_tab_with_a_box_in_the_same_place_gets_no_enter():
    desktop = SimulatedDesktop()

    def switch_tabs():
        desktop.open_window(np.full((260, page.WIDTH, 3), 255, np.uint8), *desktop.in_game((0, 120)))

    desktop.game.after_word(4, switch_tabs)
    assert play(desktop, limit=12, cover_seconds=0.5).end is EndReason.BOARD_GONE
    assert desktop.sent.count("enter") == 4


def test_a_clock_where_others_have_their_address_bar_does_not_stop_typing(monkeypatch):
    monkeypatch.setattr("tests.simulation.game.LAG", 0.25)
    desktop = SimulatedDesktop(quirks=["high clock", "lag"])
    desktop.game.began -= 60.45
    desktop.clock.sleep(0.6)  # Now 2:00 turns into 1:59 while the first letters are awaited.
    assert names(play(desktop, limit=2).accepted) == desktop.game.accepted != []


def test_words_that_were_not_watched_get_one_more_try_before_the_round_is_over():
    desktop = SimulatedDesktop()
    desktop.game.after_word(4, desktop.game.finish)
    assert play(desktop, input="drag", max_length=4, watch_tiles=False).end is EndReason.ROUND_OVER
    late = Counter(desktop.game.too_late)
    assert len(late) <= 5 and max(late.values()) == 2


def test_a_window_that_closes_is_a_failure_and_its_words_are_reported():
    desktop = SimulatedDesktop()

    def close():
        desktop.close_window(GAME)
        desktop.focused = None

    desktop.game.after_word(3, close)
    outcome = play(desktop)
    assert "window has closed" in str(outcome.error) and entered(outcome) == desktop.game.accepted


def test_words_keep_off_a_doubtful_tile(monkeypatch):
    def doubting(_pixels, _lattice, letters):
        return letters.guesses | {(0, 0): replace(letters.guesses[0, 0], objection="it is smudged")}

    monkeypatch.setattr("assistant.pipeline.scan.builtin_reader", doubting)
    desktop = SimulatedDesktop()
    words = entered(play(desktop, limit=6))
    assert words == desktop.game.accepted and len(words) == 6 and "P" not in "".join(words)


def test_the_letters_in_a_box_whose_colour_shades_from_end_to_end_are_all_read():
    pixels = np.linspace((100, 40, 55), (35, 25, 25), 600).astype(np.uint8)[None].repeat(44, axis=0)
    cv2.putText(pixels, "FORD", (12, 30), cv2.FONT_HERSHEY_SIMPLEX, 0.7, (255, 255, 255), 2, cv2.LINE_AA)
    frame = Frame(pixels, Placement((0, 0)))
    assert text_in(frame, frame.screen_bounds).text == "ford"


def test_the_word_that_shows_the_round_to_be_over_is_reported():
    desktop = SimulatedDesktop(quirks=["clockless"])
    desktop.game.after_word(4, desktop.game.finish)
    outcome = play(desktop, max_length=5)
    assert outcome.end is EndReason.ROUND_OVER
    assert set(entered(outcome)) == {*desktop.game.accepted, *desktop.game.too_late}


def drawing(monkeypatch, place, text_for, *colours):
    """Have the page show one more text, which depends on how the game stands."""
    draw = page.draw

    def with_the_text(view):
        image = draw(view).copy()
        page.write(image, place, text_for(view), *colours)
        return image

    monkeypatch.setattr(page, "draw", with_the_text)


def test_marks_that_once_read_as_a_rising_number_are_no_score(monkeypatch):
    drawing(monkeypatch, Rect(400, 200, 80, 28), lambda view: ("", "9", "39")[min(view.found, 2)])
    desktop = SimulatedDesktop(quirks=["scoreless"])
    outcome = play(desktop, limit=20)
    assert (outcome.end, names(outcome.unverified)) == (EndReason.LIMIT, desktop.game.accepted)


def test_a_spark_that_passes_for_a_digit_does_not_cost_the_judge(monkeypatch):
    desktop = SimulatedDesktop(quirks=["scoreless"])
    game = desktop.game
    drawing(monkeypatch, Rect(20, 92, 80, 28), lambda view: f"{view.found}" + "7" * ("spark" in view.showing))
    game.after_word(3, lambda: desktop.clock.after(0.1, lambda: game.show_for("spark", 0.33)))
    game.refuses = lambda word: len(game.accepted) == 1 and not game.rejected
    outcome = play(desktop, input="drag", limit=8)
    assert names(outcome.accepted) == game.accepted and len(game.accepted) == 7


def test_common_words_go_first_once_the_score_is_out_of_sight():
    desktop = SimulatedDesktop(rows=ORDINARY, tier="common")
    desktop.game.after_word(2, lambda: desktop.game.quirks.add("scoreless"))
    words = play(desktop, limit=14).entered
    assert len(words) == 14 and all(word.common for word in words[-8:])


def test_a_first_word_that_loses_tiles_is_not_credited_with_the_shorter_word(monkeypatch):
    desktop = SimulatedDesktop(quirks=["keyless", "dull"])
    game, submit = desktop.game, desktop.game._submit
    monkeypatch.setattr(game, "_submit", lambda word: submit(word if game.accepted else "SINE"))
    outcome = play(desktop, limit=4, input="drag", max_length=5)
    assert game.accepted[0] == "SINE" and set(names(outcome.accepted)) <= set(game.accepted)


@pytest.mark.parametrize(
    ("hint", "button"),
    [
        ("Enter a word", "Search"),
        ("Type your guess", "Send"),
        ("Entrez votre mot de passe", "Go"),
        ("Enter a word to translate", "Go"),
    ],
)
def test_a_box_that_may_want_words_for_another_purpose_gets_no_key(monkeypatch, hint, button):
    drawing(monkeypatch, page.TEXT_BOX, lambda _: hint, (255, 255, 255), (140, 140, 140))
    drawing(monkeypatch, page.SUBMIT_BUTTON, lambda _: button, (120, 220, 120))
    desktop = SimulatedDesktop(quirks=["keyless", "buttonless"])
    assert len(play(desktop, limit=3).accepted) == 3 and not set(desktop.sent) & set("aeiou")


def test_a_typed_way_under_which_the_score_stands_still_gives_way_to_the_pointer(monkeypatch):
    desktop = SimulatedDesktop()
    monkeypatch.setattr(desktop.game, "_submit_form", lambda: setattr(desktop.game, "box", ""))
    outcome = play(desktop, limit=8)
    assert (outcome.input_method, len(outcome.accepted)) == ("drag", 8)


def test_the_button_of_a_box_that_a_draft_fills_is_not_pressed(monkeypatch):
    drawing(monkeypatch, page.TEXT_BOX, lambda _: "see you all again tomorrow", (255, 255, 255))
    desktop, pressed = SimulatedDesktop(quirks=["keyless"]), []
    monkeypatch.setattr(desktop.game, "_submit_form", lambda: pressed.append(True))
    assert len(play(desktop, limit=3).accepted) == 3 and not pressed


def test_a_blank_box_that_the_game_fills_is_not_blamed_on_the_player(monkeypatch):
    desktop = SimulatedDesktop(quirks=["unhinted", "deaf"])
    drawing(monkeypatch, page.TEXT_BOX, lambda _: "Too short" * ("press" in desktop.sent), (255, 255, 255))
    assert play(desktop, seconds=12).end is EndReason.NO_EFFECT


def test_a_word_that_counts_as_it_is_let_go_in_a_pause_is_not_called_refused(monkeypatch):
    desktop = SimulatedDesktop(quirks=["keyless"])
    game, reach = desktop.game, desktop.game._reach

    def turn_on_the_last_tile(tile):
        reach(tile)
        if game.chosen == "PLASTERING" and len(game.accepted) == 2:
            game._submit(game.chosen)
            game.turn()

    monkeypatch.setattr(game, "_reach", turn_on_the_last_tile)
    outcome = play(desktop, input="drag", limit=6)
    assert "PLASTERING" in game.repeated and not set(names(outcome.refused)) & set(game.accepted)


@pytest.mark.parametrize("message", ["Not a word", "Not   a   word"])
def test_words_that_the_game_calls_wrong_go_once_and_cast_no_doubt_on_the_way(monkeypatch, message):
    desktop = SimulatedDesktop(quirks=["clockless"])
    game = desktop.game
    drawing(monkeypatch, Rect(400, 200, 200, 28), lambda view: message * view.message.endswith("No."))
    game.refuses = lambda word: len(game.accepted) == 3 and len(game.rejected) < 8
    outcome = play(desktop, limit=16, words="common", max_length=5)
    assert outcome.end is EndReason.LIMIT and names(outcome.refused) == game.rejected


def test_letters_that_look_different_after_a_move_do_not_light_their_tiles(monkeypatch):
    desktop, draw, moments = SimulatedDesktop(), page.draw, []
    game = desktop.game

    def blurred_after_the_move(view):
        return draw(view) if view.corner == page.BOARD_CORNER else cv2.blur(draw(view), (2, 1))

    monkeypatch.setattr(page, "draw", blurred_after_the_move)
    game.after_word(8, lambda: setattr(game, "corner", (game.corner[0] + 20, game.corner[1])))
    for count in (3, 7, 11, 15):
        game.after_word(count, lambda: moments.append(desktop.clock.now()))
    play(desktop, input="drag", limit=16, min_length=6, max_length=6)
    assert moments[3] - moments[2] < 1.2 * (moments[1] - moments[0])


def test_a_box_whose_hint_cannot_be_read_gets_no_key(monkeypatch):
    drawing(monkeypatch, page.TEXT_BOX, lambda _: "%&% @&%@", (255, 255, 255), (140, 140, 140))
    desktop = SimulatedDesktop(quirks=["pointerless"])
    assert play(desktop, seconds=10).end is EndReason.NO_EFFECT
    assert (desktop.game.box, desktop.game.accepted, desktop.game.rejected) == ("", [], [])


def test_a_refusal_that_shows_only_for_a_moment_ends_the_wait_for_a_first_score(monkeypatch):
    desktop, moments = SimulatedDesktop(quirks=["keyless", "buttonless"]), []
    game = desktop.game
    drawing(monkeypatch, Rect(400, 200, 200, 28), lambda view: "Not a word" * view.message.endswith("No."))

    def refuses_the_first_five(_word):
        moments.append(desktop.clock.now())
        desktop.clock.after(0.1, lambda: setattr(game, "message", ""))
        return len(moments) <= 5

    game.refuses = refuses_the_first_five
    outcome = play(desktop, limit=8)
    assert moments[5] - moments[0] < 3 and names(outcome.accepted) == game.accepted != []


def test_a_score_that_a_growing_list_pushes_down_is_not_confused_with_the_lists_numbers(monkeypatch):
    draw = page.draw

    def with_a_numbered_list(view):
        image = draw(view).copy()
        for row in range(view.found):
            page.write(image, Rect(460, 100 + 18 * row, 60, 18), f"{row + 1}.")
        top = 110 + 18 * view.found
        page.write(image, Rect(404, top, 60, 22), "score:")
        page.write(image, Rect(460, top, 60, 22), str(view.score))
        return image

    monkeypatch.setattr(page, "draw", with_a_numbered_list)
    desktop = SimulatedDesktop(quirks=["scoreless"])
    outcome = play(desktop, limit=14)
    assert names(outcome.accepted) == desktop.game.accepted
    assert outcome.game_points == desktop.game.score


@pytest.mark.parametrize(
    ("left", "right"), [("34 points", "3 mistakes"), ("34 points", "3"), ("points", "3 no")]
)
def test_only_a_lone_number_takes_the_label_before_it_and_not_from_another_number(left, right):
    image = np.full((28, 200, 3), 255, np.uint8)
    page.write(image, Rect(100, 0, 100, 28), right, (255, 255, 255))
    frame = Frame(image)
    line = enclosing(find_lines(frame))
    label = Rect(line.left - 60, line.top, 50, line.height)
    assert _numbers(frame, {label: left, line: right})[-1].before == ""
    assert _numbers(frame, {label: "points", line: ": 3"})[-1].before == "points"


def test_a_word_of_ours_in_a_list_is_no_refusal(monkeypatch):
    desktop = SimulatedDesktop(rows=("INVA", "XDIL", "XXXX", "XXXX"), quirks=["far server"])
    game = desktop.game
    drawing(monkeypatch, Rect(400, 200, 120, 28), lambda view: "invalid" * bool(game._passed))
    monkeypatch.setattr(game._chance, "uniform", lambda _, latest: latest)
    assert names(play(desktop, limit=1).accepted) == game.accepted == ["INVALID"]


def test_play_stops_near_its_points_though_the_score_has_gone_out_of_view():
    desktop = SimulatedDesktop(quirks=["thousands"])
    game = desktop.game
    game.after_word(3, lambda: game.quirks.add("ranked"))
    assert play(desktop, points=60_000, limit=30).end is EndReason.POINTS
    assert 60_000 <= game.score < 90_000
