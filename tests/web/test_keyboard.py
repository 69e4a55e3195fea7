"""Each job is reached with Tab and done with keys, and the focus is never dropped."""

from contextlib import closing
from datetime import date

import pytest
from playwright.sync_api import expect

from assistant.geometry import Rect
from assistant.memory.profiles import Profile, read_profiles, save_profile
from assistant.practice.server import PracticeServer
from assistant.settings.load import load_settings
from assistant.settings.rules import load_rules
from assistant.web.screen import Status
from solver import parse_board
from tests.web.browsing import ROWS, letters

pytestmark = [
    pytest.mark.needs("chromium", "npm"),
    pytest.mark.parametrize("page", ["desktop"], indirect=True),
]


def use(page, control, key="Enter", text=""):
    expect(page.locator(control).first).to_be_enabled()
    for _ in range(60):
        if page.evaluate("control => document.activeElement.matches(control)", control):
            page.keyboard.type(text)
            page.keyboard.press(key)
            return
        page.keyboard.press("Tab")
    pytest.fail(f"Tab does not reach {control}")


def has_focus(page):
    return page.locator(":focus:not(:disabled)").is_visible()


def test_a_picture_a_puzzle_starting_over_and_undo(page, app, shot):
    page.goto(app.url)
    with page.expect_file_chooser() as chooser:
        use(page, "#file", "Space")
    chooser.value.set_files(shot(ROWS))
    expect(letters(page)).to_have_count(16)
    use(page, "#letters", text="cat res odn")
    expect(letters(page)).to_have_count(9)
    use(page, "#secret", "Space")
    expect(page.locator("#hints")).to_be_visible()
    use(page, "#my-words", text="cat")
    expect(page.locator("#had button")).to_have_count(1)
    use(page, "#from-tile")
    expect(page.locator("#clue")).to_contain_text("_")
    use(page, "#over")
    expect(page.locator("#over")).to_be_hidden()
    assert has_focus(page)
    for _ in ("starting over", "the word", "the typed board"):
        with page.expect_response("**/undo*"):
            use(page, "#undo")
    expect(letters(page)).to_have_count(16)
    expect(page.locator("#undo")).to_be_disabled()
    assert has_focus(page)


def test_a_site_is_forgotten_and_the_other_stays(page, new_app):
    for tiles in ((4, 4), (5, 5)):
        save_profile(None, Profile(b"", Rect(0, 0, 9, 9), tiles, date.today(), blocked=("ZAX",)))
    with (app := new_app(region="1,2,300,300")).serving():
        page.goto(app.url)
        use(page, "#open-more")
        use(page, "[aria-label='Forget site 1']")
        expect(page.locator("#remembered section")).to_contain_text(["Site 2: a 5×5 board"])
        expect(page.locator("#remembered section")).to_have_count(1)
        assert list(read_profiles()) == ["2"] and has_focus(page)
        use(page, "#unpoint")
        expect(page.locator("#unpoint")).to_be_hidden()
        assert has_focus(page)


def test_the_screens_buttons_the_phone_and_quit(page, app, monkeypatch):
    def request(button):
        asked.append(button)
        app._screen.status = Status("waiting")

    asked, app._screen.status = [], Status("idle")
    monkeypatch.setattr(app._screen, "request", request)
    monkeypatch.setattr(app._screen, "stop", lambda: setattr(app._screen, "status", Status("idle")))
    page.goto(app.url)
    for controls in (["#read"], ["#play"], ["#open-more", "#teach"]):
        for control in controls:
            use(page, control)
        expect(page.locator("#stop")).to_be_enabled()
        assert has_focus(page)
        use(page, "#stop")
        expect(page.locator("#stop")).to_be_disabled()
        assert has_focus(page)
    assert asked == ["read", "play later", "teach"]
    monkeypatch.setattr(app._screen, "point_out_the_board", lambda: "1,2,300,300")
    use(page, "#open-more")
    use(page, "#point")
    use(page, "#open-more")
    expect(page.locator("#unpoint")).to_be_visible()
    page.keyboard.press("Escape")
    use(page, "#phone")
    expect(page.locator("#code")).to_be_visible()
    use(page, "#phone-off")
    expect(page.locator("#phone")).to_be_focused()
    use(page, "#quit")
    assert app.quit.wait(10) and not app.phone.record


def test_the_phones_cards_and_a_correction(page, app):
    page.goto(app.phone.open()["url"])
    use(page, "#letters", text=" ".join(ROWS))
    expect(page.locator("#place")).to_contain_text("1 of")
    use(page, "#card")
    expect(page.locator("#place")).to_contain_text("2 of")
    use(page, "#back")
    expect(page.locator("#place")).to_contain_text("1 of")
    use(page, ".tile")
    page.keyboard.type("z\n")
    expect(letters(page).first).to_have_text("Z")
    use(page, "#undo")
    expect(letters(page).first).to_have_text(ROWS[0][0])
    assert has_focus(page)


def test_a_practice_round(page):
    with closing(PracticeServer(load_rules(load_settings()), 1, board=parse_board("CAT RES ODN"))) as server:
        page.goto(server.url)
        expect(page.locator(".tile")).to_have_count(9)
        use(page, "#box", text="cat")
        expect(page.locator("#score")).to_have_text("1")
        use(page, "#finish")
        expect(page.locator("#words .missed").first).to_be_visible()
        use(page, "#again")
        expect(page.locator("#score")).to_have_text("0")


def test_the_launcher_and_a_report(page, command):
    page.goto(command.url)
    use(page, "#launcher")
    expect(page.locator("#launcher-added")).to_contain_text("is in the menu")
    use(page, "#open-more")
    with page.expect_download() as download:
        use(page, "[href=report]")
    assert "boggle-assist" in download.value.path().read_text()
