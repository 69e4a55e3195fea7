"""The values of the settings that name one of a few choices."""

INPUT_METHODS = ("type", "drag", "click")
# As a setting, `auto` leaves the way to be found by play.
INPUT_CHOICES = ("auto", *INPUT_METHODS)
ORDERS = ("score", "length", "rate")
SORTS = ("score", "length", "alpha", "finger")
READERS = ("auto", "builtin", "tesseract")
