"""From a phone's upload to its first card, beside the reading alone: python -m tools.bench.app"""

import io
import statistics
import time
from typing import Any
from unittest.mock import patch

from playwright.sync_api import Page, sync_playwright

from assistant.cli import options
from assistant.server import LOOPBACK
from assistant.vision.imagefile import decode_image
from assistant.vision.pipeline import read_frame
from assistant.web.app import App
from tools.programs import chromium
from tools.sandbox.browser import BrowserSandbox

BOARDS = ("KLEN INRE WVET AMWO", "STEA RNLP OIDE MCAT", "PERS LATG SINE TERS")
REPEATS = 11
# An iPhone's screen, of 1170 by 2532 pixels.
PHONE: dict[str, Any] = {"viewport": {"width": 390, "height": 844}, "device_scale_factor": 3}
# The page's own clock, from the choice of the file until the card has been laid out.
_STOPWATCH = """() => {
    window.timed = new Promise((done) => addEventListener("change", () => {
        const started = performance.now();
        new MutationObserver(() => done((document.body.offsetHeight, performance.now() - started)))
            .observe(document.getElementById("word"), { childList: true });
    }, { capture: true, once: true }));
}"""


def to_first_card(page: Page, screenshot: bytes) -> float:
    page.evaluate(_STOPWATCH)
    page.set_input_files("#file", {"name": "shot.png", "mimeType": "image/png", "buffer": screenshot})
    return float(page.evaluate("window.timed"))


def reading(screenshot: bytes) -> float:
    started = time.perf_counter()
    assert read_frame(decode_image(io.BytesIO(screenshot), "the screenshot"))
    return (time.perf_counter() - started) * 1000


def main() -> None:
    with (
        BrowserSandbox() as sandbox,
        patch.dict("os.environ", sandbox.env, clear=True),
        patch("assistant.web.phone_link.home_addresses", lambda: [LOOPBACK]),
        (app := App(options.session_from, {})).serving(),
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=chromium(), args=["--no-proxy-server"]) as browser,
    ):
        page, address = browser.new_page(**PHONE), app.phone.open()["url"]
        for board in BOARDS:
            page.goto(sandbox.serve(board=board).url)
            page.wait_for_selector(".tile")
            screenshot = page.screenshot()
            page.goto(address, wait_until="networkidle")
            pairs = []
            for _ in range(REPEATS):
                card = to_first_card(page, screenshot)
                time.sleep(0.3)  # The browser draws the card meanwhile, which would slow the reading.
                pairs.append((card, reading(screenshot)))
            ours, alone = map(statistics.median, zip(*pairs, strict=True))
            print(f"{board}: first card {ours:.0f} ms, reading alone {alone:.0f} ms: {ours / alone:.2f}x")


if __name__ == "__main__":
    main()
