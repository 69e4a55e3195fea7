"""The games and the refused words that are remembered, for the page to list and to take back."""

from dataclasses import replace

from msgspec import Struct

from assistant.memory.personal_words import ALL_GAMES, blocked_words, unblock
from assistant.memory.profiles import Profile, forget_profiles, read_profiles, save_profile
from assistant.pipeline.wording import METHODS
from assistant.web.records import Record
from solver.game import presets
from solver.words.language import LANGUAGES


class Entry(Struct):
    """A site's profile, one of its words, or a word that is blocked in a language and a game."""

    profile: str = ""
    word: str = ""
    language: str = ""
    game: str = ""


def listed() -> list[Record]:
    """Groups of words. A site's group can be forgotten whole."""
    groups: dict[str, Record] = {}
    for number, profile in reversed(read_profiles().items()):
        words = [{"profile": number, "word": word} for word in sorted({*profile.blocked, *profile.refused})]
        groups[number] = {"title": _site(number, profile), "profile": number, "words": words}
    for word, code, game in blocked_words():
        title = f"Refused in {_title(game)}" + (f", in {LANGUAGES[code].name}" if code in LANGUAGES else "")
        group = groups.setdefault(title, {"title": title, "words": []})
        group["words"].append({"word": word, "language": code, "game": game})
    return list(groups.values())


def take_back(entry: Entry) -> None:
    if not entry.profile:
        unblock(entry.word, entry.language, entry.game)
    elif not entry.word:
        forget_profiles([entry.profile])
    elif profile := read_profiles().get(entry.profile):
        blocked = tuple(word for word in profile.blocked if word != entry.word)
        refusals = {word: each for word, each in profile.refusals.items() if word != entry.word}
        save_profile(entry.profile, replace(profile, blocked=blocked, refusals=refusals))


def _site(number: str, profile: Profile) -> str:
    game = f" of {_title(profile.game)}" if profile.game else ""
    way = f" by {METHODS[profile.calibration.method]}" if profile.calibration else ""
    rows, columns = profile.tiles
    return f"Site {number}: a {rows}×{columns} board{game}, last played on {profile.played}{way}"


def _title(game: str) -> str:
    return "all games" if game == ALL_GAMES else presets()[game].title if game in presets() else game
