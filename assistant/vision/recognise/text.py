"""Reads one short line of a page's text, such as a button's label, a score or a typed word."""

from functools import lru_cache

import cv2
import numpy as np
from numpy.typing import NDArray

from assistant.frame import Pixels
from assistant.vision.images import Floats, median
from assistant.vision.recognise import network

TICK, CROSS, RETURN, UNKNOWN = "✓", "✗", "↵", "?"
# The first is CTC's gap. Capitals are read as small letters, and other signs and icons as UNKNOWN.
CHARACTERS = f"_ abcdefghijklmnopqrstuvwxyz0123456789:-+/{TICK}{CROSS}{RETURN}{UNKNOWN}"
# The network's input, in pixels. It holds about 24 characters, and a longer line is squeezed.
HEIGHT, WIDTH = 20, 256
_INK_HEIGHT = 16
# A crop has this many pixels of background around its ink.
MARGIN = 2
# Play looks at the same few lines again and again while it waits, so this many readings are kept.
_LINES_KEPT = 128


def read_line(crop: Pixels) -> tuple[str, list[float]]:
    """The text in small letters, and the column of the crop at which each character stands."""
    best = _likeliest_characters(line_features(crop, WIDTH).tobytes())
    steps = np.flatnonzero((best > 0) & (np.diff(best, prepend=0) != 0))
    columns = ((steps + 0.5) * WIDTH / len(best) - MARGIN) * crop.shape[1] / _scaled_size(crop, WIDTH)[0]
    return "".join(CHARACTERS[index] for index in best[steps]), columns.tolist()


@lru_cache(maxsize=_LINES_KEPT)
def _likeliest_characters(features: bytes) -> NDArray[np.intp]:
    logits = network.run("text", np.frombuffer(features, np.float32).reshape(1, 1, HEIGHT, WIDTH))
    return np.asarray(logits.reshape(len(CHARACTERS), -1).argmax(axis=0))


def _scaled_size(crop: Pixels, width: int) -> tuple[int, int]:
    scale = _INK_HEIGHT / max(1, crop.shape[0] - 2 * MARGIN)
    across, down = (max(1, round(side * scale)) for side in crop.shape[1::-1])
    return min(width - 2 * MARGIN, across), down


def line_features(crop: Pixels, width: int) -> Floats:
    """How far each pixel is from the background's colour, from 0 to 1, at the network's size."""
    ground = median(np.concatenate([crop[0], crop[-1]]).astype(np.float32))
    ink = np.abs(crop - ground).sum(axis=2, dtype=np.float32)
    size = _scaled_size(crop, width)
    ink = cv2.resize(ink, size, interpolation=cv2.INTER_AREA if size[1] < len(ink) else cv2.INTER_LINEAR)
    extra = max(0, (len(ink) - HEIGHT) // 2)
    ink = ink[extra : extra + HEIGHT]
    features, top = np.zeros((HEIGHT, width), np.float32), (HEIGHT - len(ink)) // 2
    features[top : top + len(ink), MARGIN : MARGIN + size[0]] = ink / max(1.0, float(ink.max()))
    return features
