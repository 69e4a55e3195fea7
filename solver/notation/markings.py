"""Bonuses, values and gems that data keeps apart from the letters, put into the tiles' own notation."""

import re
from typing import Any

from solver.board import HOLE
from solver.notation.rows import Grid, is_tile

_LETTER_KEY = re.compile(r"(?i)letters?|char(acter)?|text|tile|face|value")
_BONUS_KEY = re.compile(r"(?i).*(bonus|multipl|modif|premium|boost).*")
_VALUE_KEY = re.compile(r"(?i)(tile_?|letter_?)?(values?|points?|scores?)")
_GEM_KEY = re.compile(r"(?i)(has_?)?gems?")
_PLACE_KEYS = (("row", "col"), ("row", "column"), ("y", "x"))
# A key or a value may name a bonus, as "2W" and "tripleLetter" do.
_BONUS = re.compile(r"(?i)(?:is)?[\W_]*(d|2|t|3)(?:ouble|riple)?[\W_]*(l|b|w|x)(?:etter|ord)?s?")
_NOTHING = ("", "none", "normal", "no", "false", "0", "-", ".")


def with_tiles_as_text(data: Any, warnings: list[str], depth: int) -> Any:
    """Each object such as {"letter": "C", "bonus": "2L"} in a list becomes the text C:2L."""
    if not depth or not isinstance(data, list | dict):
        return data
    if isinstance(data, dict):
        return {key: with_tiles_as_text(part, warnings, depth - 1) for key, part in data.items()}
    if not (len(data) > 1 and all(isinstance(each, dict) and _letter_of(each) for each in data)):
        return [with_tiles_as_text(part, warnings, depth - 1) for part in data]
    texts = [_tile_text(tile, warnings) for tile in data]
    for down, across in _PLACE_KEYS:
        if all(isinstance(tile.get(key), int) for tile in data for key in (down, across)):
            places = {(tile[down], tile[across]): text for tile, text in zip(data, texts, strict=True)}
            rows, columns = (sorted(set(each)) for each in zip(*places, strict=True))
            grid = [[places.get((row, column), HOLE) for column in columns] for row in rows]
            return grid if len(grid) > 1 else grid[0]
    return texts


def _tile_text(tile: dict[str, Any], warnings: list[str]) -> str:
    letter = _letter_of(tile)
    marks = [_mark(key, value, warnings) for key, value in tile.items() if value != letter]
    return _marked(letter, marks, has_values="=" in letter)


def with_markings(grid: Grid, beside: dict[str, Any], warnings: list[str]) -> Grid:
    """`beside` has the keys around the board. Each may list places, or have a second grid."""
    places = [(row, column) for row, tiles in enumerate(grid) for column in range(len(tiles))]
    marks: dict[tuple[int, int], list[str]] = {place: [] for place in places}
    for key, entries in beside.items():
        is_marking = any(each.fullmatch(str(key)) for each in (_BONUS_KEY, _BONUS, _VALUE_KEY, _GEM_KEY))
        if not (entries and is_marking):
            continue
        entries = entries.split() if isinstance(entries, str) else entries
        rows: list[Any] = entries if isinstance(entries, list) else []
        rows = [rows] if _starts_with_a_place(rows, places) else rows
        flat = [cell for row in rows for cell in (row if isinstance(row, list) else [row])]
        if rows and not _VALUE_KEY.fullmatch(key) and all(_starts_with_a_place(row, places) for row in rows):
            for row, column, *kind in rows:
                marks[row, column].append(_mark(key, kind[0] if kind else True, warnings))
        elif len(flat) == len(places):
            for place, cell in zip(places, flat, strict=True):
                marks[place].append(_mark(key, cell, warnings))
        elif isinstance(entries, list | dict):
            _leave_out(key, warnings)
    has_values = any("=" in tile for row in grid for tile in row)
    return [
        [_marked(tile, marks[row, column], has_values) for column, tile in enumerate(tiles)]
        for row, tiles in enumerate(grid)
    ]


def _marked(tile: str, marks: list[str], has_values: bool) -> str:
    """What the tiles say themselves comes first. Our own JSON says it all twice."""
    text, *own = tile.split(":")
    value = "" if has_values else next((mark for mark in marks if mark.startswith("=")), "")
    others = [mark[1:] for mark in marks if mark.startswith(":")]
    return ":".join([text + value, *dict.fromkeys([*own, *others])])


def _starts_with_a_place(entry: Any, places: list[tuple[int, int]]) -> bool:
    is_one = isinstance(entry, list) and (len(entry) == 2 or (len(entry) == 3 and isinstance(entry[2], str)))
    return is_one and tuple(entry[:2]) in places


def _letter_of(tile: dict[str, Any]) -> str:
    texts = (text for key, text in tile.items() if _LETTER_KEY.fullmatch(str(key)) and isinstance(text, str))
    return next((text for text in texts if is_tile(text)), "")


def _mark(key: str, value: Any, warnings: list[str]) -> str:
    """What an entry adds to a tile's notation, such as =5 or :DL. It may be nothing."""
    key, text = str(key), str(value).strip()
    if _VALUE_KEY.fullmatch(key) and text.isdigit():
        return f"={text}"
    if text.lower() in _NOTHING:
        return ""
    if _GEM_KEY.fullmatch(key):
        return ":GEM"
    if bonus := _BONUS.fullmatch(key) or _BONUS.fullmatch(text):
        return f":{'D' if bonus[1] in 'dD2' else 'T'}{'L' if bonus[2] in 'lLbB' else 'W'}"
    if _BONUS_KEY.fullmatch(key) and text != "1":
        _leave_out(key, warnings)
    return ""


def _leave_out(key: str, warnings: list[str]) -> None:
    if (sentence := f"{key!r} was not understood, and was left out; write a tile as E=5:DL") not in warnings:
        warnings.append(sentence)
