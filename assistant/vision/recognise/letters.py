"""Turns the tile network's scores into guesses at each tile's letters."""

import unicodedata
from dataclasses import dataclass

import numpy as np

from assistant.vision.images import Floats
from assistant.vision.reading import Guess
from assistant.vision.recognise.alphabet import ACCENTS, SEVERAL, SHAPES
from assistant.vision.recognise.ctc import spellings
from assistant.vision.recognise.network import TileScores
from solver.board import capitals

_SEVERAL, _BAR, _I, _L = map(SHAPES.index, (SEVERAL, "l", "I", "L"))
_FOREIGN = [index for index, shape in enumerate(SHAPES) if not shape.isascii()]
# A less likely letter than this is not offered as an alternative.
_WORTH_NAMING = 0.01
# One tile with an accent at least this likely shows that the board's language has accents.
_CLEAR_ACCENT = 0.6
# On a board with no clear accent, an accent is this much less likely than in training.
_RARER = 0.15


@dataclass(frozen=True)
class BoardPriors:
    """What is decided once for a whole board: its case, and whether it has accents."""

    lowercase: bool
    accents: bool

    @classmethod
    def of(cls, tiles: list[TileScores]) -> "BoardPriors":
        # Letters shaped alike in both cases vote both ways, and cancel out.
        lowercase = sum(tile.single * (tile.lowercase - 0.5) for tile in tiles) > 0
        foreign = [max(tile.single * (1 - tile.accent[0]), tile.shape[_FOREIGN].sum()) for tile in tiles]
        return cls(lowercase, max(foreign, default=0) > _CLEAR_ACCENT)


def guess_letters(scores: TileScores, priors: BoardPriors) -> Guess:
    if scores.lettered < 0.5:
        return Guess()
    shape = scores.letter_shapes
    accent = scores.accent.copy()
    if not priors.accents:
        accent[1:] *= _RARER
        shape[_FOREIGN] *= _RARER
        shape /= 1 - (1 - _RARER) * scores.shape[_FOREIGN].sum()
    if priors.lowercase:
        # Among lower-case letters, an upright bar with no dot is an l.
        dotted = scores.shape[_I] * min(
            1, max(0, scores.lowercase - scores.shape[_BAR]) / (scores.shape[_I] + 1e-6)
        )
        shape[_L] += shape[_I] - dotted
        shape[_I] = dotted

    options: dict[str, float] = {}
    for index in np.flatnonzero(shape > _WORTH_NAMING):
        variants = _spelled(scores.columns) if index == _SEVERAL else _accented(SHAPES[index], accent)
        for text, share in variants:
            options[text] = options.get(text, 0) + float(shape[index]) * share
    ranked = sorted(options.items(), key=lambda option: -option[1])
    return Guess(tuple(option for option in ranked[:4] if option[1] > _WORTH_NAMING))


def _spelled(views: Floats) -> list[tuple[str, float]]:
    return [(text, share / len(views)) for columns in views for text, share in spellings(columns)]


def _accented(letter: str, accent: Floats) -> list[tuple[str, float]]:
    marks = [
        (mark, float(p))
        for (mark, bases), p in zip(ACCENTS.items(), accent, strict=True)
        if mark and letter in set(bases)
    ]
    total = float(accent[0]) + sum(p for _, p in marks) + 1e-6
    return [
        (capitals(unicodedata.normalize("NFC", letter + mark)), p / total)
        for mark, p in [("", float(accent[0])), *marks]
    ]
