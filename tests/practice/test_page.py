"""The real command, and its page in headless Chromium."""

import json
import subprocess

import pytest
from playwright.sync_api import expect, sync_playwright

from tools.programs import chromium
from tools.sandbox.processes import ASSIST, ProcessSandbox

pytestmark = pytest.mark.needs("chromium")


@pytest.fixture
def sandbox():
    with ProcessSandbox() as sandbox:
        yield sandbox


def test_the_practice_command_serves_a_round_that_ends_with_the_missed_words(sandbox):
    flags = "--seed", "3", "--no-open", "--json", "--quirk", "penalty"
    served = json.loads(sandbox.start(*ASSIST, "practice", *flags, stdout=subprocess.PIPE).stdout.readline())
    with (
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=chromium(), args=["--no-proxy-server"]) as browser,
    ):
        page = browser.new_page()
        page.clock.install()
        page.goto(served["url"])
        expect(page.locator(".tile")).to_have_text(list("KLENINREWVETAMWO"))
        page.clock.run_for(60_000)
        expect(page.locator("#clock")).to_have_text("3:00")
        for word in ("nervine", "zzz"):
            page.keyboard.type(f"{word}\n")
        expect(page.locator("#score")).to_have_text("4")
        page.clock.run_for(181_000)
        expect(page.locator("#heading")).to_have_text("You missed 172 of 173 words")
        expect(page.locator(".missed")).to_have_count(172)
        expect(page.locator("#words li").nth(1)).to_have_text("nervine 5")
        (missed := page.locator(".missed").first).hover()
        steps = page.locator(".tile.chosen").evaluate_all(
            "all => all.map(it => [+it.dataset.step, it.textContent])"
        )
        assert "".join(letter for _, letter in sorted(steps)).lower() == missed.inner_text().split()[0]
