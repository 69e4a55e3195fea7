"""Splits the lines of a board into tiles, and a lone line into rows."""

import itertools
import math
import re
from collections import Counter

from solver.board import HOLE, MOST_TILES, Tile, too_many_tiles
from solver.errors import SolverError

Grid = list[list[str]]
# Every way to split a row into tiles, by the number of tiles. None stands for several ways.
Splits = dict[int, list[str] | None]

HOLE_MARKS = ("#", "_")
BARS = "|│┃║"
_QUOTES = "\"'“”‘’`"
_RUN_TILE = re.compile(r".(?:=[0-9]+)?(?::(?i:gem|\w\w)){0,3}")
_EMPTY_CELL = re.compile(r"[,;] *[,;]|\t *\t")


def words_in(line: str) -> list[str]:
    return re.findall(rf"[^\s,;\[\]{_QUOTES}{BARS}]+", line)


def is_tile(word: str) -> bool:
    try:
        return word in HOLE_MARKS or bool(Tile.parse(word))
    except SolverError:
        return False


def may_be_row(line: str) -> bool:
    """Whether it is a run of tiles, or tiles that are mostly single letters."""
    words = words_in(line)
    if len(words) == 1:
        return all(map(is_tile, set(words[0]))) and not is_prose(words)
    long = sum(len(word) > 2 and word.isalpha() for word in words)
    return all(map(is_tile, words)) and long * 2 < len(words)


def is_prose(words: list[str]) -> bool:
    """Capitalised like a sentence, which tiles (Qu and Th apart) are not."""
    return any(re.fullmatch(r"[^\W\d_]{3,}\W?", word) and word.istitle() for word in words)


def row_widths(line: str) -> list[int]:
    """How many tiles the line may have."""
    return list(_splits(line))


def folded(tiles: list[str], width: int | None = None) -> Grid:
    """Into a square, if no width is given."""
    side = max(1, width or math.isqrt(len(tiles)))
    if not width and side**2 != len(tiles):
        raise _no_square(len(tiles))
    return [tiles[start : start + side] for start in range(0, len(tiles), side)]


def by_columns(lines: list[str]) -> Grid | None:
    """The board in which spaces are holes, if its letters stand in even columns and it has such a hole."""
    columns = sorted({at for line in lines for at, letter in enumerate(line) if letter != " "})
    if len(columns) * len(lines) > MOST_TILES or len({b - a for a, b in itertools.pairwise(columns)}) != 1:
        return None
    rows = ["".join(line[at : at + 1] for at in columns) for line in lines]
    # An editor takes the spaces off the end of a line. Otherwise a short line has lost a letter.
    is_whole = all(len(columns) - len(row) in (0, len(row) - len(row.lstrip())) for row in rows)
    grid = [list(row.ljust(len(columns)).replace(" ", HOLE)) for row in rows]
    has_holes = any(" " in row for row in rows) and any(" " not in row[1::2] for row in rows)
    return grid if is_whole and has_holes and all(is_tile(tile) for row in grid for tile in row) else None


def equal_rows(lines: list[str]) -> Grid:
    if len(lines) > MOST_TILES:
        raise too_many_tiles()
    _refuse_empty_cells(lines)
    one_column = all(len(words_in(line)) == 1 and line.rstrip().endswith(",") for line in lines)
    if one_column and not _are_runs(lines):
        return [words_in(line) for line in lines]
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
    lengths = {len(words_in(line)[0]) for line in lines}
    return len(lines) > 2 and min(lengths) > 2 and all(words_in(line)[0].isalpha() for line in lines)


def _refuse_empty_cells(lines: list[str]) -> None:
    bare = [re.sub(f"[{_QUOTES}]", "", line) for line in lines]
    margins = [len(re.findall("[,;]", re.split(r"[^\s,;]", line)[0])) for line in bare]
    narrowest = min(margins)
    for number, (line, margin) in enumerate(zip(bare, margins, strict=True), 1):
        if _EMPTY_CELL.search(line.strip(" \t,;")) or margin > narrowest:
            raise SolverError(f"row {number} has an empty cell; write . for a hole")


def _splits(line: str) -> Splits:
    words = words_in(line)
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


def split_into_rows(line: str) -> Grid:
    """Split a board that was given as one line."""
    ragged = None
    for separator in ("/", r"\]\s*,", ";", f"[{BARS}]", ",", r"\s"):
        parts = [part for part in re.split(separator, line) if words_in(part)]
        several = sum(min(_splits(part)) > 1 for part in parts)
        if len(parts) > 1 and several * 2 > len(parts):
            try:
                return equal_rows(parts)
            except SolverError as error:
                ragged = ragged or error
    _refuse_empty_cells([line])
    splits = _splits(line)
    for count, tiles in splits.items():
        side = math.isqrt(count)
        # Either/or tiles look like a split into rows, but leave most tiles single letters.
        singles = sum(len(tile) == 1 for tile in tiles or ())
        if side * side == count and not (ragged and (len(words_in(line)) == 1 or singles * 2 < count)):
            return folded(_only(tiles, "the line"))
    if min(splits) > MOST_TILES:
        raise too_many_tiles()
    raise ragged or _no_square(next(iter(splits)))


def _no_square(count: int) -> SolverError:
    nearest = max(2, round(count**0.5)) ** 2
    advice = f"look for {abs(count - nearest)} {'missing' if count < nearest else 'too many'}"
    return SolverError(
        f"{count} tiles do not make a square, as {nearest} would; {advice}, or split the rows with /"
    )
