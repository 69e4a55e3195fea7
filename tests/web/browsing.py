"""What a player does on the pages, and the check that they are fit for everyone."""

import subprocess
import tarfile
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

ROWS = ["PERS", "LATG", "SINE", "TERS"]
AXE = "axe-core@4.10.3"


def type_board(page, text):
    page.fill("#letters", text)
    page.press("#letters", "Enter")


def letters(page):
    return page.locator("#board .text")


def paste(page, text):
    script = """(text) => {
        const clipboardData = new DataTransfer();
        clipboardData.setData("text/plain", text);
        document.activeElement.dispatchEvent(new ClipboardEvent("paste", { bubbles: true, clipboardData }));
    }"""
    page.evaluate(script, text)


@cache
def _axe():
    with TemporaryDirectory() as folder:
        subprocess.run(["npm", "pack", "--silent", AXE], cwd=folder, check=True, capture_output=True)
        with tarfile.open(next(Path(folder).glob("*.tgz"))) as archive:
            return archive.extractfile("package/axe.min.js").read().decode()


def serious_faults(page):
    """What axe-core finds on the page as it is, in light and in dark."""
    page.evaluate(f"window.axe || (() => {{ {_axe()} }})()")
    faults = []
    was = "dark" if page.evaluate("matchMedia('(prefers-color-scheme: dark)').matches") else "light"
    for scheme in ("light" if was == "dark" else "dark", was):
        page.emulate_media(color_scheme=scheme)
        found = page.evaluate("axe.run({ resultTypes: ['violations'] })")["violations"]
        serious = [each for each in found if each["impact"] in ("serious", "critical")]
        faults += [(scheme, each["id"], each["nodes"][0]["html"]) for each in serious]
    return faults
