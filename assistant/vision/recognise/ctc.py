"""Decodes the network's column-by-column spelling of a tile with several letters."""

import re
from collections import defaultdict

import numpy as np

from assistant.vision.images import Floats
from assistant.vision.recognise.alphabet import SPELLING, SPELLING_STEPS

# The spellings that a game could print on a tile: letters, a suffix, a prefix, or either/or.
_TILE = re.compile(r"-?[A-Z]{1,4}|[A-Z]{1,4}-|[A-Z]{1,2}/[A-Z]{1,2}")
_BEAM = 12
_GAP = SPELLING[0]


def spellings(logits: Floats) -> list[tuple[str, float]]:
    """The likely texts that are tiles, with their probabilities: a CTC beam search."""
    powers = np.exp(logits.reshape(len(SPELLING), SPELLING_STEPS).T.astype(np.float64))
    beam = {("", _GAP): 1.0}  # text so far and the last symbol
    for column in powers / powers.sum(axis=1, keepdims=True):
        grown: dict[tuple[str, str], float] = defaultdict(float)
        for index in np.flatnonzero(column > 0.002):
            symbol = SPELLING[index]
            for (text, last), probability in beam.items():
                grown[text if symbol in (_GAP, last) else text + symbol, symbol] += (
                    probability * column[index]
                )
        beam = dict(sorted(grown.items(), key=lambda entry: -entry[1])[:_BEAM])
    totals: dict[str, float] = defaultdict(float)
    for (text, _), probability in beam.items():
        if _TILE.fullmatch(text):
            totals[text] += float(probability)
    return list(totals.items())
