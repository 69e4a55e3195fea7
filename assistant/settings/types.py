"""The values that settings and stored files may hold, as constraints that msgspec checks.

Each type's description is used in the message for a wrong value. Its `parse` function runs first, and turns
what a person typed, such as " Drag" or "5", into the value that is checked.
"""

from collections.abc import Callable, Collection
from contextlib import suppress
from typing import Annotated, Any, TypedDict

from msgspec import Meta

from assistant.geometry import Point, Rect
from assistant.settings import parsing
from assistant.settings.choices import INPUT_CHOICES, ORDERS, READERS, SORTS
from solver.game import presets
from solver.words.language import LANGUAGES
from solver.words.lexicon import TIERS

# Something other than spaces, and no zero byte, which no path can hold.
_NAME = r"\A(?!\s*\Z)[^\0]*\Z"


def _parsed_by(parse: Callable[[Any], Any], **constraints: Any) -> Meta:
    return Meta(extra={"parse": parse}, **constraints)


def _one_of(names: Collection[str], noun: str = "value") -> Meta:
    return _parsed_by(lambda value: parsing.one_of(str(value).strip().lower(), names, noun))


def _between(least: float, most: float = 10**6, noun: str = "number") -> Meta:
    return _parsed_by(_number, ge=least, le=most, description=f"a {noun} from {least:,} to {most:,}")


def _whole(least: int, most: int = 10**6) -> Meta:
    return _between(least, most, "whole number")


def _number(value: Any) -> Any:
    if isinstance(value, str | float):
        with suppress(ValueError):
            return int(number) if (number := float(value)).is_integer() else number
    return value


def _lower_case(value: Any) -> Any:
    return value.lower() if isinstance(value, str) else value


Switch = Annotated[bool, Meta(description="true or false")]
Name = Annotated[str, Meta(pattern=_NAME, description="a name")]
GameName = Annotated[str, _parsed_by(_lower_case, pattern=_NAME, description="a name")]
Letters = Annotated[str, _parsed_by(parsing.letters)]
Hotkey = Annotated[str, _parsed_by(parsing.hotkey)]
Region = Annotated[Rect | str, _parsed_by(parsing.region)]
Submit = Annotated[Point | str, _parsed_by(parsing.submit)]

Tier = Annotated[str, _one_of(TIERS)]
LanguageCode = Annotated[str, _one_of(LANGUAGES)]
Sort = Annotated[str, _one_of(SORTS)]
Order = Annotated[str, _one_of(ORDERS)]
Reader = Annotated[str, _one_of(READERS)]
InputMethod = Annotated[str, _one_of(INPUT_CHOICES)]

Count = Annotated[int, _whole(0)]
Length = Annotated[int, _whole(1, 1000)]
Monitor = Annotated[int, _whole(1, 64)]
Amount = Annotated[float, _between(0)]
Wait = Annotated[float, _between(0, 3600)]
TileDelay = Annotated[float, _between(0.001, 5)]
WordDelay = Annotated[float, _between(0, 60)]


class UserGame(TypedDict, total=False):
    """One entry under `games`. It has `based_on`, fields of `solver.Game`, and then `schema.PER_GAME`."""

    based_on: Annotated[str, _one_of(presets(), "preset")]
    min_length: Length
    max_length: Length | None
    q_is_qu: Switch
    points: dict[Length, Count]
    points_step: Count
    letter_values: dict[Letters, Count]
    tile_values: dict[Letters, Count]
    length_in_tiles: Switch
    bonuses: Switch
    multipliers: dict[Length, Amount]
    length_power: Annotated[float, _between(0, 10)] | None
    words: Tier
    seconds: Annotated[float, _between(1)] | None
    input: InputMethod
    note: Name
    words_a_turn: Length | None
    is_puzzle: Switch
    dictionary: Name
    language: LanguageCode
    region: Region
    submit: Submit
    order: Order
    tile_delay: TileDelay
    watch_tiles: Switch
    word_delay: WordDelay


class StoredFiles(TypedDict):
    """The content of each stored file, by its name."""

    words: dict[Name, dict[Name, dict[Letters, Annotated[str, _one_of(("add", "block"))]]]]
    regions: dict[Name, Annotated[list[int], _parsed_by(parsing.four_numbers)]]
    app: dict[Name, Annotated[str | int | bool, Meta(description="a text, a number, true or false")]]
    consent: dict[Name, Annotated[str | bool | None, Meta(description="a text, true, false or null")]]
    # Their fields are checked where they are defined, in `memory.profiles`.
    profiles: dict[
        Annotated[str, Meta(pattern=r"\A[0-9]{1,9}\Z", description="a profile's number")],
        Annotated[Any, Meta()],
    ]
