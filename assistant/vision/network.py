"""The built-in reader: runs the tile network and turns its outputs into guesses."""

import unicodedata
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import cv2
import numpy as np

from assistant.frame import Pixels
from assistant.vision.alphabet import ACCENTS, BLANK, OTHER, OUTPUT_SIZES, SEVERAL, SHAPES
from assistant.vision.patches import Floats, tile_features
from assistant.vision.spelling import spellings
from solver.board import UNREAD, capitals

_BLANK, _OTHER, _SEVERAL, _BAR, _I, _L = map(SHAPES.index, (BLANK, OTHER, SEVERAL, "l", "I", "L"))
_ENDS = np.cumsum(OUTPUT_SIZES)[:-1]
_WORTH_NAMING = 0.01
# Always the same: OpenCV 5.1 for Windows aborts, under Wine at least, when a batch outgrows the first.
_BATCH = 4
_CLEAR_ACCENT = 0.6
# On a board with no clear accent, one is this much less likely than in training.
_RARER = 0.15
_FOREIGN = [index for index, shape in enumerate(SHAPES) if not shape.isascii()]
_BARS = [SHAPES.index(shape) for shape in "IJl"]


@dataclass(frozen=True)
class Guess:
    """What a tile may say, likeliest first, each with its probability."""

    options: tuple[tuple[str, float], ...] = ()

    @property
    def text(self) -> str:
        return self.options[0][0] if self.options else UNREAD

    @property
    def confidence(self) -> float:
        return self.options[0][1] if self.options else 0.0


@dataclass(frozen=True)
class Scores:
    """The network's view of one patch, before the board's case is known."""

    shape: Floats
    accent: Floats
    small: float
    columns: Floats

    @property
    def blank(self) -> float:
        return float(self.shape[_BLANK])

    @property
    def lettered(self) -> float:
        return 1 - float(self.shape[_BLANK] + self.shape[_OTHER])

    @property
    def single(self) -> float:
        return self.lettered - float(self.shape[_SEVERAL])

    @property
    def bar(self) -> float:
        return float(self.shape[_BARS].sum())

    @property
    def is_round(self) -> bool:
        return SHAPES[self.letter_shapes.argmax()] == "O"

    @property
    def letter_shapes(self) -> Floats:
        """The chance of each shape that is a letter, with I and l as one."""
        shapes = self.shape.copy()
        shapes[_I] += shapes[_BAR]
        shapes[[_BAR, _BLANK, _OTHER]] = 0
        return shapes


@cache
def load(name: str) -> cv2.dnn.Net:
    # From bytes, since OpenCV cannot open a non-ASCII path on Windows.
    return cv2.dnn.readNetFromONNX(np.fromfile(Path(__file__).with_name("models") / f"{name}.onnx", np.uint8))


def run(name: str, features: Floats) -> Floats:
    network = load(name)
    network.setInput(features)
    return np.array(network.forward(), np.float32)


def softmax(logits: Floats, axis: int) -> Floats:
    powers = np.exp(logits - logits.max(axis=axis, keepdims=True))
    return np.asarray(powers / powers.sum(axis=axis, keepdims=True))


def score(patches: Pixels, views: int = 1) -> list[Scores]:
    """Score each patch. With several `views`, each run of that many patches is one tile."""
    features = np.resize(tile_features(patches), (-(-len(patches) // _BATCH), _BATCH, 3, *patches.shape[1:3]))
    outputs = np.concatenate([run("tiles", batch) for batch in features])[: len(patches)]
    shape, accent, case, columns = np.split(outputs, _ENDS, axis=1)
    shape, accent, case = (
        softmax(part, 1).reshape(-1, views, part.shape[1]).mean(axis=1) for part in (shape, accent, case)
    )
    return [
        Scores(shape[tile], accent[tile], float(case[tile, 1]), columns[tile * views])
        for tile in range(len(shape))
    ]


@dataclass(frozen=True)
class Context:
    """What is decided once for a whole board."""

    small_letters: bool
    accents: bool

    @classmethod
    def of(cls, tiles: list[Scores]) -> "Context":
        # Letters shaped alike in both cases vote both ways, and cancel out.
        small = sum(tile.single * (tile.small - 0.5) for tile in tiles) > 0
        foreign = [max(tile.single * (1 - tile.accent[0]), tile.shape[_FOREIGN].sum()) for tile in tiles]
        return cls(small, max(foreign, default=0) > _CLEAR_ACCENT)


def guess(scores: Scores, context: Context) -> Guess:
    if scores.lettered < 0.5:
        return Guess()
    shape = scores.letter_shapes
    accent = scores.accent.copy()
    if not context.accents:
        accent[1:] *= _RARER
        shape[_FOREIGN] *= _RARER
        shape /= 1 - (1 - _RARER) * scores.shape[_FOREIGN].sum()
    if context.small_letters:
        # Among small letters, an upright bar with no dot is an l.
        dotted = scores.shape[_I] * min(
            1, max(0, scores.small - scores.shape[_BAR]) / (scores.shape[_I] + 1e-6)
        )
        shape[_L] += shape[_I] - dotted
        shape[_I] = dotted

    options: dict[str, float] = {}
    for index in np.flatnonzero(shape > _WORTH_NAMING):
        variants = spellings(scores.columns) if index == _SEVERAL else _accented(SHAPES[index], accent)
        for text, share in variants:
            options[text] = options.get(text, 0) + float(shape[index]) * share
    ranked = sorted(options.items(), key=lambda option: -option[1])
    return Guess(tuple(option for option in ranked[:4] if option[1] > _WORTH_NAMING))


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
