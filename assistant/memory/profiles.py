"""What is remembered of each game that was played."""

from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date
from typing import Any

from assistant.errors import BadInputError
from assistant.geometry import Rect
from assistant.play.calibration import Calibration
from assistant.settings.store import Store


def _from_version_1(profiles: Any) -> Any:
    """It took a text box for the game's on weaker evidence, so all but the method is learnt again."""
    for profile in profiles.values() if isinstance(profiles, dict) else ():
        # What is wrong with a profile is said when it is parsed.
        with suppress(KeyError, TypeError, AttributeError):
            profile["refusals"] = {word: {"day": date.today().isoformat()} for word in profile.pop("refused")}
        with suppress(KeyError, TypeError):
            old = profile["calibration"]
            method = "type" if old["typing"] or not old["pointing"] else old["pointing"]["gesture"]
            profile["calibration"] = {"board_size": old["board_size"], "method": method}
    return profiles


# Number -> profile.
PROFILES = Store("profiles", upgrades=(_from_version_1,))
# The profiles that were played longest ago make room for new ones, but the player's blocks are never dropped.
MOST_PROFILES = 50


@dataclass(frozen=True)
class Refusal:
    """The last time that a word did not score."""

    day: date
    board: str | None = None
    is_repeated: bool = False  # It has failed on separate boards.


@dataclass(frozen=True)
class Profile:
    """One game, as it looked and behaved when it was last played."""

    look: bytes  # its fingerprint
    board: Rect  # within its window
    tiles: tuple[int, int]  # rows and columns
    played: date
    colour: tuple[int, ...] = ()  # of its tiles
    calibration: Calibration | None = None
    game: str | None = None
    language: str | None = None
    dictionary: str | None = None  # the word list that was given with the language
    refusals: dict[str, Refusal] = field(default_factory=dict)  # These words go last.
    doubted_tiers: tuple[int, ...] = ()  # Most words of these were refused.
    blocked: tuple[str, ...] = ()  # The player has said that the game lacks these words.

    @property
    def refused(self) -> list[str]:
        """One failure may be an accident."""
        return sorted(word for word, each in self.refusals.items() if each.is_repeated)


def read_profiles() -> dict[str, Profile]:
    return _parsed(PROFILES.read())


def usable_profiles() -> dict[str, Profile]:
    """A file that cannot be read need not stop a round. Saving to it fails, and the player is told then."""
    try:
        return read_profiles()
    except BadInputError:
        return {}


def save_profile(number: str | None, profile: Profile) -> str:
    """Returns its number, which is a new one if none is given."""
    import msgspec

    with PROFILES.editing() as stored:
        number = number or str(max(map(int, _parsed(stored)), default=0) + 1)
        stored.pop(number, None)
        stored[number] = msgspec.to_builtins(profile)
        for oldest in [key for key, each in stored.items() if not each.get("blocked")][:-MOST_PROFILES]:
            del stored[oldest]
    return number


def forget_all_profiles() -> None:
    """This works on a file that cannot be read, too."""
    try:
        PROFILES.path.unlink(missing_ok=True)
    except OSError as error:
        raise BadInputError(f"cannot remove {PROFILES.path}: {error.strerror}") from error


def forget_profiles(numbers: list[str]) -> None:
    with PROFILES.editing() as stored:
        for number in numbers:
            stored.pop(number, None)


def unblock_words(words: set[str]) -> None:
    """On every site."""
    with PROFILES.editing() as stored:
        profiles = _parsed(stored)
        if absent := words.difference(*(profile.blocked for profile in profiles.values())):
            raise BadInputError(f"{', '.join(sorted(absent))}: not blocked on any site; nothing was changed")
        for number, profile in profiles.items():
            stored[number]["blocked"] = [word for word in profile.blocked if word not in words]


def _parsed(stored: dict[str, Any]) -> dict[str, Profile]:
    if not stored:
        return {}
    import msgspec

    try:
        return msgspec.convert(stored, dict[str, Profile])
    except msgspec.ValidationError as error:
        raise BadInputError(f"{PROFILES.path} cannot be read ({error}); mend it or move it away") from error
