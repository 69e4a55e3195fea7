"""Reads a board as people type it: finds the lines that are rows, then splits each into tiles."""

import math
import re
import unicodedata
from collections import Counter
from collections.abc import Sequence

from solver.board import MOST_TILES, Board, Tile, too_many_tiles
from solver.errors import SolverError

# Every way to split a row into tiles, by the number of tiles. None stands for several ways.
Splits = dict[int, list[str] | None]

_BARS = "|│┃║"
_QUOTES = "\"'“”‘’`"
_RULE = re.compile(r"[-=_─-╿+*#~.':,|\s`\\/]*")
_DASHES = re.compile(r"[-=_─━═*#~]{2}|\+-\+")
_NO_CONTENT = re.compile(rf"[\s,;\[\]{_QUOTES}]*")
_SPREADSHEET_HINT = re.compile(r"sep=.", re.IGNORECASE)
_LONGEST_TEXT = 200 * MOST_TILES
_RUN_TILE = re.compile(r".(?:=[0-9]+)?(?::\w\w)?")
_EMPTY_CELL = re.compile(r"[,;] *[,;]|\t *\t")


def parse_board(text: str | Sequence[str]) -> Board:
    """Read a board from text, or from a list of rows. Raises `SolverError` naming the row."""
    text = text if isinstance(text, str) else "\n".join(text)
    if len(text) > _LONGEST_TEXT:
        raise too_many_tiles()
    text = re.sub("[\ufeff\u200b]", "", unicodedata.normalize("NFC", text))
    lines, framed = _row_lines(text)
    if not any(map(_words_in, lines)):
        raise SolverError("the board is empty")
    if len(lines) > MOST_TILES:
        raise too_many_tiles()
    rows = _split_into_rows(lines[0]) if len(lines) == 1 and not framed else _equal_rows(lines)
    return Board(tuple(_tiles(number, row) for number, row in enumerate(rows, 1)))


def _row_lines(text: str) -> tuple[list[str], bool]:
    """The lines that are rows, without titles, frames and blank lines, and whether they had a frame."""
    lines = [line for line in text.splitlines() if not _is_decoration(line)]
    filled = [line for line in lines if not _NO_CONTENT.fullmatch(line)]
    barred = [line.strip() for line in filled if line.strip()[0] in _BARS]
    if barred:
        # A row that lost its left bar still has the right one, or stands between two rows.
        inside = [index for index, line in enumerate(filled) if any(bar in line for bar in _BARS)]
        rows = filled[inside[0] : inside[-1] + 1]
        return [re.sub(rf"\s*[{_BARS}]\s*", "\t", row.strip().strip(_BARS).strip()) for row in rows], True
    while len(filled) > 1 and _is_title(filled[0], filled[1:]):
        filled.pop(0)
    return filled, False


def _words_in(line: str) -> list[str]:
    return re.findall(rf"[^\s,;\[\]{_QUOTES}{_BARS}]+", line)


def _is_decoration(line: str) -> bool:
    line = line.strip()
    is_rule = bool(_RULE.fullmatch(line) and _DASHES.search(line))
    return is_rule or line.startswith("#") or bool(_SPREADSHEET_HINT.fullmatch(line))


def _is_title(line: str, below: list[str]) -> bool:
    """A line is dropped only if it cannot be a mistyped row: that must get its error."""
    words, row = _words_in(line), _words_in(below[-1])
    short = sum(len(word) == 1 for word in words)
    if len(row) > 1:
        if (
            len(words) == len(row)
            and not _is_prose(words)
            and (all(map(_is_tile, words)) or short * 2 >= len(row))
        ):
            return False
        if len(words) == 1 and words[0].isalpha() and not _is_prose(words):
            widths = len(words[0]), len(words[0].lower().replace("qu", "q"))
            if len(row) in widths or (len(below) < len(row) and abs(widths[0] - len(row)) == 1):
                return False
        prose = _is_prose(words) or not all(map(_is_tile, words)) or len(words) == 1
        return prose and short * 2 <= len(words) and len(words[0]) > 1
    if len(words) > 1:
        return short * 2 <= len(words) and (_is_prose(words) or not all(map(_is_tile, words)))
    if words[:1] and words[0].endswith(":"):
        return True
    if not _is_prose(words) or any(_is_prose(_words_in(other)) for other in below[-1:]):
        return False
    width = len("".join(row))
    if len(below) == 1 or abs(len(words[0]) - width) > 1:
        return True
    if len(below) == width:
        raise SolverError(f"row 1 ({words[0]!r}) may be a title; remove it, or write it like the others")
    return False


def _is_prose(words: list[str]) -> bool:
    """Capitalised like a sentence, which tiles (Qu and Th apart) are not."""
    return any(re.fullmatch(r"[^\W\d_]{3,}\W?", word) and word.istitle() for word in words)


def _is_tile(word: str) -> bool:
    try:
        Tile.parse(word)
    except SolverError:
        return False
    return True


def _tiles(number: int, row: list[str]) -> tuple[Tile, ...]:
    try:
        return tuple(map(Tile.parse, row))
    except SolverError as error:
        raise SolverError(f"row {number}: {error}") from None


def _equal_rows(lines: list[str]) -> list[list[str]]:
    _refuse_empty_cells(lines)
    one_column = all(len(_words_in(line)) == 1 and line.rstrip().endswith(",") for line in lines)
    if one_column and not _are_runs(lines):
        return [_words_in(line) for line in lines]
    splits = [_splits(line) for line in lines]
    # The commonest width, and among equals the one that the first row has as it was typed.
    width = Counter(count for row in splits for count in row).most_common(1)[0][0]
    rows = []
    for number, row in enumerate(splits, 1):
        if width not in row:
            model = next(index for index, other in enumerate(splits, 1) if width in other)
            raise SolverError(f"row {number} has {next(iter(row))} tiles, but row {model} has {width}")
        rows.append(_only(row[width], f"row {number}"))
    return rows


def _are_runs(lines: list[str]) -> bool:
    """Rows with a comma after each, as in a list pasted from code, rather than one column."""
    lengths = {len(_words_in(line)[0]) for line in lines}
    return len(lines) > 2 and min(lengths) > 2 and all(_words_in(line)[0].isalpha() for line in lines)


def _refuse_empty_cells(lines: list[str]) -> None:
    bare = [re.sub(f"[{_QUOTES}]", "", line) for line in lines]
    margins = [len(re.findall("[,;]", re.split(r"[^\s,;]", line)[0])) for line in bare]
    for number, (line, margin) in enumerate(zip(bare, margins, strict=True), 1):
        if _EMPTY_CELL.search(line.strip(" \t,;")) or margin > min(margins):
            raise SolverError(f"row {number} has an empty cell; write . for a hole")


def _splits(line: str) -> Splits:
    words = _words_in(line)
    if len(words) > MOST_TILES or sum(map(len, words)) > 20 * MOST_TILES:
        raise too_many_tiles()
    if len(words) == 1:
        return _run_splits(words[0])
    # In a frame Qu fills its own space, and so touches the next tile.
    spaced = [part for word in words for part in re.split(r"(?<=Qu)(?=[^a-z=:/-])", word)]
    loose = [part for word in spaced for part in re.split(r"(?i)(?<=^qu)(?=\w$)", word)]
    return {len(spaced): spaced, len(loose): loose}


def _run_splits(run: str) -> Splits:
    letters = _RUN_TILE.findall(run)
    pairs = {i for i in range(len(letters) - 1) if (letters[i] + letters[i + 1][0]).lower() == "qu"}
    merged = [
        letter + letters[i + 1] if i in pairs else letter
        for i, letter in enumerate(letters)
        if i - 1 not in pairs
    ]
    if "Qu" in run and run.replace("Qu", "Q").isupper() and "QU" not in run:
        return {len(merged): merged}
    in_between = dict.fromkeys(range(len(merged) + 1, len(letters)))
    return {len(letters): letters, **in_between, len(merged): merged}


def _only(tiles: list[str] | None, where: str) -> list[str]:
    if tiles is None:
        raise SolverError(f"{where} has qu more than once, and only some can be one tile; add spaces")
    return tiles


def _split_into_rows(line: str) -> list[list[str]]:
    """Split a board that was given as one line."""
    ragged = None
    for separator in ("/", r"\]\s*,", ";", f"[{_BARS}]", ",", r"\s"):
        parts = [part for part in re.split(separator, line) if _words_in(part)]
        several = sum(min(_splits(part)) > 1 for part in parts)
        if len(parts) > 1 and several * 2 > len(parts):
            try:
                return _equal_rows(parts)
            except SolverError as error:
                ragged = ragged or error
    _refuse_empty_cells([line])
    splits = _splits(line)
    for count, tiles in splits.items():
        side = math.isqrt(count)
        # Either/or tiles look like a split into rows, but leave most tiles single letters.
        singles = sum(len(tile) == 1 for tile in tiles or ())
        if side * side == count and not (ragged and (len(_words_in(line)) == 1 or singles * 2 < count)):
            tiles = _only(tiles, "the line")
            return [tiles[start : start + side] for start in range(0, count, side)]
    if min(splits) > MOST_TILES:
        raise too_many_tiles()
    raise ragged or SolverError(
        f"{next(iter(splits))} tiles do not make a square; give one row an argument, or split rows with /"
    )
