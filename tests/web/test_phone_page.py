"""The phone's page, in real Chromium at a phone's size."""

import threading

import pytest
from playwright.sync_api import expect

from assistant.web import handlers
from tests.web.browsing import ROWS, letters, type_board

pytestmark = [pytest.mark.needs("chromium", "npm"), pytest.mark.parametrize("page", ["phone"], indirect=True)]
BLANKS = ["PERS", "L_TG", "SI_E", "TERS"]


@pytest.fixture
def address(app, page):
    page.goto(url := app.phone.open()["url"])
    return url


def test_a_tap_corrects_a_tile_and_the_other_doubts_stay(page, address, shot):
    page.set_input_files("#file", shot([*BLANKS[:3], "TER_"]))
    expect(page.locator(".tile.doubtful")).to_have_count(3)
    page.seen("cards-doubts", is_checked=True)
    page.locator(".tile.doubtful").first.tap()
    page.keyboard.type("a!\n")
    expect(page.locator("#editor .notice")).to_contain_text("is not a tile")
    page.keyboard.press("Backspace")
    page.keyboard.press("Enter")
    expect(page.locator(".tile.doubtful")).to_have_count(2)
    page.tap("#letters")
    assert page.evaluate("document.activeElement.selectionStart == document.activeElement.selectionEnd")
    type_board(page, page.input_value("#letters").replace("?", "N", 1))
    expect(page.locator(".tile.doubtful")).to_have_count(1)
    page.tap("#undo")
    expect(page.locator(".tile.doubtful")).to_have_count(2)


def test_a_reload_keeps_the_card_and_another_phone_has_its_own_board(page, address, browser):
    type_board(page, " ".join(ROWS))
    for _ in range(11):
        page.tap("#card")
    with browser.new_context() as other:
        (theirs := other.new_page()).goto(address)
        type_board(theirs, "CAT DOG HEN")
        expect(theirs.locator(".tile")).to_have_count(9)
    page.reload()
    expect(page.locator("#place")).to_contain_text("12 of")
    expect(letters(page)).to_have_text(list("".join(ROWS)))


def test_sideways_the_board_and_its_card_fit_and_a_failure_is_in_view(page, address, shot, call):
    page.set_viewport_size({"width": 667, "height": 340})
    type_board(page, " ".join(ROWS))
    for part in ("#board", "#card"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
    page.seen("cards-sideways")
    page.locator("#game").scroll_into_view_if_needed()
    page.set_input_files("#file", shot(["."]))
    expect(page.locator("#error")).to_be_in_viewport(ratio=1)
    expect(page.locator("#card")).to_be_hidden()
    expect(page.locator("#notes")).to_be_hidden()
    type_board(page, "".join(ROWS)[:15])
    expect(page.locator("#error")).to_contain_text("look for 1 missing")
    page.tap("#last")
    expect(page.locator("#card")).to_be_visible()

    assert call(address + "picture", b"no picture")[0] == 400
    page.reload()
    expect(page.locator("#error")).to_contain_text("not an image")
    expect(page.locator("#card")).to_be_hidden()


def test_a_game_that_is_chosen_during_an_upload_scores_that_picture(page, address, shot, monkeypatch):
    chosen, read = threading.Event(), handlers.read_picture
    monkeypatch.setattr(handlers, "read_picture", lambda *args: chosen.wait(30) and read(*args))
    page.set_input_files("#file", shot(["CAT", "DOG", "HEN"]))
    expect(page.locator("#busy")).to_have_text("Reading the picture…")
    page.select_option("#game", "wordhunt")
    chosen.set()
    expect(page.locator("#word small")).to_contain_text("00")
    expect(letters(page)).to_have_text(list("CATDOGHEN"))


def test_the_best_word_of_a_turn_comes_first(page, address, call, app):
    board = "P E R S:DW A; L A T G O; S I N E U; T E R Z M; O D N A B:GEM"
    type_board(page, board)
    expect(page.locator("#notes")).to_contain_text("SpellCast")
    expect(page.locator("#word")).to_contain_text(
        call(app.url + "letters", board)[1]["board"]["words"][0]["word"]
    )


@pytest.mark.parametrize("fault", ["hangs", "fails"])
def test_on_the_way_back_from_the_game_a_lost_answer_is_asked_for_again(page, address, shot, call, fault):
    def lose_the_answer(route):
        lost.append(route.fetch())
        if fault == "fails":
            route.abort()

    type_board(page, " ".join(ROWS))
    expect(page.locator("#card")).to_be_visible()
    call(address + "picture", shot(["CAT", "DOG", "HEN"]).read_bytes())
    lost = []
    page.route("**/cards*", lose_the_answer, times=1)
    waited = page.evaluate("""new Promise((resolve) => {
        const send = fetch, started = performance.now();
        window.fetch = (...request) => (resolve(performance.now() - started), send(...request));
        document.dispatchEvent(new Event("visibilitychange", { bubbles: true }));
    })""")
    expect(letters(page)).to_have_text(list("CATDOGHEN"), timeout=10_000)
    assert waited > 250 and len(lost) == 1
    page.tap("#undo")
    expect(letters(page)).to_have_text(list("".join(ROWS)))


def test_a_shortcuts_picture_never_replaces_a_board_that_came_after_it(page, address, shot, call):
    expect(page.locator("#game")).to_contain_text("Automatic")
    call(address + "picture", shot(["CAT", "DOG", "HEN"]).read_bytes())
    type_board(page, " ".join(ROWS))
    expect(page.locator("#card")).to_be_visible()
    page.reload()
    expect(letters(page)).to_have_text(list("".join(ROWS)), timeout=10_000)
