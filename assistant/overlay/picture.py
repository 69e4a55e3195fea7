"""The overlay's picture: one word's path over the board, and a panel beside it."""

import textwrap
from collections.abc import Mapping
from typing import NamedTuple

from PIL import Image, ImageDraw

from assistant.geometry import Rect, enclosing
from assistant.live.hint_presenter import Hint
from assistant.live.round import BLOCKED
from assistant.overlay.drawing import PATH_COLOURS, START, draw_disc, draw_word, font, word_label
from assistant.overlay.placement import PanelPlacer
from assistant.pipeline import wording
from assistant.pipeline.hints import hint as clues
from assistant.pipeline.hints import spaced
from assistant.pipeline.solve import Solution
from solver import Word
from solver.board import counted_from_1

DOUBT = "#ffb300"
_PANEL, _SOFT = "#1c2333", "#b4c3de"
_MARGIN = 8
_WORDS_BESIDE_THE_BOARD = 6
# The panel is at least this many times as wide as its type is high, so that it keeps one size.
_LEAST_WIDTH = 10
# A note of more letters than this is wrapped, so that it does not widen the panel.
_LONGEST_NOTE = 28


class _Line(NamedTuple):
    text: str
    colour: str = "white"
    scale: float = 1


def overlay_picture(hint: Hint, placer: PanelPlacer) -> tuple[Image.Image, Rect]:
    """An image that is clear wherever nothing is drawn, and its place on the desktop."""
    board, cell = hint.reading.screen_bounds, hint.reading.screen_cell((0, 0))
    pitch = min(cell.width, cell.height)
    size = min(30, max(15, pitch // 7))
    lines = [*_word_lines(hint), *_footer(hint, hint.round.solution.session.settings.keys)]
    widths = [font(round(size * line.scale)).getlength(line.text) for line in lines]
    heights = [round(size * line.scale * 1.45) for line in lines]
    width = round(max(*widths, _LEAST_WIDTH * size)) + 2 * _MARGIN
    panel = placer.place(hint.monitor, board, width, sum(heights) + 2 * _MARGIN)

    area = enclosing([board, panel] if panel else [board])
    picture = Image.new("RGBA", (area.width, area.height))
    draw = ImageDraw.Draw(picture)
    _draw_on_the_board(draw, hint, area, pitch)
    if panel:
        left, top = panel.left - area.left, panel.top - area.top
        draw.rounded_rectangle((left, top, left + panel.width, top + panel.height), _MARGIN, _PANEL, _SOFT)
        for index, line in enumerate(lines):
            corner = left + _MARGIN, top + _MARGIN + sum(heights[:index])
            draw.text(corner, line.text, line.colour, font(round(size * line.scale)))
    return picture, area


def _draw_on_the_board(draw: ImageDraw.ImageDraw, hint: Hint, area: Rect, pitch: int) -> None:
    """Nothing may cover a letter, or the quick check of the board would fail."""
    kind, words = hint.round.solution.session.hint, hint.words[hint.index :]
    cells = {
        at: hint.reading.screen_cell(at).moved(-area.left, -area.top) for at, _ in hint.reading.board.items()
    }
    for position in hint.reading.doubtful:
        box = cells[position].grown(-1)
        draw.rectangle((box.left, box.top, box.right, box.bottom), outline=DOUBT, width=max(2, pitch // 20))
        draw_disc(
            draw, (box.right - 0.16 * pitch, box.bottom - 0.16 * pitch), 0.14 * pitch, "?", DOUBT, "black"
        )
    if kind == "tiles":
        counts = clues(kind, hint.words)
        for (row, column), cell in cells.items():
            if count := counts.get(f"{row},{column}"):
                corner = cell.left + 0.17 * pitch, cell.top + 0.17 * pitch
                draw_disc(draw, corner, 0.15 * pitch, str(count), _PANEL)
    elif words and kind in (None, "word"):
        draw_word(draw, words[0], lambda position: cells[position].centre, pitch, PATH_COLOURS[0])


def _word_lines(hint: Hint) -> list[_Line]:
    kind, words = hint.round.solution.session.hint, hint.words[hint.index :][:_WORDS_BESIDE_THE_BOARD]
    if not words:
        return [_Line("No more words")]
    if kind == "lengths":
        return [_Line(f"{length} letters: {count}") for length, count in clues(kind, hint.words).items()]
    if kind == "tiles":
        return [_Line("Words that start"), _Line("on each tile")]
    texts = [_text(hint.round.solution, word, kind) for word in words[: 1 if kind == "word" else None]]
    return [_Line(texts[0], START), *map(_Line, texts[1:])]


def _text(solution: Solution, word: Word, kind: str | None) -> str:
    if kind == "letters":
        return spaced(next(iter(clues(kind, [word]))))
    return f"{word_label(word)}{'  *' * word.common}  {wording.gems(solution, word)}".rstrip()


def _footer(hint: Hint, keys: Mapping[str, str]) -> list[_Line]:
    def offers(**actions: str | None) -> str:
        return "  ".join(
            f"{keys[name].upper()} {text}" for name, text in actions.items() if text and name in keys
        )

    doubtful, has_words = hint.reading.doubtful, bool(hint.words) and not hint.round.solution.session.hint
    assumed = wording.assumed_game(hint.round.solution)
    warnings = [
        f"Tile {counted_from_1(doubtful[0])} is in doubt: {offers(correct='corrects')}" if doubtful else "",
        "The board may be cut off" if hint.reading.may_be_cut_off else "",
    ]
    notes = [
        *textwrap.wrap(assumed[:1].upper() + assumed[1:], _LONGEST_NOTE),
        hint.place + "   * common" * has_words,
        offers(previous="back", next="skip", hide="hide"),
        offers(refused=hint.refusable and f"if {hint.refusable} is refused"),
        *(f"Blocked {word}" for word, mark in list(hint.round.marks.items())[-1:] if mark == BLOCKED),
    ]
    return [
        *(_Line(text, DOUBT, 0.72) for text in warnings if text),
        *(_Line(text, _SOFT, 0.72) for text in notes),
    ]
