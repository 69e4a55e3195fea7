"""Reads the settings that have a notation of their own. Each function raises ValueError."""

import re
import unicodedata
from collections.abc import Collection
from typing import Any

from assistant.geometry import Point, Rect
from solver.board import is_letters
from solver.errors import unknown_name

MODIFIERS = ("ctrl", "alt", "shift", "super")
NAMED_KEYS = ("esc", "pause", "home", "end", "pageup", "pagedown", "insert", *(f"f{n}" for n in range(1, 21)))
REGION_NAME = re.compile(r"[^\W\d][\w -]*")


def letters(value: Any) -> str:
    if not isinstance(value, str) or not is_letters(value):
        raise ValueError(f"{value!r} is not a word of letters only")
    return unicodedata.normalize("NFC", value)


def integers(value: Any, form: str) -> list[int]:
    """A list, or text with commas, that has as many numbers as `form` has names."""
    parts = map(str, value) if isinstance(value, list | tuple) else str(value).split(",")
    found = [part.strip() for part in parts]
    if len(found) != form.count(",") + 1 or not all(re.fullmatch(r"-?[0-9]{1,6}", part) for part in found):
        raise ValueError(f"{value!r} is not {form} in whole numbers")
    return [int(part) for part in found]


def four_numbers(value: Any) -> list[int]:
    return integers(value, "LEFT,TOP,WIDTH,HEIGHT")


def rectangle(value: Any) -> Rect:
    rect = Rect(*four_numbers(value))
    if rect.width <= 0 or rect.height <= 0:
        raise ValueError(f"{value!r} has no area; the width and height must be above 0")
    return rect


def region(value: Any) -> Rect | str:
    """A rectangle, or the name of a saved one."""
    return value if isinstance(value, str) and REGION_NAME.fullmatch(value) else rectangle(value)


def submit(value: Any) -> str | Point:
    """`auto`, `enter`, `last`, or the place of a button."""
    if isinstance(value, str) and value.isalpha():
        return one_of(value.lower(), ("auto", "enter", "last"))
    x, y = integers(value, "X,Y")
    return x, y


def hotkey(value: Any) -> str:
    """The modifiers come out sorted, so that two spellings of one hotkey are equal."""
    *held, key = str(value).lower().replace(" ", "").replace("escape", "esc").split("+")
    modifiers = sorted({one_of(modifier, MODIFIERS) for modifier in held})
    if not (len(key) == 1 and key.isascii() and key.isalpha()):
        one_of(key, NAMED_KEYS)
    elif modifiers in ([], ["shift"]):
        raise ValueError(f"{value!r} would fire while words are typed; add ctrl+ or alt+")
    return "+".join([*modifiers, key])


def one_of(name: str, known: Collection[str], noun: str = "value") -> str:
    if name not in known:
        raise ValueError(unknown_name(noun, name, list(known)))
    return name
