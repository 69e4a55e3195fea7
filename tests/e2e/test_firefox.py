"""A typed and a dragged round in Firefox. Every other test in a browser uses Chromium."""

import json

import pytest

from tests.e2e.test_input_methods import SHORTER, assert_all_accepted
from tools.sandbox.browser import PracticeGame
from tools.sandbox.processes import wait_for
from tools.sandbox.virtual_desktop import TILE_COLOUR

# With these it shows no welcome, and looks up no host.
QUIET = {
    "browser.aboutwelcome.enabled": False,
    "browser.preonboarding.enabled": False,
    "browser.shell.checkDefaultBrowser": False,
    "browser.startup.homepage_override.mstone": "ignore",
    "datareporting.policy.dataSubmissionEnabled": False,
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "termsofuse.bypassNotification": True,
}


@pytest.mark.needs("firefox-esr")
@pytest.mark.parametrize("method", ["type", "drag"])
def test_a_round_in_firefox(desktop, words, method):
    (profile := desktop.home / "firefox").mkdir()
    (profile / "user.js").write_text(
        "".join(f'user_pref("{name}", {json.dumps(value)});\n' for name, value in QUIET.items())
    )
    server = desktop.serve()
    browser = desktop.start(
        "firefox-esr", "--profile", str(profile), "--width", "1280", "--height", "800", server.url
    )
    wait_for(lambda: server.record.get("focused"), "the page")
    game = PracticeGame(server, browser, desktop.window_of(browser))
    desktop.await_colour(TILE_COLOUR)
    desktop.await_toolbar(game.record)
    result = desktop.play("--input", method, "--limit", words, *SHORTER).result()
    assert_all_accepted(game, result, words)
