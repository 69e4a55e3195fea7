"""Finds the lines of a text that are a board's rows, among titles, frames, sizes and comments."""

import re
from collections import Counter
from string import ascii_uppercase
from typing import NamedTuple

from solver.board import HOLE, MOST_TILES, WILD, too_many_tiles
from solver.errors import SolverError
from solver.notation.rows import (
    BARS,
    Grid,
    by_columns,
    equal_rows,
    folded,
    is_prose,
    is_tile,
    may_be_row,
    row_widths,
    split_into_rows,
    words_in,
)
from solver.words.dictionary import Dictionary

_RULE = re.compile(r"[-=_─-╿+*#~.':,|\s`\\/]*")
_DASHES = re.compile(r"[-=_─━═*#~]{2}|\+-\+|\|[ :]*-[ :]*\|")
_SPREADSHEET_HINT = re.compile(r"sep=.", re.IGNORECASE)
_NUMBERS = re.compile(rf"[\s,;x×{BARS}\"]*+(?:[0-9]{{1,4}}(?![0-9])[\s,;x×{BARS}\"]*+)+", re.IGNORECASE)
# A bullet, or a row's number.
_ROW_LABEL = re.compile(rf"\s*(?:[-•]\s|[{BARS}]?\s*\"?[0-9]{{1,2}}\"?[.:)]?(?:\s*[,;]|\s|(?=[{BARS}])))")
_ASSIGNMENT = re.compile(r"^[\w\s$]++=\s*(?=[\"'])")
_REMARK = re.compile(r"(?<=\S)\s++(?://|#\s*[^\W\d_]{3}).*")
# The smallest board that is told from what stands around it by being square.
_SMALLEST_SQUARE = 3
# This leaves room for labels, rules and comments around the largest board.
_MOST_WORDS = 3 * MOST_TILES


class Line(NamedTuple):
    """A line of the text, with its number from 1."""

    number: int
    text: str


def grid_in_text(text: str, warnings: list[str], may_have_title: bool) -> Grid:
    if len(words_in(text)) > _MOST_WORDS:
        raise too_many_tiles()
    whole = [
        Line(number, _REMARK.sub("", line))
        for number, line in enumerate(_ASSIGNMENT.sub("", text).splitlines(), 1)
    ]
    lines = _without_decoration(
        [line for line in whole if words_in(line.text) and "```" not in line.text[:3]], warnings
    )
    if len(lines) > MOST_TILES + 2:
        raise too_many_tiles()
    outside: list[Line] = []
    if is_framed := any(line.text.strip()[0] in BARS for line in lines) or _has_table_rule(whole):
        barred = [index for index, line in enumerate(lines) if any(bar in line.text for bar in BARS)]
        start, end = (barred[0], barred[-1] + 1) if barred else (0, 0)
        lines, outside = lines[start:end], lines[:start] + lines[end:]
    heading, lines = _heading_and_rows(lines, is_framed)
    lines = _first_board(_without_labels(lines), warnings)
    if not lines:
        raise SolverError("the board is empty")
    size = [int(number) for line in heading if _is_size(line) for number in re.findall("[0-9]+", line.text)]
    grid = _cells(lines, whole, warnings) if is_framed else _tiles(lines, size, warnings)
    if doubt := _doubt_about_other_lines(heading + outside, size, grid):
        warnings.append(doubt)
    elif may_have_title and not (warnings or size) and (odd := _odd_row(lines, grid)):
        warnings.append(f"line {odd.number} was read as a row of the board; remove it if it is none")
    elif may_have_title and not size and _may_be_several(lines, grid):
        warnings.append(f"the lines from {lines[0].number} on were read as one board; they may be several")
    if len(grid) > 1 and all(line.text.lstrip().startswith("* ") for line in lines):
        warnings.append(f"the * that starts line {lines[0].number} and each after it was read as a wild tile")
    return grid


def _without_decoration(lines: list[Line], warnings: list[str]) -> list[Line]:
    """A row with holes can look like a comment or a rule. They stay unless the board is whole without."""
    plain = [line for line in lines if not _is_decoration(line.text)]
    unclear = [line for line in lines if _is_decoration(line.text) and may_be_row(line.text)]
    rows = [line for line in plain if may_be_row(line.text)]
    widths = Counter(width for line in rows or unclear for width in row_widths(line.text))
    width = widths.most_common(1)[0][0] if widths else 0
    unclear = [line for line in unclear if width in row_widths(line.text) and width > 1]
    lettered = [line for line in unclear if any(letter.isalpha() or letter == WILD for letter in line.text)]
    height = sum(width in row_widths(line.text) for line in rows)
    between = [
        line for line in unclear if rows and rows[0] < line < rows[-1] and set(line.text) <= set("#_ ")
    ]
    is_ruled = len(between) == height - 1 > 1
    kept = unclear if height + len(unclear) == width else sorted({*lettered, *between * (not is_ruled)})
    if lettered and height == width:
        warnings.append(f"line {lettered[0].number} was taken for a comment or a rule, and not for a row")
        kept = []
    elif kept and height + len(kept) != width:
        warnings.append(f"line {kept[0].number} was read as a row, and not as a comment or a rule")
    return sorted([*plain, *kept])


def _is_decoration(line: str) -> bool:
    line = line.strip()
    is_rule = bool(_RULE.fullmatch(line) and _DASHES.search(line))
    return is_rule or line.startswith("#") or bool(_SPREADSHEET_HINT.fullmatch(line))


def _has_table_rule(lines: list[Line]) -> bool:
    """A Markdown table needs no bars at its sides."""
    return any(re.fullmatch(r"[ :]*-++[ :]*(?:\|[ :]*-++[ :]*)+", line.text) for line in lines)


def _heading_and_rows(lines: list[Line], is_framed: bool) -> tuple[list[Line], list[Line]]:
    for index, line in enumerate(lines[:-1]):
        below = [other.text for other in lines[index + 1 :]]
        if not (_NUMBERS.fullmatch(line.text) or (not is_framed and _is_title(line.text, below))):
            return lines[:index], lines[index:]
    return lines[:-1], lines[-1:]


def _doubt_about_other_lines(others: list[Line], size: list[int], grid: Grid) -> str | None:
    height, width = len(grid), len(grid[0])
    for line in others:
        if _is_size(line):
            if sorted(size * 2 if len(size) == 1 else size) != sorted((height, width)):
                return f"line {line.number} was taken for a size, but the board is {height}x{width}"
        elif _NUMBERS.fullmatch(line.text):
            if len(re.findall("[0-9]+", line.text)) != width:
                return f"line {line.number} was taken for the columns' numbers, but the board has {width}"
        elif (height + 1 == width and all(map(is_tile, words_in(line.text)))) or (
            height != width and may_be_row(line.text) and width in row_widths(line.text)
        ):
            return f"line {line.number} was not read as a row, which leaves a board of {height}x{width}"
    return None


def _is_size(line: Line) -> bool:
    """More numbers than two are the columns' own."""
    return bool(_NUMBERS.fullmatch(line.text)) and len(re.findall("[0-9]+", line.text)) <= 2


def _without_labels(lines: list[Line]) -> list[Line]:
    """A first line with no label, over rows that each have one, names the columns."""
    for rows in (lines, lines[1:]):
        is_labelled = len(rows) > 1 and all(_ROW_LABEL.match(line.text) for line in rows)
        if is_labelled and (rows is lines or re.search("[0-9]", rows[0].text)):
            return [Line(line.number, _ROW_LABEL.sub("", line.text, 1)) for line in rows]
    return lines


def _first_board(lines: list[Line], warnings: list[str]) -> list[Line]:
    """A break after a full square of rows ends the board. Breaks between all rows mean nothing."""
    end = next((index for index, line in enumerate(lines) if line.number != lines[0].number + index), 0)
    if end >= _SMALLEST_SQUARE and all(end in row_widths(line.text) for line in lines[:end]):
        warnings.append(
            f"the board seems to end before line {lines[end].number}; that line and the rest were left out"
        )
        return lines[:end]
    if end > 1 and len(lines) not in row_widths(lines[0].text) and max(row_widths(lines[0].text)) > 1:
        warnings.append(f"line {lines[end].number} follows a break, but was read as a row of the same board")
    return lines


def _tiles(lines: list[Line], size: list[int], warnings: list[str]) -> Grid:
    texts, first = [line.text for line in lines], lines[0].number
    singles = [text.strip(" \t\"'") for text in texts]
    is_a_tile_a_line = len(lines) > 1 and all(len(text) == 1 or text.upper() == "QU" for text in singles)
    if len(size) == 2 and size[0] != size[1] and (is_a_tile_a_line or len(lines) == 1):
        tiles = singles if is_a_tile_a_line else equal_rows(texts)[0]
        if size[0] * size[1] == len(tiles):
            if 1 not in size:
                warnings.append(f"the tiles from line {first} were folded into {size[0]} rows of {size[1]}")
            return folded(tiles, size[1])
    if is_a_tile_a_line and (size or len(lines) >= _SMALLEST_SQUARE**2):
        is_square = (len(lines) ** 0.5).is_integer()
        if not (size and is_square):
            shape = "a square" if is_square else "one column"
            warnings.append(f"from line {first} on, each line is one tile, so they were read as {shape}")
        return folded(singles, None if is_square else 1)
    if len(lines) == 1:
        return split_into_rows(texts[0])
    spaced = by_columns(texts)
    try:
        grid = equal_rows(texts)
    except SolverError:
        if not spaced:
            raise
        grid = spaced
    if spaced:
        number = next(line.number for line, row in zip(lines, spaced, strict=True) if HOLE in row)
        were = "were" if grid is spaced else "were not"
        warnings.append(f"the spaces in line {number} {were} read as holes; write . for a hole")
    return grid


def _cells(lines: list[Line], whole: list[Line], warnings: list[str]) -> Grid:
    """Of a frame or a table. A row that lost its left bar still has the right one, or stands between two."""
    rows = []
    for line in lines:
        cells = re.split(f"[{BARS}]+", re.sub(rf"^\s*[{BARS}]+|[{BARS}]+\s*$", "", line.text))
        rows.append("\t".join(cell.strip() or HOLE for cell in cells))
    is_ruled = [any(_DASHES.search(each.text) for each in whole[line.number :][:1]) for line in lines[:2]]
    if is_ruled == [True, False] and len(lines) > 2:
        body = equal_rows(rows[1:])
        if len(body) == len(body[0]) or not may_be_row(rows[0]) or _names_columns(equal_rows(rows)):
            if all(map(is_tile, words_in(rows[0]))):
                warnings.append(
                    f"line {lines[0].number} was taken for the table's heading, and not for a row"
                )
            return body
    return equal_rows(rows)


def _odd_row(lines: list[Line], grid: Grid) -> Line | None:
    """On a board that is higher than wide: a row that is written unlike most, or looks like a heading."""
    if not len(lines) == len(grid) > len(grid[0]) >= _SMALLEST_SQUARE:
        return None
    styles = [(line.text.islower(), len(words_in(line.text)) > 1) for line in lines]
    usual = Counter(styles).most_common(1)[0][0]
    if odd := [line for line, style in zip(lines, styles, strict=True) if style != usual]:
        return odd[0]
    ends = (0, -1) if len(grid) == len(grid[0]) + 1 else ()
    words = [lines[end] for end in ends if "".join(grid[end]) in Dictionary.english("common")]
    return lines[0] if _names_columns(grid) else next(iter(words), None)


def _names_columns(grid: Grid) -> bool:
    """Whether the first row is A, B, C and so on, and the second does not go on with that."""
    first, second = ("".join(row).upper() for row in grid[:2])
    return ascii_uppercase.startswith(first) and not ascii_uppercase.startswith(first + second)


def _may_be_several(lines: list[Line], grid: Grid) -> bool:
    """Whether each line may be a board of its own, or the rows of two that stand side by side."""
    height, width = len(grid), len(grid[0])
    has_gap = all(re.search(r"\w \w\s{3,}\w \w", line.text) for line in lines)
    return height == len(lines) > 1 and (has_gap or (width in (16, 25, 36) and height * 2 < width))


def _is_title(line: str, below: list[str]) -> bool:
    """A line is dropped only if it cannot be a mistyped row: that must get its error."""
    words, row = words_in(line), words_in(below[-1])
    short = sum(len(word) == 1 for word in words)
    are_tiles = all(map(is_tile, words))
    if len(row) > 1:
        if len(words) == len(row) and not is_prose(words) and (are_tiles or short * 2 >= len(row)):
            return False
        if len(words) == 1 and words[0].isalpha() and not is_prose(words):
            widths = len(words[0]), len(words[0].lower().replace("qu", "q"))
            if len(row) in widths or (len(below) < len(row) and abs(widths[0] - len(row)) == 1):
                return False
        prose = is_prose(words) or not are_tiles or len(words) == 1
        return prose and short * 2 <= len(words) and len(words[0]) > 1
    if len(words) > 1:
        return short * 2 <= len(words) and (is_prose(words) or not are_tiles)
    if words[:1] and words[0].endswith(":"):
        return True
    if not is_prose(words) or is_prose(row):
        return False
    width = len("".join(row))
    if len(below) == 1 or abs(len(words[0]) - width) > 1:
        return True
    if len(below) == width:
        raise SolverError(f"row 1 ({words[0]!r}) may be a title; remove it, or write it like the others")
    return False
