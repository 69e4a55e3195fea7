"""Turns the tile network's scores into guesses at each tile's letters."""

import unicodedata
from collections import defaultdict
from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray

from assistant.vision.images import Floats
from assistant.vision.reading import Guess
from assistant.vision.recognise.alphabet import ACCENTS, SCRIPTS, SECOND_SHAPES, SEVERAL, SHAPES
from assistant.vision.recognise.ctc import spellings
from assistant.vision.recognise.network import TileScores
from solver.board import capitals
from solver.words.language import Language

_BAR, _DOTLESS, _I, _L, _Y, _CYRILLIC_U = map(SHAPES.index, "lıILYУ")
_SPECIAL = [SHAPES.index(letter) for letter in SCRIPTS["Latin"] if not letter.isascii()]
# A less likely letter than this is not offered as an alternative.
_WORTH_NAMING = 0.01
# Two tiles with an accent at least this likely show that the board has accents. One may be an arrow's tip.
_CLEAR_ACCENT = 0.6
# Each other tile with an accent adds to that accent's weight, up to so many.
_MOST_WITNESSES = 2
# On a board without them, an accent that the language lacks is this much less likely than in training.
_RARER = 0.15
# So are a letter of another script, and a turned letter among upright ones, by these factors.
_OTHER_SCRIPT, _TURNED = 0.05, 0.03
# A board is in another script than the language's if that explains so many more of its tiles.
_HEAD_START = 0.9


@dataclass(frozen=True)
class BoardPriors:
    """What is decided once for a whole board: its script, its case, and its accents."""

    language: Language
    script: str
    lowercase: bool
    accents: bool
    marks: Floats  # for each accent, about how many tiles have it

    @classmethod
    def of(cls, tiles: list[TileScores], language: Language) -> "BoardPriors":
        shapes = np.sum([tile.letter_shapes * tile.turn[0] for tile in tiles], axis=0)
        script = max(
            SCRIPTS, key=lambda its: shapes[shapes_of(its)].sum() + _HEAD_START * (its == language.script)
        )
        # Letters shaped alike in both cases vote both ways, and cancel out.
        lowercase = sum(tile.single * (tile.lowercase - 0.5) for tile in tiles) > 0
        marked = (max(tile.single * (1 - tile.accent[0]), tile.shape[_SPECIAL].sum()) for tile in tiles)
        marks = np.sum([tile.single * tile.accent[1:] for tile in tiles], axis=0)
        return cls(language, script, lowercase, sum(each > _CLEAR_ACCENT for each in marked) > 1, marks)

    def weight(self, letter: str) -> float:
        """Of a letter with a mark."""
        return 1 if self.accents or letter in self.language.letters else _RARER


def guess_letters(scores: TileScores, priors: BoardPriors) -> Guess:
    if scores.lettered < 0.5:
        return Guess()
    # A language has few kinds of accent, so one that other tiles have is likelier than one that none has.
    own = scores.accent[1:]
    marks = own * (1 + np.clip(priors.marks - scores.single * own, 0, _MOST_WITNESSES))
    accent = [float(scores.accent[0]), *(marks * own.sum() / (marks.sum() + 1e-9)).tolist()]
    shapes, options = _shapes(scores, priors), defaultdict[str, float](float)
    for index in np.flatnonzero(shapes > _WORTH_NAMING).tolist():
        is_spelled, letter = SHAPES[index] == SEVERAL, _letter(SHAPES[index], priors.script)
        for text, share in _spelled(scores.columns) if is_spelled else _accented(letter, accent, priors):
            options[text] += float(shapes[index]) * share
    if priors.lowercase and priors.language.has_dotless_i and "I" in options:
        dotless = scores.shape[_DOTLESS] / (scores.shape[[_I, _DOTLESS]].sum() + 1e-6)
        options["İ"] += options["I"] * float(1 - dotless)
        options["I"] *= float(dotless)
    elif priors.lowercase and "İ" in options:
        options["I"] += options.pop("İ")  # The dot is the small letter's own.
    elif not priors.lowercase and "I" in options and priors.weight("İ") == 1:
        dotted = min(options["I"], _short(scores))  # Among capitals, what looks like a small i is an İ.
        options["İ"] += dotted
        options["I"] -= dotted
    ranked = sorted(options.items(), key=lambda option: -option[1])
    guess = Guess(tuple(option for option in ranked[:4] if option[1] > _WORTH_NAMING))
    if guess.options and (script := script_of(guess.text)) != priors.language.script:
        return Guess(guess.options, f"the language {priors.language.code} has no {script} letters")
    return guess


@cache
def script_of(text: str) -> str:
    first = unicodedata.normalize("NFD", text)[0]
    return next((script for script, letters in SCRIPTS.items() if first in letters), "Latin")


@cache
def shapes_of(script: str) -> NDArray[np.bool_]:
    """For each shape, whether this script has it."""
    return np.array([script_of(_letter(shape, script)) == script for shape in SHAPES])


@cache
def _letter(shape: str, script: str) -> str:
    """What has this shape in the script, or else in any other."""
    for letters in (SCRIPTS[script], *SCRIPTS.values()):
        for letter, own in letters.items():
            if shape in (own, SECOND_SHAPES.get(letter)):
                return letter
    return shape


def _shapes(scores: TileScores, priors: BoardPriors) -> Floats:
    """The probability of each letter's shape, on this board."""
    shapes = scores.letter_shapes
    if priors.lowercase and priors.script == "Latin":
        # Among lower-case letters, a tall bar with no dot is an l.
        kept = min(scores.shape[_I], _short(scores)) + scores.shape[_DOTLESS] * priors.language.has_dotless_i
        shapes = shapes.copy()
        shapes[_L] += shapes[_I] - kept
        shapes[_I] = kept
        # A small y looks exactly like that Cyrillic letter.
        shapes[_Y] += shapes[_CYRILLIC_U]
        shapes[_CYRILLIC_U] = 0
    elif priors.script == "Latin":
        # Among capitals, what looks like a small l with an accent is an I with it.
        moved, shapes = min(shapes[_L], _short(scores)), shapes.copy()
        shapes[[_I, _L]] += moved, -moved
    weights = np.where(shapes_of(priors.script), 1, _OTHER_SCRIPT)
    weights[_SPECIAL] *= [priors.weight(SHAPES[index]) for index in _SPECIAL]
    shapes = shapes * weights / (1 - shapes @ (1 - weights))
    return np.asarray(shapes * scores.turn[0] / (scores.turn[0] + _TURNED * (1 - scores.turn[0])))


def _short(scores: TileScores) -> float:
    """The probability of a small letter that is more than a plain bar."""
    return max(0, scores.lowercase - float(scores.shape[_BAR] + scores.shape[_DOTLESS]))


def _spelled(views: Floats) -> list[tuple[str, float]]:
    return [(text, share / len(views)) for columns in views for text, share in spellings(columns)]


def _accented(letter: str, accent: list[float], priors: BoardPriors) -> list[tuple[str, float]]:
    shares = {text: accent[index] * (priors.weight(text) if index else 1) for text, index in _forms(letter)}
    total = sum(shares.values()) + 1e-6
    return [(text, share / total) for text, share in shares.items()]


@cache
def _forms(letter: str) -> list[tuple[str, int]]:
    """The letter with no accent and with each that it can take, and the place of each in `ACCENTS`."""
    return [
        (capitals(letter + mark), index)
        for index, (mark, bases) in enumerate(ACCENTS.items())
        if not mark or letter in set(bases)
    ]
