"""Runs the built-in networks."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import cv2
import numpy as np

from assistant.frame import Pixels
from assistant.vision.images import Floats
from assistant.vision.recognise.alphabet import BLANK, OTHER, OUTPUT_SIZES, SEVERAL, SHAPES
from assistant.vision.recognise.patches import tile_features

_BLANK, _OTHER, _SEVERAL, _BAR, _I = map(SHAPES.index, (BLANK, OTHER, SEVERAL, "l", "I"))
_ENDS = np.cumsum(OUTPUT_SIZES)[:-1]
# Every batch has this size, because OpenCV 5.1 under Wine aborts when one is larger than the first.
_BATCH = 4
_BARS = [SHAPES.index(shape) for shape in "IJl"]


@dataclass(frozen=True)
class TileScores:
    """The tile network's probabilities for one patch, before the board's case is known."""

    shape: Floats
    accent: Floats
    lowercase: float
    columns: Floats  # for each view, the spelling of a tile with several letters, which `ctc` decodes

    @property
    def blank(self) -> float:
        return float(self.shape[_BLANK])

    @property
    def lettered(self) -> float:
        return 1 - float(self.shape[_BLANK] + self.shape[_OTHER])

    @property
    def single(self) -> float:
        """The probability of exactly one letter, or of Qu."""
        return self.lettered - float(self.shape[_SEVERAL])

    @property
    def bar(self) -> float:
        """The probability of a letter that is little more than an upright line."""
        return float(self.shape[_BARS].sum())

    @property
    def is_round(self) -> bool:
        return SHAPES[self.letter_shapes.argmax()] == "O"

    @property
    def letter_shapes(self) -> Floats:
        """The probability of each shape that is a letter, with I and l as one."""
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


def score(patches: Pixels, views: int = 1) -> list[TileScores]:
    """Score each patch. With several `views`, each run of that many patches is one tile."""
    features = np.resize(tile_features(patches), (-(-len(patches) // _BATCH), _BATCH, 3, *patches.shape[1:3]))
    outputs = np.concatenate([run("tiles", batch) for batch in features])[: len(patches)]
    shape, accent, case, columns = np.split(outputs, _ENDS, axis=1)
    shape, accent, case = (
        softmax(part, 1).reshape(-1, views, part.shape[1]).mean(axis=1) for part in (shape, accent, case)
    )
    return [
        TileScores(shape[tile], accent[tile], float(case[tile, 1]), columns[tile * views :][:views])
        for tile in range(len(shape))
    ]
