"""What the networks' outputs mean. The trainer and the readers both go by these tables."""

SEVERAL = "<several>"
BLANK = "<blank>"
OTHER = "<other>"  # digits, icons, running text, covered letters

# Classes ignore case, except "l": it looks like a capital I, and the board's case settles which.
SHAPES = (*"ABCDEFGHIJKLMNOPQRSTUVWXYZÆØŒßÐÞ", "l", "QU", SEVERAL, BLANK, OTHER)

# Each combining mark, with the letters that take it.
ACCENTS = {
    "": "",
    "\u0301": "AEIOUY",
    "\u0300": "AEIOU",
    "\u0302": "AEIOU",
    "\u0303": "ANO",
    "\u0308": "AEIOUY",
    "\u030a": "A",
    "\u0327": "C",
}

# Tiles of several letters are spelled column by column (CTC). The first symbol is the gap.
SPELLING = "_ABCDEFGHIJKLMNOPQRSTUVWXYZ/-"
SPELLING_STEPS = 12

# The tile network's one output row: shape, accent, case (capital, small), then the spelling.
OUTPUT_SIZES = (len(SHAPES), len(ACCENTS), 2, len(SPELLING) * SPELLING_STEPS)

BADGES = ("", "DL", "TL", "DW", "TW")
