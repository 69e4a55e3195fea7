"""A player who follows the overlay, and one who uses the app, on a real X server."""

import itertools
import os
import subprocess
from pathlib import Path

import cv2
import numpy as np
import pytest
from playwright.sync_api import expect, sync_playwright

from solver import parse_board, solve
from tests.e2e.conftest import only_in_full
from tests.support import picture
from tools.programs import chromium
from tools.sandbox.browser import RICH_BOARD
from tools.sandbox.processes import wait_for

START, ARROW, PANEL, DOUBT = (0x53, 0xC8, 0x00), (0x00, 0x3D, 0xFF), (0x33, 0x23, 0x1C), (0x00, 0xB3, 0xFF)
WORDS = solve(parse_board(RICH_BOARD))
BEST = [word.word for word in WORDS]


def mask(desktop, colour):
    return cv2.inRange(desktop.screenshot(), colour, colour) > 0


def keep(desktop, state):
    if folder := os.environ.get("PAGE_SHOTS"):
        cv2.imwrite(str(Path(folder, f"screen-{state}.png")), desktop.screenshot())


class Eyes:
    """Reads the path off the overlay's own pixels: its ring, and which tiles its arrows join."""

    def __init__(self, desktop, bounds):
        self._desktop, (self._left, self._top, width, _) = desktop, bounds
        self._pitch = width / 4

    def centre(self, row, column):
        return round(self._left + (column + 0.5) * self._pitch), round(self._top + (row + 0.5) * self._pitch)

    def sees(self, path):
        shot = self._desktop.screenshot()

        def has(colour, x, y):
            return (shot[y - 3 : y + 4, x - 3 : x + 4] == colour).all(axis=2).any()

        x, y = self.centre(*path[0])
        reach = 0.44 * self._pitch
        ring = [
            has(START, round(x + reach * np.cos(turn)), round(y + reach * np.sin(turn))) for turn in range(6)
        ]
        tiles = list(itertools.product(range(4), range(4)))
        straight = [
            (one, other) for one in tiles for other in tiles if sum(np.abs(np.subtract(one, other))) == 1
        ]
        steps = {frozenset(step) for step in itertools.pairwise(path)}
        return sum(ring) >= 3 and all(
            has(ARROW, *self.centre(*np.add(*pair) / 2)) == (frozenset(pair) in steps) for pair in straight
        )

    def drag(self, path):
        moves = [part for tile in path[1:] for part in ("mousemove", *self.centre(*tile), "sleep", 0.04)]
        self._desktop.xdotool("mousemove", *self.centre(*path[0]), "mousedown", 1, *moves, "mouseup", 1)


def following(desktop, *flags):
    watch = desktop.watch("--overlay", "--json", *flags)
    desktop.xdotool("key", "F8")
    return watch, Eyes(desktop, watch.await_record(1)["bounds"])


def test_words_are_dragged_by_following_the_overlay_with_no_key_in_between(desktop, words):
    game = desktop.practice()
    watch, eyes = following(desktop)
    for word in WORDS[:words]:
        wait_for(lambda word=word: eyes.sees(word.path), f"the overlay to show {word.word}")
        eyes.drag(word.path)
    game.await_words(words)
    record = game.record()
    assert (record["accepted"], record["rejected"], record["keys"]) == (BEST[:words], [], 0)
    keep(desktop, "overlay")
    # The game's list of words is right of its board.
    left, _, width, _ = watch.records[0]["bounds"]
    assert mask(desktop, PANEL)[:, left + width :].sum() == 0 < mask(desktop, PANEL)[:, : left - 10].sum()
    assert desktop.play("--limit", 2).result()["entered"] == BEST[words : words + 2]


def test_typed_words_move_it_on_and_its_keys_refuse_and_hide(desktop):
    desktop.practice()
    _, eyes = following(desktop)
    wait_for(lambda: eyes.sees(WORDS[0].path), "the overlay")
    desktop.xdotool("type", f"{BEST[1]}\n{BEST[0]}\n".lower())
    wait_for(lambda: eyes.sees(WORDS[2].path), "the third word")
    desktop.xdotool("key", "F4")
    wait_for((desktop.home / "profiles.json").exists, "the word to be blocked")
    assert desktop.assist("profiles", "--json").result()["profiles"][0]["blocked"] == [BEST[0]]
    desktop.xdotool("key", "F10")
    wait_for(lambda: not mask(desktop, ARROW).any(), "the overlay to hide")
    desktop.xdotool("key", "F10")
    wait_for(lambda: eyes.sees(WORDS[2].path), "the overlay again")


@pytest.mark.parametrize("kind", ["tiles", only_in_full("letters")])
def test_with_a_hint_the_overlay_shows_no_path(desktop, kind):
    desktop.practice()
    following(desktop, "--hint", kind)
    wait_for(lambda: mask(desktop, PANEL).sum() > 5000, "the overlay")
    keep(desktop, f"hint-{kind}")
    assert not mask(desktop, ARROW).any()


def test_a_doubtful_tile_is_marked_and_corrected_by_a_key_or_in_the_terminal(desktop):
    picture(["PERS", "L_TG", "SINE", "TERS"]).save(shown := desktop.home / "board.png")
    desktop.cover("+300+200", shown)
    (found := desktop.home / "found.txt").write_text("")
    watch = desktop.watch("--overlay", "--json", "--found", found, "--fix", "4,4=D", stdin=subprocess.PIPE)
    desktop.xdotool("key", "F8")
    assert (watch.await_record(1)["doubtful"], watch.records[0]["rows"][3][3]) == ([[1, 1]], "D")
    wait_for(lambda: mask(desktop, DOUBT).any() and mask(desktop, ARROW).any(), "the mark")
    desktop.xdotool("key", "F2")
    wait_for(lambda: desktop.xdotool("getwindowfocus", "getwindowname") == "boggle-assist", "the question")
    keep(desktop, "correcting")
    desktop.xdotool("key", "a", "Return")
    assert watch.await_record(2)["status"] == "ok"
    wait_for(lambda: not mask(desktop, DOUBT).any(), "the mark to go")
    found.write_text("plate")
    print("4,4=S", file=watch.process.stdin, flush=True)
    assert (watch.await_record(3)["total"], watch.records[2]["found"]) == (4545, ["PLATE"])


@pytest.fixture
def app_page(desktop):
    """Its browser is not on the desktop, so its buttons can be pressed while the game has the focus."""
    desktop.configure("word_delay: 0.1")
    url = desktop.assist("app", "--no-open", "--json").await_record(1)["url"]
    with (
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=chromium(), args=["--no-proxy-server"]) as browser,
    ):
        page = browser.new_page()
        page.goto(url)
        expect(page.locator("#read")).to_be_enabled(timeout=60_000)
        yield page


@pytest.mark.parametrize("size", [(1280, 800), only_in_full((360, 740))], ids=["desktop", "phone"])
def test_the_app_reads_the_screen_plays_and_stops(desktop, app_page, size):
    def seen(state):
        if folder := os.environ.get("PAGE_SHOTS"):
            page.screenshot(path=Path(folder, f"live-{size[0]}-{state}.png"), full_page=True)

    page = app_page
    page.set_viewport_size({"width": size[0], "height": size[1]})
    page.click("#read")
    expect(page.locator("#status")).to_contain_text("Bring the game into view")
    seen("waiting")
    page.click("#stop")
    game = desktop.practice()
    page.click("#read")
    expect(page.locator("#summary")).to_contain_text("1,316 words")
    page.click("#play")
    expect(page.locator("[data-mark=accepted]").nth(5)).to_be_attached(timeout=60_000)
    seen("playing")
    page.click("#stop")
    expect(page.locator("#play")).to_be_enabled()
    accepted = game.record()["accepted"]
    assert accepted == BEST[: len(accepted)] and len(accepted) < 200 and not desktop.anything_held()
    expect(page.locator("#status")).to_contain_text(f"Entered {len(accepted)} words")
    expect(page.locator("[data-mark]")).to_have_count(len(accepted))
    seen("stopped")


def test_the_hotkeys_work_beside_the_app_and_its_own_window_gets_no_key(desktop, app_page):
    ours = desktop.browse("--window-position=0,0", "--window-size=1280,800", app_page.url)
    app_page.fill("#letters", RICH_BOARD)
    app_page.press("#letters", "Enter")
    desktop.activate(desktop.window_of(ours))
    wait_for(lambda: mask(desktop, (0x9F, 0x35, 0xE0)).sum() > 300, "our own board")
    keep(desktop, "app")
    desktop.xdotool("key", "F9")
    expect(app_page.locator("#status")).to_contain_text("No board found", timeout=30_000)

    wait_for(lambda: mask(desktop, DOUBT).sum() > 3000, "the notice over the window")
    keep(desktop, "notice")

    with app_page.context.expect_page() as opened:
        app_page.click("#practice")
    expect(opened.value.locator(".tile")).to_have_count(16)
    opened.value.close()
    desktop.practice(board="CATS DOGS HENS PIGS")
    desktop.xdotool("key", "F8")
    expect(app_page.locator("#board .text")).to_have_text(list("CATSDOGSHENSPIGS"), timeout=30_000)
    wait_for(lambda: mask(desktop, START).any(), "the hint, which nobody has asked for")


def test_the_app_is_shown_where_the_board_is_and_how_to_enter_a_word(desktop, app_page):
    page, game = app_page, desktop.practice()
    left, top, width, height = desktop.assist("capture", "--json").result()["bounds"]
    bright = desktop.screenshot().mean()
    page.click("#open-more")
    page.get_by_label("Stop at points").fill("30")
    page.click("#point")
    wait_for(lambda: desktop.screenshot().mean() < 0.8 * bright, "the dimmed screen")
    desktop.xdotool("mousemove", left - 20, top - 20, "mousedown", 1, "sleep", 0.1)
    desktop.xdotool("mousemove", left + width + 20, top + height + 20, "sleep", 0.1, "mouseup", 1)
    expect(page.locator("#unpoint")).to_have_js_property("hidden", False)
    desktop.activate(game.window)
    page.click("#open-more")
    page.click("#teach")
    expect(page.locator("#status")).to_contain_text("Show me how this game takes a word")
    desktop.xdotool("type", "--delay", 300, "plate\n")
    expect(page.locator("#status")).to_contain_text("The points were reached")
    accepted = game.record()["accepted"]
    assert (accepted[0], accepted[-3:]) == ("PLATE", BEST[:3]) and "points were reached" in page.title()
