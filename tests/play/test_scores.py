"""Finding and following the score, however a page writes it and whatever else looks like one."""

import pytest
from PIL import Image, ImageDraw, ImageFont

from assistant.frame import Frame
from assistant.geometry import Rect
from assistant.memory.personal_words import ALL_GAMES, change_personal_words
from assistant.play.counter import _numbers
from assistant.play.outcome import EndReason
from assistant.vision.page_text import find_lines, text_at
from solver.words.language import LANGUAGES
from tests.simulation import page
from tests.simulation.desktop import SimulatedDesktop
from tests.simulation.game import ORDINARY
from tests.simulation.rounds import drawing, names, play
from tests.support import LIBERATION, pixels


def numbers_in(*texts, font="Sans-Regular", size=16):
    """Each text is given with the column at which it begins."""
    image = Image.new("RGB", (500, 80), "white")
    face = ImageFont.truetype(LIBERATION.replace("Sans-Bold", font), size)
    for left, text in texts:
        ImageDraw.Draw(image).text((left, 20), text, "black", face)
    frame = Frame(pixels(image))
    return _numbers(frame, {line: text_at(frame, line) for line in find_lines(frame)})


@pytest.mark.parametrize(
    ("font", "size"), [("Sans-Regular", 16), ("Sans-Bold", 24), ("Serif-Regular", 18), ("Mono-Regular", 16)]
)
@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("Score: 0 | Words: 3", [0, 3]),
        ("Score 12 | 45 s", [12, 45]),
        ("Level 2 · 50 XP", [2, 50]),
        ("score=12", [12]),
        ("Score - 58", [58]),
        ("Score -5", [-5]),
        ("Score: -12", [-12]),
        ("Score: 1", [1]),
    ],
)
def test_what_parts_the_numbers_on_a_line_is_no_digit_and_no_minus(text, values, font, size):
    assert [number.value for number in numbers_in((30, text), font=font, size=size)] == values


@pytest.mark.parametrize(
    ("left", "right", "label"),
    [
        ((150, "found"), "3", "found"),
        ((20, "found"), "3", ""),
        ((20, "Total"), "3", "total"),
        ((125, "34 points"), "3", ""),
        ((150, "points"), "3 no", ""),
        ((150, "Score"), "3 so far", "score"),
    ],
    ids=str,
)
def test_a_lone_number_takes_the_label_before_it_and_from_afar_only_a_scores(left, right, label):
    number = numbers_in(left, (208, right))[-1]
    assert number.row_label + number.before == label


@pytest.mark.parametrize("row_height", [26, 56])
def test_the_total_under_a_table_of_words_is_followed_until_it_leaves_the_page(monkeypatch, row_height):
    draw, desktop = page.draw, SimulatedDesktop(quirks=["scoreless"])
    game = desktop.game

    def with_a_table(view):
        image = draw(view).copy()
        rows = [
            *((word.lower(), len(word) - 2) for word in game.accepted[: view.found]),
            ("Total", view.score),
        ]
        for top, (word, points) in zip(range(130, 380, row_height), rows, strict=False):
            page.write(image, Rect(400, top, 150, 24), word)
            page.write(image, Rect(580, top, 60, 24), str(points))
        return image

    monkeypatch.setattr(page, "draw", with_a_table)
    outcome, in_view = play(desktop, limit=14), len(range(130, 380, row_height)) - 1
    assert (outcome.end, outcome.refused) == (EndReason.LIMIT, [])
    assert names(outcome.accepted) == game.accepted[:in_view]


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


def test_play_stops_near_its_points_though_the_score_has_gone_out_of_view():
    desktop = SimulatedDesktop(quirks=["thousands"])
    game = desktop.game
    game.after_word(3, lambda: game.quirks.add("ranked"))
    assert play(desktop, points=60_000, limit=30).end is EndReason.POINTS
    assert 60_000 <= game.score < 90_000


def scored_by_all(desktop):
    outcome = play(desktop, limit=6)
    return names(outcome.accepted) == desktop.game.accepted and outcome.game_points == desktop.game.score


def test_a_score_with_no_label_is_not_taken_for_the_best_score_beside_it(monkeypatch):
    drawing(monkeypatch, Rect(400, 200, 50, 28), lambda view: str(view.score))
    drawing(monkeypatch, Rect(458, 200, 90, 28), lambda _: "Best: 480")
    assert scored_by_all(SimulatedDesktop(quirks=["scoreless"]))


def test_a_score_that_moves_is_known_by_the_unit_after_it(monkeypatch):
    draw = page.draw

    def under_a_list(view):
        image = draw(view).copy()
        page.write(image, Rect(400, 130 + 26 * view.found, 160, 24), f"{view.score} points so far")
        return image

    monkeypatch.setattr(page, "draw", under_a_list)
    assert scored_by_all(SimulatedDesktop(quirks=["scoreless"]))


def test_a_score_that_is_read_without_its_last_digit_has_not_fallen(monkeypatch):
    shown = ["0", "800", "2200", "6600", "700", "7400", "7800"]
    drawing(monkeypatch, Rect(400, 200, 120, 28), lambda view: f"Score: {shown[view.found]}")
    outcome = play(SimulatedDesktop(quirks=["scoreless"]), limit=6)
    assert (len(outcome.entered), outcome.refused) == (6, [])


def test_a_word_that_is_longer_than_the_game_allows_is_not_credited_with_its_start(monkeypatch):
    desktop = SimulatedDesktop(quirks=["clicks"])
    game, press = desktop.game, desktop.game._on_press

    def up_to_ten_tiles(point):
        if len(game.chosen) < 10 or not game._tile_at(point):
            press(point)

    monkeypatch.setattr(game, "_on_press", up_to_ten_tiles)
    change_personal_words("block", ["replastering"], ALL_GAMES, LANGUAGES["en"])
    outcome = play(desktop, limit=3)
    assert "PLASTERING" in game.accepted and "PLASTERINGS" in names(outcome.unverified)


@pytest.mark.parametrize(
    "labels", [{"Points": (330, 200), "Attempts": (480, 176)}, {"mistakes": (545, 200)}], ids=str
)
def test_a_count_of_tries_is_no_score_wherever_its_label_stands(monkeypatch, labels):
    drawing(monkeypatch, Rect(500, 200, 40, 24), lambda view: str(2 * view.tries))
    for text, corner in labels.items():
        drawing(monkeypatch, Rect(*corner, 100, 24), lambda _, text=text: text)
    desktop = SimulatedDesktop(quirks=["scoreless"])
    desktop.game.refuses = lambda word: len(word) > 10
    outcome = play(desktop, limit=4)
    assert len(outcome.unverified) == 4
