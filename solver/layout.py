"""Finds the lines that are rows, in text with frames, titles and blank lines."""

import re

from solver.board import Tile
from solver.errors import SolverError

BARS = "|│┃║"
QUOTES = "\"'“”‘’`"
_RULE = re.compile(r"[-=_─-╿+*#~.':,|\s`\\/]*")
_DASHES = re.compile(r"[-=_─━═*#~]{2}|\+-\+")
_NO_CONTENT = re.compile(rf"[\s,;\[\]{QUOTES}]*")
_SPREADSHEET_HINT = re.compile(r"sep=.", re.IGNORECASE)


def row_lines(text: str) -> tuple[list[str], bool]:
    """The rows' lines, and whether they stood in a frame."""
    lines = [line for line in text.splitlines() if not _is_aside(line)]
    filled = [line for line in lines if not _NO_CONTENT.fullmatch(line)]
    barred = [line.strip() for line in filled if line.strip()[0] in BARS]
    if barred:
        # A row that lost its left bar still has the right one, or stands between two rows.
        inside = [index for index, line in enumerate(filled) if any(bar in line for bar in BARS)]
        rows = filled[inside[0] : inside[-1] + 1]
        return [re.sub(rf"\s*[{BARS}]\s*", "\t", row.strip().strip(BARS).strip()) for row in rows], True
    while len(filled) > 1 and _is_title(filled[0], filled[1:]):
        filled.pop(0)
    return filled, False


def words_in(line: str) -> list[str]:
    return re.findall(rf"[^\s,;\[\]{QUOTES}{BARS}]+", line)


def _is_aside(line: str) -> bool:
    line = line.strip()
    is_rule = bool(_RULE.fullmatch(line) and _DASHES.search(line))
    return is_rule or line.startswith("#") or bool(_SPREADSHEET_HINT.fullmatch(line))


def _is_title(line: str, below: list[str]) -> bool:
    """A line is dropped only if it cannot be a mistyped row: that must get its error."""
    words, row = words_in(line), words_in(below[-1])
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
    if not _is_prose(words) or any(_is_prose(words_in(other)) for other in below[-1:]):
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
