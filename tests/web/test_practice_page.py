"""The practice game as a person plays it, opened from the app."""

import pytest
from playwright.sync_api import expect

from assistant.practice.server import PracticeServer
from assistant.settings.load import load_settings
from assistant.settings.rules import load_rules
from assistant.web.screen import Status
from solver import parse_board

pytestmark = [
    pytest.mark.needs("chromium", "npm"),
    pytest.mark.parametrize("page", ["desktop"], indirect=True),
]


@pytest.fixture
def practise(page):
    def serve(board, language="en"):
        rules = load_rules(load_settings(overrides={"language": language}))
        servers.append(PracticeServer(rules, 1, board=parse_board(board)))
        page.goto(servers[-1].url)
        expect(page.locator(".tile")).to_have_count(9)

    servers = []
    yield serve
    for server in servers:
        server.close()


def enter(page, word):
    page.fill("#box", word)
    page.keyboard.press("Enter")


@pytest.mark.parametrize(
    ("language", "board", "word"),
    [("de", "BAE XXR XXX", "Bär"), ("de", "BÄR XXX XXX", "baer"), ("fr", "IDE XXE XXX", "idée")],
)
def test_a_word_counts_however_its_accents_are_typed(page, practise, language, board, word):
    practise(board, language)
    enter(page, word)
    expect(page.locator("#score")).to_have_text("1")


def test_a_chosen_tile_swallows_no_typed_word_and_a_refusal_gives_its_whole_reason(page, practise):
    practise("HAU NDS ERT", "de")
    page.locator(".tile").last.click()
    page.keyboard.type("haus\n")
    expect(page.locator("#score")).to_have_text("1")
    enter(page, "an")
    expect(page.locator("#message")).to_have_text("AN is too short: a word needs 3 letters.")
    enter(page, "x" * 40)
    assert page.locator("#message").evaluate("it => it.scrollWidth <= it.clientWidth")
    page.click("#finish")
    expect(page.locator(".missed.common").get_by_text("hand 1")).to_be_visible()
    page.seen("practice", is_checked=True)


def test_an_earlier_tab_still_deals_new_boards(page, app):
    page.goto(app.url + "practice")
    page.context.new_page().goto(app.url + "practice")
    expect(page.locator("#seed")).to_contain_text("Board")
    seed = page.inner_text("#seed")
    page.click("#again")
    expect(page.locator("#seed")).not_to_have_text(seed)


def test_the_game_names_the_apps_hotkeys_since_it_may_hide_the_app(page, app):
    app._screen.status = Status("idle", keys={"solve": "F8", "play": "CTRL+P"})
    page.goto(app.url + "practice")
    expect(page.locator(".tile")).to_have_count(16)
    expect(page.locator("#keys")).to_be_hidden()
    page.goto(app.url)
    expect(page.locator("#read")).to_be_enabled()
    with page.context.expect_page() as opened:
        page.click("#practice")
    expect(opened.value.get_by_text("Press F8 to see the best word, or CTRL+P to have")).to_be_visible()


@pytest.mark.parametrize(
    ("has_overlay", "keys", "is_tab"), [(True, {}, True), (False, {"solve": "F8"}, True), (False, {}, False)]
)
def test_the_game_gets_a_window_only_where_a_tab_might_not_be_read(page, app, has_overlay, keys, is_tab):
    app._screen.status, app._screen.has_overlay = Status("idle", keys=keys), has_overlay
    page.goto(app.url)
    expect(page.locator("#read")).to_be_enabled()
    page.evaluate("() => { window.open = (address, target, features) => (window.asked = features); }")
    page.click("#practice")
    assert ("popup" not in page.evaluate("asked")) == is_tab
