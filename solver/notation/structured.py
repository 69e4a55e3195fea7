"""Finds a board in JSON, in a saved game such as Tanglet's, or in a list from a program."""

import ast
import json
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import Any, NamedTuple
from warnings import catch_warnings

from solver.board import HOLE
from solver.errors import SolverError
from solver.notation.markings import with_markings, with_tiles_as_text
from solver.notation.rows import Grid, by_columns, equal_rows, folded, may_be_row, split_into_rows

_STRING = r""""[^"\n]*+"|'[^'\n]*+'"""
_COMMENT = re.compile(rf"({_STRING})|(?:#|//).*|\b\w++!(?=\[)")  # The last is Rust's vec!.
_TOKEN = re.compile(rf"{_STRING}|([\[{{(])|([\]}})])")
_LIST_START = re.compile(r"""[\[{(](?=(?:\s*+[\[{(]){0,3}\s*+(?:["']|null|None))""")
_NO_COMMA = re.compile(rf"""({_STRING})([\s;]*+(?=["']))?""")  # Python would join two such rows.
_NEXT_LIST = re.compile(r"[\s,]*+[\[{(]")
_LAST_NAME = re.compile(r"(\w++)(?:: [\w\[\]]++)?[\"']?\s*+[=:](?!.*=)")
_BRACKETS = str.maketrans("{}()", "[][]")
_NOT_DATA = (ValueError, SyntaxError, TypeError, RecursionError, MemoryError)
_BOARD_NAME = re.compile(r"(?i).*(?:board|grid|puzzle|rows|tile|letter|matrix|cell|input)s?")
_WORDS_NAME = re.compile(r"(?i).*(?:word|answer|solution|expected|dictionary).*")
_WIDTH_NAMES = ("width", "cols", "columns")
# A board lies no deeper than this in any real file, and among no more lists than this in a program.
_DEEPEST, _MOST_LISTS = 6, 50


class _Found(NamedTuple):
    """Data that may be a board, with its key and any width that stands beside it."""

    name: str
    rows: list[Any]
    width: int | None = None
    beside: dict[str, Any] | None = None  # the keys of the objects that hold it

    @property
    def likelihood(self) -> tuple[bool, bool, bool]:
        """Our own JSON has a board twice, and only its `board` has the bonuses."""
        return bool(_BOARD_NAME.fullmatch(self.name)), len(self.rows) > 1, self.name == "board"


def grid_in_data(text: str, warnings: list[str]) -> Grid | None:
    """None if the text is neither."""
    try:
        data = json.loads(text)
    except _NOT_DATA:
        data = _entries_in_section(text) or _lists_in_source(text) or None
    if not isinstance(data, list | dict):
        return None
    data = with_tiles_as_text(data, warnings, _DEEPEST)
    found = [each for each in _boards(data, "", None, _DEEPEST) if not _WORDS_NAME.fullmatch(each.name)]
    if not found:
        raise SolverError("the data has no board: no list of rows, or of letters")
    best = max(found, key=lambda each: each.likelihood)
    if (rivals := sum(each.likelihood == best.likelihood for each in found)) > 1:
        warnings.append(f"the data has {rivals} boards, and the first was read")
    return with_markings(_grid(best), best.beside or {}, warnings)


def _entries_in_section(text: str) -> dict[str, str]:
    """The KEY=VALUE lines of a text that starts with a [Section]."""
    entries = re.findall(r"(?m)^(\w+) *= *(.*)$", text) if re.match(r"\s*\[\w+\]\s*\n", text) else []
    return {key: value.strip() for key, value in entries if _BOARD_NAME.fullmatch(key)}


def _lists_in_source(text: str) -> list[dict[str, Any]]:
    """Each list of texts under its name. There are none if the text around them has rows of its own."""
    code, lists, around, done = _COMMENT.sub(r"\1", text), list[dict[str, Any]](), "", 0
    for match in islice(_LIST_START.finditer(code), _MOST_LISTS):
        if (start := match.start()) >= done and (parsed := _literal(code, start)):
            names = _LAST_NAME.findall(code[done:start][-200:])
            lists.append({names[-1] if names else "": parsed[0]})
            around, done = f"{around}{code[done:start]};\n;", parsed[1]
    other_lines = (around + code[done:]).splitlines()
    rows = [line for line in other_lines if re.search(r"\w\W*\w", line) and may_be_row(line)]
    return [] if len(rows) > 1 or any(re.search("[\"']", row) for row in rows) else lists


def _literal(code: str, start: int) -> tuple[Any, int] | None:
    """The list that starts here, and its end. Several in a row are the rows of one."""
    depth = 0
    for token in _TOKEN.finditer(code, start):
        depth += bool(token[1]) - bool(token[2])
        if not depth and not _NEXT_LIST.match(code, token.end()):
            source = re.sub(r"\](?=\s*\[)", "],", code[start : token.end()].translate(_BRACKETS))
            source = _NO_COMMA.sub(lambda match: match[1] + "," * (match[2] is not None), source)
            with suppress(*_NOT_DATA), catch_warnings(action="ignore"):
                data = ast.literal_eval(re.sub(r"\b(?:null|nil)\b", "None", f"[{source}]"))
                return data[0] if len(data) == 1 else data, token.end()
            break
    return None


def _boards(data: Any, name: str, width: int | None, depth: int) -> Iterator[_Found]:
    if isinstance(data, dict) and all(re.fullmatch(r"(?i)row\W?\d+", key) for key in data):
        data = list(data.values())
    if isinstance(data, str) and len(data.strip()) > 2 and _BOARD_NAME.fullmatch(name):
        yield _Found(name, data.strip("\n").splitlines(), width)
    elif _is_row(data) and any(isinstance(each, str) for each in data):
        yield _Found(name, data, width)
    elif isinstance(data, list) and any(data) and all(map(_is_row, data)) and not _are_whole_rows(data):
        yield _Found(name, data)
    elif depth and isinstance(data, dict):
        width = next((data[key] for key in _WIDTH_NAMES if isinstance(data.get(key), int)), None)
        for key, part in data.items():
            for each in _boards(part, key, width, depth - 1):
                yield each._replace(beside=data | (each.beside or {}))
    elif depth and isinstance(data, list):
        for part in data:
            yield from _boards(part, name, width, depth - 1)


def _is_row(data: Any) -> bool:
    return isinstance(data, list) and not any(isinstance(each, list | dict) for each in data)


def _are_whole_rows(lists: list[list[Any]]) -> bool:
    """Then each list is a board."""
    cells = [_cell(each) for row in lists for each in row]
    return len(cells) > len(lists) and all(
        sum(map(str.isalpha, re.split("[=:]", cell)[0])) > 2 for cell in cells
    )


def _grid(found: _Found) -> Grid:
    if isinstance(found.rows[0], list):
        grid = [list(map(_cell, row)) for row in found.rows]
        is_wrapped = all(len(row) == 1 and len(row[0]) > 2 for row in grid)
        return equal_rows([row[0] for row in grid]) if is_wrapped else grid
    cells = list(map(_cell, found.rows))
    lengths = [len(re.sub(r"=[0-9]+|:(GEM|\w\w)", "", cell)) for cell in cells]
    if min(lengths) == 1 and sum(length <= 2 for length in lengths) * 2 > len(cells):
        return folded(cells, found.width)
    if len(cells) == 1:
        return folded(equal_rows(cells)[0], found.width) if found.width else split_into_rows(cells[0])
    return by_columns([str(each or "") for each in found.rows]) or equal_rows(cells)


def _cell(value: Any) -> str:
    return HOLE if value is None else str(value).strip() or HOLE
