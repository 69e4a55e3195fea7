"""Random boards, as HTML in a random style, each with its true reading."""

import colorsys
from dataclasses import dataclass
from random import Random

from solver.board import HOLE

_LETTERS = "EEEEEAAAAIIIIOOOOTTTNNNSSSRRRLLLDDUUCCMMPPHHGGBFWYVKXZJQ"
_SPECIAL = (
    "TH",
    "HE",
    "IN",
    "ER",
    "AN",
    "CH",
    "A/B",
    "S/T",
    "E/I",
    "DE-",
    "RE-",
    "UN-",
    "-ING",
    "-ED",
    "-EST",
)
_ACCENTED = ("ÄÖÜ", "ÉÈÊÀÇ", "ÑÁÍÓ", "ÃÕÇÂ", "ÅÄÖ", "ÆØÅ")
_BADGES = {"DL": ("DL", "2L"), "TL": ("TL", "3L"), "DW": ("DW", "2W"), "TW": ("TW", "3W")}
_SHAPES = ("square", "rounded", "rounded", "circle", "dice", "wide", "bare", "table")
_SIZES = [(4, 4)] * 9 + [(5, 5)] * 5 + [(3, 3), (6, 6), (3, 5), (5, 4), (4, 6), (7, 7), (8, 6), (10, 10)]


@dataclass(frozen=True)
class Drawn:
    """A board as HTML, with its true tiles and bonuses."""

    html: str
    rows: list[list[str]]
    bonuses: list[tuple[int, int, str]]
    tags: list[str]


def colour(rng: Random, light: bool, vivid: float = 0.7) -> str:
    lightness = rng.uniform(0.72, 0.98) if light else rng.uniform(0.06, 0.34)
    parts = colorsys.hls_to_rgb(rng.random(), lightness, rng.uniform(0, vivid))
    return "#" + "".join(f"{round(part * 255):02x}" for part in parts)


def draw_board(rng: Random, room: tuple[int, int], light_page: bool, font: str) -> Drawn:
    height, width = rng.choice(_SIZES)
    shape = rng.choice(_SHAPES)
    aspect = rng.uniform(1.3, 2.2) if shape == "wide" else 1
    largest = min(room[0] / width / aspect, room[1] / height)
    pitch = round(
        min(largest, max(24, largest * rng.choice((1, rng.uniform(0.6, 1), rng.uniform(0.25, 0.7)))))
    )
    roomy = pitch >= 52 and shape not in ("bare", "wide", "table")
    wishes = {
        "small": 0.15,
        "holes": 0.1 * (min(height, width) > 3),
        "special": 0.15,
        "accents": 0.1 * (pitch > 40),
        "selected": 0.25,
        "mixed": 0.08,
    }
    wishes |= {"values": 0.3 * roomy, "bonuses": 0.25 * roomy, "underlined": 0.06, "tray": 0.5}
    tags = [shape, *(tag for tag, share in wishes.items() if rng.random() < share)]
    rows = _letters(rng, height, width, tags)

    light_tiles = light_page if shape == "bare" else rng.random() < 0.7
    size = pitch * rng.uniform(0.34, 0.5 if shape == "circle" or "values" in tags else 0.68)
    size = max(size, 13)
    gap = 0 if shape in ("table", "bare") else pitch * rng.uniform(0.03, 0.16)
    look = _tile_look(rng, shape, light_tiles, pitch)
    spelling, corner = (
        rng.randrange(2),
        rng.choice(("right:9%;bottom:4%", "right:9%;top:4%", "left:9%;bottom:4%")),
    )
    badge_place = rng.choice(("left:-7%;top:-7%", "left:2%;top:2%"))
    cells, bonuses = [], []
    for row, tiles in enumerate(rows):
        for column, tile in enumerate(tiles):
            own, extra = "", ""
            if ("selected" in tags and rng.random() < 0.2) or ("mixed" in tags and rng.random() < 0.5):
                light = rng.random() < 0.5
                own = f"background:{colour(rng, light, 1)};color:{colour(rng, not light, 0.2)};"
            if len(tile) > 1:
                own += f"font-size:{min(size, (pitch * aspect - gap) * 1.15 / len(tile)):.1f}px;"
            if "underlined" in tags and tile in "MWZN":
                own += "text-decoration:underline;"
            if "values" in tags:
                extra += f'<span style="position:absolute;{corner};font-size:{pitch * 0.17:.0f}px">{rng.choice((1, 1, 2, 3, 4, 8, 10))}</span>'
            if "bonuses" in tags and tile != HOLE and rng.random() < 0.22:
                kind = rng.choice(list(_BADGES))
                bonuses.append((row, column, kind))
                extra += _badge(rng, _BADGES[kind][spelling], badge_place, pitch)
            text = tile.lower() if "small" in tags else "Qu" if tile == "QU" else tile
            hidden = "visibility:hidden" * (tile == HOLE)
            cells.append(
                f'<div style="position:relative;display:grid;place-items:center;{look}{own}{hidden}">{text}{extra}</div>'
            )
    tray = (
        f"background:{colour(rng, rng.random() < 0.3)};border-radius:12px;"
        if "tray" in tags and shape != "bare"
        else ""
    )
    grid = (
        f"display:inline-grid;gap:{gap:.1f}px;padding:{gap + 4:.0f}px;white-space:nowrap;{tray}"
        f"grid-template:repeat({height},{pitch - gap:.1f}px)/repeat({width},{pitch * aspect - gap:.1f}px);"
        f"font:{rng.choice((400, 700, 700))} {size:.1f}px/1 '{font}'"
    )
    return Drawn(f'<div style="{grid}">{"".join(cells)}</div>', rows, bonuses, tags)


def _letters(rng: Random, height: int, width: int, tags: list[str]) -> list[list[str]]:
    rows = [[rng.choice(_LETTERS) for _ in range(width)] for _ in range(height)]

    def scatter(tiles: list[str]) -> None:
        for tile in tiles:
            rows[rng.randrange(height)][rng.randrange(width)] = tile

    scatter(["QU"] * (rng.random() < 0.3))
    scatter(rng.sample(_SPECIAL, rng.randint(1, 2)) * ("special" in tags))
    scatter(rng.choices(rng.choice(_ACCENTED), k=3) * ("accents" in tags))
    if "holes" in tags:
        corners = [(row, column) for row in (0, -1) for column in (0, -1)]
        for row, column in rng.choice((corners, corners[::3], [(height // 2, width // 2)])):
            rows[row][column] = HOLE
    return rows


def _tile_look(rng: Random, shape: str, light: bool, pitch: int) -> str:
    face, ink = colour(rng, light), colour(rng, not light, 0.5)
    if shape == "bare":
        return f"color:{ink};"
    if shape == "table":
        return f"background:{face};color:{ink};outline:1px solid {ink};"
    if shape == "dice":
        face = f"radial-gradient(circle,{face} 55%,color-mix(in srgb,{face},#777 45%) 75%)"
    elif rng.random() < 0.25:
        face = f"linear-gradient({face},color-mix(in srgb,{face},#888 30%))"
    radius = {"square": "0", "circle": "50%"}.get(shape, f"{pitch * rng.uniform(0.06, 0.24):.0f}px")
    edge = rng.choice(
        ("", f"border:{rng.randint(1, 3)}px solid {colour(rng, False)};", "box-shadow:0 3px 4px #0008;")
    )
    return f"background:{face};color:{ink};border-radius:{radius};{edge}"


def _badge(rng: Random, text: str, place: str, pitch: int) -> str:
    side = round(pitch * 0.3)
    ground = f"hsl({rng.randrange(360)},75%,{rng.randint(32, 50)}%)"
    return (
        f'<span style="position:absolute;{place};width:{side}px;border-radius:{side}px;background:{ground};color:white;'
        f'text-align:center;font-weight:700;font-size:{side * 0.54:.1f}px;line-height:{side}px;z-index:1">{text}</span>'
    )
