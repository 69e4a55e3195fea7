"""Checks and converts single values, from a flag or from a file. Each raises ValueError."""

import math
import re
from collections.abc import Callable
from typing import Any

from assistant.geometry import Point, Rect
from solver.board import is_letters
from solver.errors import unknown_name

Check = Callable[[Any], Any]

MODIFIERS = ("ctrl", "alt", "shift", "super")
NAMED_KEYS = ("esc", "pause", "home", "end", "pageup", "pagedown", "insert", *(f"f{n}" for n in range(1, 21)))
REGION_NAME = re.compile(r"[^\W\d][\w -]*")


def optional(check: Check) -> Check:
    return lambda value: None if value is None else check(value)


def choice(*names: str) -> Check:
    def check(value: Any) -> str:
        if str(value).strip().lower() not in names:
            raise ValueError(unknown_name("value", value, list(names)))
        return str(value).strip().lower()

    return check


def number(least: float, most: float = 10**6, *, whole: bool = False) -> Check:
    def check(value: Any) -> float:
        try:
            parsed = math.nan if isinstance(value, bool) else float(value)
        except (TypeError, ValueError, OverflowError):
            parsed = math.nan
        if not least <= parsed <= most or (whole and parsed != int(parsed)):
            raise ValueError(f"{value!r} is not a {'whole ' * whole}number from {least:,} to {most:,}")
        return int(parsed) if parsed == int(parsed) else parsed

    return check


def flag(value: Any) -> bool:
    if not isinstance(value, bool):
        raise ValueError(f"{value!r} is not true or false")
    return value


def text(value: Any) -> str:
    if not isinstance(value, str) or not value.strip() or "\0" in value:
        raise ValueError(f"{value!r} is not a name")
    return value


def letters(value: Any) -> str:
    if not isinstance(value, str) or not is_letters(value):
        raise ValueError(f"{value!r} is not a word of letters only")
    return value


def table(keys: Check, values: Check) -> Check:
    def check(value: Any) -> dict[Any, Any]:
        if not isinstance(value, dict):
            raise ValueError(f"{value!r} is not a table of key: value pairs")
        return {keys(key): values(entry) for key, entry in value.items()}

    return check


def integers(value: Any, form: str) -> list[int]:
    parts = map(str, value) if isinstance(value, list | tuple) else str(value).split(",")
    found = [part.strip() for part in parts]
    if len(found) != form.count(",") + 1 or not all(re.fullmatch(r"-?[0-9]{1,6}", part) for part in found):
        raise ValueError(f"{value!r} is not {form} in whole numbers")
    return [int(part) for part in found]


def region(value: Any) -> Rect | str:
    if isinstance(value, str) and REGION_NAME.fullmatch(value):
        return value
    return rectangle(value)


def rectangle(value: Any) -> Rect:
    rect = Rect(*integers(value, "LEFT,TOP,WIDTH,HEIGHT"))
    if rect.width <= 0 or rect.height <= 0:
        raise ValueError(f"{value!r} has no area; the width and height must be above 0")
    return rect


def submit(value: Any) -> str | Point:
    if isinstance(value, str) and value.isalpha():
        return str(choice("enter", "last")(value))
    x, y = integers(value, "X,Y")
    return x, y


def hotkey(value: Any) -> str:
    *held, key = str(value).lower().replace(" ", "").replace("escape", "esc").split("+")
    for modifier in held:
        choice(*MODIFIERS)(modifier)
    if len(key) == 1 and key.isascii() and key.isalpha():
        if not set(held) - {"shift"}:
            raise ValueError(f"{value!r} would fire while words are typed; add ctrl+ or alt+")
    else:
        choice(*NAMED_KEYS)(key)
    return "+".join([*sorted(set(held)), key])
