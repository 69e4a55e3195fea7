"""Renders seeded pages in Chromium, in fonts that the reader was never trained on.

    python -m tools.pages.render FOLDER [--count N] [--first SEED]

FOLDER gets the screenshots and labels.jsonl, their manifest.
"""

import argparse
import base64
import json
from pathlib import Path
from random import Random
from typing import Any

from playwright.sync_api import Browser, sync_playwright

from tools.pages import clutter
from tools.pages.boards import colour, draw_board
from tools.programs import chromium
from tools.reader import fonts

# Width, height and zoom.
_SCREENS = [
    (1280, 720, 1),
    (1366, 768, 1),
    (1920, 1080, 1),
    (1280, 720, 1.5),
    (1440, 900, 2),
    (1093, 614, 1.25),
    (390, 844, 2),
    (360, 780, 3),
]
_NO_BOARD_EVERY = 8


def _font_rules(faces: list[fonts.Face]) -> str:
    return "".join(
        f"@font-face{{font-family:'{face.family}';font-weight:{face.weight};"
        f"src:url(data:font/woff;base64,{base64.b64encode(face.path.read_bytes()).decode()})}}"
        for face in faces
        if not face.italic and face.weight in (400, 700)
    )


def render(browser: Browser, families: list[list[fonts.Face]], seed: int, folder: Path) -> dict[str, Any]:
    rng = Random(seed)
    (width, height, zoom), faces, light = rng.choice(_SCREENS), rng.choice(families), rng.random() < 0.6
    font, phone = faces[0].family, width < height

    def some(*makers: Any) -> str:
        return "".join(make(rng) for make in makers if rng.random() < 0.6)

    room = (width - 40, height // 2) if phone else (width // 2, height - 280)
    board = draw_board(rng, room, light, font) if seed % _NO_BOARD_EVERY else None
    middle = board.html if board else rng.choice((clutter.number_grid, clutter.keyboard))(rng)
    below = some(clutter.text_box, clutter.buttons, clutter.keyboard if phone else clutter.prose)
    stack = f"display:flex;flex-direction:column;align-items:center;gap:{rng.randint(6, 20)}px"
    left, right = ("", "") if phone else (some(clutter.advert), some(clutter.word_list))
    html = (
        f"<style>{_font_rules(faces)}*{{margin:0;box-sizing:border-box}}</style>"
        f'<body style="{stack};height:100vh;overflow:hidden;background:{clutter.wallpaper(rng, light)};'
        f"color:{colour(rng, not light, 0.3)};font:{rng.randint(13, 18)}px '{font}',sans-serif\">{some(clutter.menu)}"
        f'<div style="display:flex;gap:{rng.randint(14, 60)}px;align-items:start;padding-top:8px">{left}'
        f'<div style="{stack}">{some(clutter.heading, clutter.status)}{middle}{below}</div>{right}</div>'
    )
    name = f"page-{seed:03}.png"
    with browser.new_page(viewport={"width": width, "height": height}, device_scale_factor=zoom) as page:
        page.set_content(html)
        page.evaluate("document.fonts.ready")
        page.screenshot(path=folder / name)
    return {
        "id": name.removesuffix(".png"),
        "file": name,
        "tier": "core" if board else "negative",
        "rows": board.rows if board else None,
        "bonuses": board.bonuses if board else [],
        "tags": [font, f"zoom {zoom}", "light" if light else "dark", *(board.tags if board else ())],
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--count", type=int, default=24)
    parser.add_argument("--first", type=int, default=1)
    args = parser.parse_args()
    args.folder.mkdir(parents=True, exist_ok=True)
    families = fonts.families("held_out")
    with sync_playwright() as playwright, playwright.chromium.launch(executable_path=chromium()) as browser:
        labels = [
            render(browser, families, seed, args.folder)
            for seed in range(args.first, args.first + args.count)
        ]
    lines = [json.dumps(label, ensure_ascii=False) + "\n" for label in labels]
    (args.folder / "labels.jsonl").write_text("".join(lines), "utf-8")


if __name__ == "__main__":
    main()
