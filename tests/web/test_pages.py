"""The real command with no display, in real Chromium. PAGE_SHOTS=FOLDER keeps a picture of each state."""

import base64
import json
import sys

import cv2
import numpy as np
import pytest
from playwright.sync_api import expect

from assistant.frame import Frame
from assistant.tracking.own_page import boards_on_screen
from assistant.vision.pipeline import read_frame
from assistant.web import phone_link
from assistant.web.screen import Status
from tests.support import picture, pixels, texts
from tests.web.browsing import ROWS, letters, type_board

pytestmark = pytest.mark.needs("chromium", "npm")


def test_from_a_picture_to_words_and_a_corrected_tile(page, command, shot):
    page.goto(command.url)
    expect(page.locator("#problems")).to_contain_text("Fix: Run this on your desktop")
    expect(page.locator("#play")).to_be_disabled()
    page.seen("empty")
    page.set_input_files("#file", shot(["."]))
    expect(page.locator("#error")).to_contain_text("No board found in the picture")
    page.seen("no-board")
    page.set_input_files("#file", shot(["PERS", "L_TG", "SINE", "TERS"]))
    expect(page.locator(".tile.doubtful")).to_have_count(1)
    page.seen("doubtful")
    page.click(".tile.doubtful")
    page.keyboard.type("a!\n")
    expect(page.locator("#editor .notice")).to_contain_text("is not a tile")
    page.seen("editor", is_checked=True)
    page.fill("#tile-text", "a")
    page.keyboard.press("Enter")
    expect(page.locator("#summary")).to_contain_text("1,316 words, 4,545 points")
    expect(page.locator("#words h3").first).to_have_text("11 points")
    page.locator(".word.common").get_by_text("PLASTERING", exact=True).hover()
    expect(page.locator(".on-path")).to_have_count(10)
    expect(page.locator("#meaning")).to_have_attribute("href", "https://en.wiktionary.org/wiki/replastering")
    page.seen("words")


@pytest.mark.parametrize("page", ["desktop"], indirect=True)
@pytest.mark.parametrize("event", ["paste", "drop"])
def test_a_picture_can_be_pasted_or_dropped(page, command, shot, event):
    page.goto(command.url)
    script = """([type, encoded]) => {
        const data = new DataTransfer();
        data.items.add(new File([Uint8Array.from(atob(encoded), (each) => each.charCodeAt(0))], "shot.png"));
        const options = { bubbles: true, clipboardData: data, dataTransfer: data };
        document.body.dispatchEvent(new (type === "paste" ? ClipboardEvent : DragEvent)(type, options));
    }"""
    page.evaluate(script, [event, base64.b64encode(shot(ROWS).read_bytes()).decode()])
    expect(letters(page)).to_have_text(list("".join(ROWS)))


def test_by_keyboard_alone_words_are_marked_and_lines_changed(page, command):
    page.goto(command.url)
    page.select_option("#game", "ruzzle")
    type_board(page, "P:DL E=4 R S / L A:TW T G / S I N E / T E R Qu")
    expect(page.locator("#board .bonus")).to_have_text(["DL", "TW"])
    first, second = (
        page.locator(".word").nth(index).evaluate("it => it.firstChild.data") for index in (0, 1)
    )
    for _ in range(16):
        page.keyboard.press("Tab")
        if page.evaluate("document.activeElement.matches('.word')"):
            break
    page.keyboard.press("d")
    expect(page.locator("[data-mark=done]")).to_contain_text(first)
    page.keyboard.press("r")
    expect(page.locator("#blocked")).to_contain_text(second)
    assert second in (command.home / "words.json").read_text()
    page.seen("marked")
    page.press("#blocked button", "Enter")
    expect(page.locator("#blocked")).to_be_hidden()

    page.focus(".tile[tabindex='0']")
    for key in ("ArrowDown", "ArrowRight", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("#tile-bonus")).to_have_value("TW")
    page.get_by_text("Add a row below").press("Enter")
    expect(page.locator(".tile.doubtful")).to_have_count(4)
    page.keyboard.press("Enter")
    page.get_by_text("Remove this column").press("Enter")
    expect(letters(page)).to_have_text([*"PRSLTG???SNETR", "Qu"])


def test_hints_the_phones_code_and_an_app_that_has_ended(page, command):
    page.goto(command.url)
    page.check("#secret")
    type_board(page, " ".join(ROWS))
    for clue in ("__________", "P_________", "PL________"):
        page.click("#hint")
        expect(page.locator("#clue")).to_have_text(clue)
    assert "LASTER" not in page.locator("#list").inner_text()
    page.seen("hints")
    command.terminate()
    expect(page.locator("#error")).to_contain_text("does not answer")
    page.seen("ended")


@pytest.mark.parametrize("page", ["desktop"], indirect=True)
def test_text_from_a_board_or_the_settings_stays_text(page, command):
    markup = "<img src=x onerror=alert(1)>"
    (command.home / "config.yaml").write_text(json.dumps({"game": markup, "games": {markup: {}}}))
    page.goto(command.url)
    type_board(page, "CA TS")
    expect(page.locator("#summary")).to_contain_text(markup)
    type_board(page, "<b> A / T S")
    expect(page.locator("#error")).to_contain_text("<B>")
    assert page.locator("main img, main b").count() == 0


@pytest.mark.parametrize(
    "board", [" ".join(ROWS), "P:DL E=4 R S T / L A:TW T G O / S I N E A / T E R Qu B / A B C D E"]
)
def test_our_own_board_is_never_taken_for_the_game(page, command, board):
    page.goto(command.url)
    type_board(page, board)
    expect(page.locator(".on-path").first).to_be_visible()
    page.locator("#board").scroll_into_view_if_needed()
    ours = cv2.imdecode(np.frombuffer(page.screenshot(), np.uint8), cv2.IMREAD_COLOR)
    assert read_frame(Frame(ours))
    for zoom in (0.5, 0.8, 1, 2):
        zoomed = cv2.resize(ours, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_AREA)
        assert list(boards_on_screen(Frame(zoomed))) == []
    game = pixels(picture(["CAT", "DOG", "HEN"], 50, size=(300, len(ours))))
    assert texts(next(boards_on_screen(Frame(np.hstack([ours, game])))).board)[0] == list("CAT")


def test_the_phone_gets_its_address_from_the_page_and_answers_with_cards(page, app, shot, call):
    page.goto(app.url)
    page.click("#phone")
    expect(page.locator("#code")).to_be_visible()
    page.seen("code")
    image = cv2.imdecode(np.frombuffer(page.screenshot(), np.uint8), cv2.IMREAD_COLOR)
    address = cv2.QRCodeDetectorAruco().detectAndDecode(image)[0]
    assert address == app.phone.record["url"]

    page.goto(address)
    page.select_option("#game", "wordhunt")
    page.seen("cards-empty")
    page.set_input_files("#file", shot(["."]))
    expect(page.locator("#error")).to_contain_text("No board found")
    page.seen("cards-failed")
    page.set_input_files("#file", shot(["STEX", "DREX", "SEXB", "KXXZ"]))
    expect(page.locator("#card")).to_be_visible()
    words = []
    for _ in range(25):
        words.append(page.locator("#word").evaluate("it => it.firstChild.data"))
        assert len(page.locator("polyline").get_attribute("points").split()) == len(words[-1])
        page.click("#card")
    assert "STEER STEERS STEERED" in " ".join(words)
    page.seen("card")

    type_board(page, "".join(ROWS).lower())
    expect(letters(page)).to_have_text(list("".join(ROWS)))
    # A shortcut posts a screenshot, and then opens the page.
    call(address + "picture", shot(["CAT", "DOG", "HEN"]).read_bytes())
    page.reload()
    expect(letters(page)).to_have_text(list("CATDOGHEN"))
    expect(page.locator("#game")).to_have_value("wordhunt")


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has a second loopback address")
@pytest.mark.parametrize("page", ["desktop"], indirect=True)
def test_another_of_the_computers_addresses_can_be_chosen_and_lasts(page, app, call, monkeypatch, home):
    offered = ["127.0.0.1", "127.0.0.2"]
    monkeypatch.setattr(phone_link, "home_addresses", lambda: offered)
    page.goto(app.url)
    page.click("#phone")
    page.select_option("#phone-host", "127.0.0.2")
    expect(page.locator("#phone-url")).to_contain_text("//127.0.0.2:")
    page.seen("networks", is_checked=True)
    assert call(page.inner_text("#phone-url"))[0] == 200
    assert call(app.url + "phone", "on")[1]["phone"]["host"] == "127.0.0.2"
    # Earlier releases pass over a key that they lack, but only in version 1 and with a plain value.
    stored = json.loads((home / "app.json").read_text())
    assert (stored["version"], stored["app"]["phone_host"]) == (1, "127.0.0.2")
    offered.pop()
    assert call(app.url + "phone", "on")[1]["phone"]["host"] == "127.0.0.1"
    offered.pop()
    page.click("#phone-reset")
    expect(page.locator("#phone-dialog").get_by_text("no home network")).to_be_visible()


@pytest.mark.parametrize("page", ["desktop"], indirect=True)
def test_at_any_width_undo_stays_beside_the_other_buttons(page, app):
    app._screen.status = Status("idle", keys={"solve": "F8"})
    page.goto(app.url)
    expect(page.locator("#read-key")).to_have_text("F8")
    for width in (320, 375, 600, 761, 768, 800, 900, 1366):
        page.set_viewport_size({"width": width, "height": 700})
        assert page.locator("#undo").bounding_box()["y"] == page.locator("#read").bounding_box()["y"], width
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), width


def test_the_launcher_and_quit(page, command):
    page.goto(command.url)
    page.click("#launcher")
    expect(page.locator("#launcher-added")).to_contain_text("is in the menu")
    assert list(command.home.glob(".local/share/applications/*.desktop"))
    page.seen("launcher")
    page.click("#quit")
    expect(page.locator("body")).to_contain_text("The app has ended")
    assert command.wait(20) == 0
    page.seen("quit")
