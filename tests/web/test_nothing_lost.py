"""On the app's page nothing that the player did is lost, and what shows belongs to the last request."""

import re
import threading

import pytest
from playwright.sync_api import expect

from assistant.errors import BadInputError
from assistant.web import handlers
from assistant.web.screen import Status
from tests.support import picture, with_values
from tests.web.browsing import ROWS, letters, paste, type_board

pytestmark = pytest.mark.needs("chromium", "npm")
on_a_desktop = pytest.mark.parametrize("page", ["desktop"], indirect=True)
SMALL = "CAT RES ODN"


def open_with(page, app, board=SMALL):
    page.goto(app.url)
    type_board(page, board)
    expect(page.locator("#mine")).to_be_visible()


def correct(page, index, text):
    page.locator(".tile").nth(index).click()
    page.fill("#tile-text", text)
    page.keyboard.press("Enter")
    expect(letters(page).nth(index)).to_have_text(text)


@on_a_desktop
def test_one_undo_takes_back_each_kind_of_change(page, app, home):
    def undone(locator, count):
        page.click("#undo")
        expect(page.locator(locator)).to_have_count(count)

    open_with(page, app)
    page.select_option("#game", "ruzzle")
    expect(page.locator("#summary")).to_contain_text("Ruzzle")
    page.dblclick("#done")
    page.dblclick("#refused")
    expect(page.locator("#blocked button")).to_have_count(1)
    expect(page.locator("[data-mark]")).to_have_count(1)
    page.click("#over")
    expect(page.locator("[data-mark]")).to_have_count(0)
    page.locator(".tile").first.click()
    page.get_by_text("Remove this row").click()
    expect(page.locator(".tile")).to_have_count(6)
    paste(page, "\n".join(ROWS))
    expect(page.locator(".tile")).to_have_count(16)
    undone(".tile", 6)
    undone(".tile", 9)
    undone("[data-mark=done]", 1)
    assert "block" in (home / "words.json").read_text()
    undone("#blocked button", 0)
    assert "block" not in (home / "words.json").read_text()
    page.keyboard.press("Control+z")
    expect(page.locator("[data-mark]")).to_have_count(0)
    expect(page.locator("#undo")).to_be_disabled()


@on_a_desktop
def test_stray_text_leaves_the_board_and_no_old_word_stands_beside_the_error(page, app, tmp_path):
    open_with(page, app)
    correct(page, 0, "B")
    (notes := tmp_path / "notes.png").write_text("no picture")
    for act, said in (
        (lambda: paste(page, "hello world"), "does not look like a board"),
        (lambda: paste(page, "rate\nlate\npale\nsale"), "does not look like a board"),
        (lambda: type_board(page, "pers latg sine ter"), "Type each row's letters"),
        (lambda: type_board(page, "bean"), "goes under My words"),
        (lambda: type_board(page, "perslatgsineter"), "look for 1 missing"),
        (lambda: page.set_input_files("#file", notes), "That file is not an image; give a screenshot"),
    ):
        act()
        expect(page.locator("#error")).to_contain_text(said)
        expect(page.locator("#list")).to_be_hidden()
        expect(page.locator(".on-path")).to_have_count(0)
        expect(letters(page)).to_have_text(list("BATRESODN"))
    page.seen("kept", is_checked=True)
    page.click("#back")
    expect(page.locator("#words")).to_be_visible()
    expect(page.locator(".on-path").first).to_be_visible()


@pytest.mark.parametrize("page", ["phone"], indirect=True)
@pytest.mark.parametrize("width", [320, 375])
def test_in_a_narrow_window_the_board_and_a_message_stay_in_view_and_apart(page, app, width):
    page.set_viewport_size({"width": width, "height": 640})
    open_with(page, app)
    app._screen.status = Status("idle", "Entered 5 words.")
    expect(page.locator("#status")).to_be_visible()
    for part in ("#my-words", "#quit"):
        page.locator(part).scroll_into_view_if_needed()
        board, message = (page.locator(each).bounding_box() for each in ("#board", "#status"))
        assert 0 <= board["y"] < board["y"] + board["height"] <= message["y"] <= 640 - message["height"]
    page.seen("narrow")


@on_a_desktop
def test_hints_outlast_a_restart_and_begin_again_on_a_new_board(page, new_app):
    with (app := new_app()).serving():
        open_with(page, app, "CAT XES XXX")
        page.check("#secret")
        page.click("#lengths [value='5']")
        expect(page.locator("#clue")).to_have_text("_____")
    with (app := new_app()).serving():
        page.goto(app.url)
        expect(page.locator("#clue")).to_have_text("_____")
        type_board(page, "CAT XES XXO")  # It has the same words.
        expect(page.locator("#clue")).to_have_text("")


@on_a_desktop
def test_a_restart_brings_back_the_board_its_marks_and_the_place(page, new_app, shot):
    with (app := new_app()).serving():
        page.goto(app.url)
        page.set_input_files("#file", shot(["CAT", "R_S", "ODN"]))
        page.click("#done")
        expect(page.locator("[data-mark=done]")).to_have_count(1)
        with page.expect_response("**/place"):
            page.locator(".word").nth(4).click()
        chosen = page.locator("#chosen-word").inner_text()
    with (app := new_app()).serving():
        page.goto(app.url)
        expect(page.locator("#chosen-word")).to_have_text(chosen)
        expect(page.locator("[data-mark=done]")).to_have_count(1)
        expect(page.locator(".tile.doubtful")).to_have_count(1)


@on_a_desktop
def test_a_refused_word_can_be_taken_back_after_another_board_or_language(page, app, home):
    open_with(page, app)
    page.select_option("#game", "ruzzle")
    expect(page.locator("#summary")).to_contain_text("Ruzzle")
    for count in (1, 2):
        page.click("#refused")
        expect(page.locator("#blocked button")).to_have_count(count)
    page.select_option("#language", label="French")
    expect(page.locator("#summary")).to_contain_text("French")
    page.locator("#blocked button").first.press("Enter")
    expect(page.locator("#blocked button")).to_have_count(1)
    expect(page.locator("#blocked button")).to_be_focused()
    type_board(page, "DOG HEN PIG")
    page.click("#open-more")
    expect(page.locator("#remembered")).to_contain_text("Refused in Ruzzle, in English")
    page.seen("more", is_checked=True)
    page.press("#remembered button", "Enter")
    expect(page.locator("#remembered")).to_have_text("Nothing yet.")
    expect(page.locator("#remembered-title")).to_be_focused()
    assert "block" not in (home / "words.json").read_text()


@on_a_desktop
def test_doubts_and_a_typed_letter_outlast_a_new_line_and_a_value_follows_its_letter(page, app, tmp_path):
    values = [[4, 1, 2, 2], [3, 0, 2, 4], [2, 2, 2, 1], [2, 1, 2, 2]]
    with_values(picture(["PERS", "L_TG", "SINE", "TERS"]), values, (-1, -1)).save(
        path := tmp_path / "shot.png"
    )
    page.goto(app.url)
    page.set_input_files("#file", path)
    correct(page, 0, "E")
    expect(page.locator(".tile").first.locator(".value")).to_have_text("1")
    page.locator(".tile").nth(1).click()
    page.fill("#tile-text", "O")
    page.get_by_text("Add a column left").click()
    expect(letters(page)).to_have_text(list("E?ORSL??TGS?INET?ERS"))
    expect(page.locator("#summary")).to_contain_text("Wordament")


@on_a_desktop
def test_a_slow_picture_shows_that_it_is_busy_and_never_replaces_a_later_board(page, app, shot, monkeypatch):
    typed, read = threading.Event(), handlers.read_picture
    monkeypatch.setattr(handlers, "read_picture", lambda *args: typed.wait(30) and read(*args))
    page.goto(app.url)
    with page.expect_response("**/picture*"):
        page.set_input_files("#file", shot(ROWS))
        expect(page.locator("#busy")).to_have_text("Reading the picture…")
        type_board(page, SMALL)
        expect(page.locator(".tile")).to_have_count(9)
        typed.set()
    with page.expect_response("**/state*"):
        pass
    assert page.locator(".tile").count() == 9 == app.current.round.solution.board.width * 3


@on_a_desktop
def test_a_pictures_failure_shows_on_the_page_though_a_dialog_was_opened(page, app, shot, monkeypatch):
    def read_picture(*_args):
        opened.wait(30)
        raise BadInputError("that picture is damaged")

    opened = threading.Event()
    monkeypatch.setattr(handlers, "read_picture", read_picture)
    page.goto(app.url)
    page.set_input_files("#file", shot(ROWS))
    page.click("#open-more")
    expect(page.locator("#busy")).to_be_hidden()
    opened.set()
    expect(page.locator("#error")).to_have_text("That picture is damaged.")
    expect(page.locator("#more .failure")).to_be_hidden()


@on_a_desktop
def test_the_answer_to_one_choice_does_not_wipe_what_is_typed_for_the_next(page, app, monkeypatch):
    typed, choose = threading.Event(), app._choices.choose
    monkeypatch.setattr(app._choices, "choose", lambda changes: typed.wait(30) and choose(changes))
    page.goto(app.url)
    page.click("#open-more")
    page.get_by_label("Word list").select_option("common")
    page.get_by_label("Stop at points").fill("60")
    expect(page.locator("#busy")).to_be_visible()
    typed.set()
    expect(page.locator("#busy")).to_be_hidden()
    expect(page.get_by_label("Stop at points")).to_have_value("60")


@on_a_desktop
def test_a_choice_that_fails_after_its_dialog_has_closed_says_so_on_the_page(page, app, monkeypatch):
    def choose(_changes):
        closed.wait(30)
        raise BadInputError("that list cannot be read")

    closed = threading.Event()
    monkeypatch.setattr(app._choices, "choose", choose)
    page.goto(app.url)
    page.click("#open-more")
    page.get_by_label("Word list").select_option("common")
    page.keyboard.press("Escape")
    closed.set()
    expect(page.locator("#error")).to_have_text("That list cannot be read.")


@on_a_desktop
def test_a_game_that_was_chosen_for_one_picture_gives_way_to_another_games(page, app, shot, tmp_path):
    page.goto(app.url)
    page.set_input_files("#file", shot(ROWS))
    expect(page.locator("#notes")).to_contain_text("scored as in Boggle")
    page.select_option("#game", label="Boggle Party")
    page.set_input_files("#file", shot(["CAT", "DOG", "HEN"]))
    expect(page.locator(".tile")).to_have_count(9)
    expect(page.locator("#summary")).to_contain_text("Boggle Party")
    picture(ROWS, face="#b0d8ff").save(path := tmp_path / "unknown.png")
    page.set_input_files("#file", path)
    expect(page.locator("#notes")).to_contain_text("scored as in Boggle", timeout=10_000)
    page.select_option("#game", label="Boggle Party")
    expect(page.locator("#summary")).to_contain_text("Boggle Party")
    image = picture(ROWS)
    image.paste("#4b5e48", (0, 0, *image.size))
    picture(ROWS, face="#efca8b", onto=image).save(path := tmp_path / "hunt.png")
    page.set_input_files("#file", path)
    expect(page.locator("#summary")).to_contain_text("Word Hunt")
    expect(page.locator("#game")).to_have_value("")


@on_a_desktop
@pytest.mark.parametrize(("steps", "game"), [(("choose", "type"), ""), (("type", "choose"), "party")])
def test_a_game_is_chosen_for_the_picture_in_view_or_else_for_the_next(
    page, app, shot, tmp_path, steps, game
):
    page.goto(app.url)
    page.set_input_files("#file", shot(ROWS))
    expect(page.locator(".tile")).to_have_count(16)
    for step in steps:
        if step == "choose":
            page.select_option("#game", "party")
            expect(page.locator("#summary")).to_contain_text("Boggle Party")
        else:
            type_board(page, SMALL)
            expect(page.locator(".tile")).to_have_count(9)
    picture(ROWS, face="#b0d8ff").save(path := tmp_path / "unknown.png")
    page.set_input_files("#file", path)
    expect(page.locator(".tile")).to_have_count(16)
    assert page.input_value("#game") == game


def test_a_daily_puzzle_takes_the_players_words_and_gives_only_the_hint_that_was_asked(page, app):
    page.goto(app.url)
    page.select_option("#game", "squaredle")
    page.check("#secret")
    type_board(page, "CAT XES XXX")
    page.fill("#my-words", "cats, cast zebra")
    page.press("#my-words", "Enter")
    expect(page.locator("#strays")).to_contain_text("ZEBRA")
    assert set(app.current.round.marks) == {"CATS", "CAST"}
    page.locator("#lengths [value='5']").press("Enter")
    expect(page.locator("#clue")).to_have_text("_____")
    expect(page.locator("#lengths [value='5']")).to_be_focused()
    expect(page.locator("#had button")).to_have_count(2)
    page.select_option("#starts", "1,2")
    page.click("#from-tile")
    expect(page.locator("#clue")).to_contain_text("S__")
    page.seen("puzzle", is_checked=True)
    board = page.locator("#board").bounding_box()
    assert board["y"] >= 0 and board["y"] + board["height"] <= page.viewport_size["height"]
    page.press("#found", "Enter")
    expect(page.locator("#hint")).to_be_focused()
    page.click("#hint")
    expect(page.locator("#found")).to_be_enabled()
    page.click("#over")
    expect(page.locator("#clue")).to_have_text("")
    page.focus("#my-words")
    paste(page, "\n".join(word.word for word in app.current.round.solution.words))
    expect(page.locator("#hint")).to_be_disabled()


@on_a_desktop
def test_gems_swaps_and_the_other_choices_need_no_terminal(page, app):
    open_with(page, app, "Z:GEM O:GEM N E A; X X X X X; X X X X X; X X X X X; X X X X X")
    page.click("#open-more")
    page.get_by_label("Word list").select_option("common")
    for label, value in (("Stop at points", "60"), ("Or seconds", "20"), ("My gems", "4")):
        page.get_by_label(label).fill(value)
        with page.expect_response("**/choices*"):
            page.keyboard.press("Tab")
    with page.expect_download() as download:
        page.get_by_text("Save a report").click()
    assert (
        download.value.path()
        .read_text()
        .startswith(page.inner_text("#version").replace("Version", "boggle-assist"))
    )
    page.keyboard.press("Escape")
    expect(page.locator("#by-swaps button")).to_have_text(
        [re.compile("0 swaps: ZONE"), re.compile("1 swap.*-3 gems")]
    )
    settings = app.current.sessions.get().settings
    assert (settings.words, settings.points, settings.seconds) == ("common", 60, 20)
    page.seen("gems", is_checked=True)
    type_board(page, SMALL)
    expect(page.locator("#by-swaps")).to_be_hidden()
