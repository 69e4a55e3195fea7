"""The keys that settings may have. Their defaults are in config.yaml alone."""

from dataclasses import dataclass, field, fields
from typing import Any

from assistant.geometry import Point, Rect
from assistant.settings import values
from assistant.settings.values import Check, choice, flag, number, optional, table, text
from solver.words.language import LANGUAGES
from solver.words.lexicon import TIERS

DEFAULT = "default"
FLAG = "flag"

INPUTS = ("type", "drag", "click")
ORDERS = ("score", "length", "rate")
SORTS = ("score", "length", "alpha")
READERS = ("auto", "builtin", "tesseract")
_LENGTH = number(1, 1000, whole=True)
_POINTS = number(0, whole=True)


def _key(check: Check) -> Any:
    return field(metadata={"check": check})


@dataclass(frozen=True)
class Settings:
    sources: dict[str, str]  # where each value came from, by its dotted name
    keys: dict[str, str]
    games: dict[str, dict[str, Any]]
    game: str = _key(lambda name: text(name).lower())
    words: str | None = _key(optional(choice(*TIERS)))
    dictionary: str | None = _key(optional(text))
    language: str = _key(choice(*LANGUAGES))
    min_length: int | None = _key(optional(_LENGTH))
    max_length: int | None = _key(optional(_LENGTH))
    sort: str = _key(choice(*SORTS))
    allow_slurs: bool = _key(flag)
    ocr: str = _key(choice(*READERS))
    region: Rect | str | None = _key(optional(values.region))
    monitor: int | None = _key(optional(number(1, 64, whole=True)))
    delay: float = _key(number(0, 3600))
    countdown: float = _key(number(0, 3600))
    input: str | None = _key(optional(choice(*INPUTS)))
    submit: str | Point = _key(values.submit)
    order: str = _key(choice(*ORDERS))
    limit: int | None = _key(optional(number(0, whole=True)))
    seconds: float | None = _key(optional(number(0)))
    tile_delay: float = _key(number(0.001, 5))
    watch_tiles: bool = _key(flag)
    words_ahead: int = _key(number(1, 10, whole=True))
    word_delay: float = _key(number(0, 60))
    cover_seconds: float = _key(number(0, 3600))
    overlay: bool = _key(flag)

    def is_flag(self, key: str) -> bool:
        return self.sources[key] == FLAG


CHECKS: dict[str, Check] = {key.name: key.metadata["check"] for key in fields(Settings) if key.metadata}

KEY_CHECKS: dict[str, Check] = dict.fromkeys(("solve", "play", "stop", "previous", "next"), values.hotkey)

GAME_CHECKS: dict[str, Check] = {
    "based_on": lambda name: text(name).lower(),
    "min_length": _LENGTH,
    "max_length": optional(_LENGTH),
    "q_is_qu": flag,
    "points": table(_LENGTH, _POINTS),
    "points_step": _POINTS,
    "letter_values": table(values.letters, _POINTS),
    "bonuses": flag,
    "multipliers": table(_LENGTH, number(0)),
    "length_power": optional(number(0, 10)),
    "words": choice(*TIERS),
    "seconds": optional(number(1)),
    "input": choice(*INPUTS),
    "note": text,
}
