import numpy as np
import pytest

from assistant.vision.recognise.alphabet import SPELLING, SPELLING_STEPS
from assistant.vision.recognise.ctc import spellings


def logits(columns):
    """Each column is equally likely to be any of the symbols given for it. The rest are gaps."""
    table = np.full((len(SPELLING), SPELLING_STEPS), -20, np.float32)
    for step, symbols in enumerate([*columns, *"_" * (SPELLING_STEPS - len(columns))]):
        table[[SPELLING.index(symbol) for symbol in symbols], step] = 0
    return table.ravel()


@pytest.mark.parametrize(
    ("columns", "texts"),
    [
        ("TT_HHH", {"TH": 1}),
        ("LL_LL", {"LL": 1}),
        ("--INNG", {"-ING": 1}),
        ("A/_B", {"A/B": 1}),
        (["T", "HN"], {"TH": 0.5, "TN": 0.5}),
        (["T", "TH", "H"], {"TH": 1}),
        ("A-B", {}),
    ],
    ids=str,
)
def test_repeats_merge_unless_a_gap_parts_them_and_only_tiles_count(columns, texts):
    assert dict(spellings(logits(columns))) == pytest.approx(texts, abs=1e-4)
