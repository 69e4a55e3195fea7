"""The game and the word list that the settings ask for."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

from assistant.errors import BadInput
from assistant.settings.folders import cache_dir
from assistant.settings.schema import Settings
from assistant.settings.store import ALL_GAMES, PERSONAL_WORDS
from solver import Dictionary, Game
from solver.game import presets

# Debian's wngerman, wfrench and wspanish.
_SYSTEM_LISTS = {"de": "ngerman", "fr": "french", "es": "spanish"}


@dataclass(frozen=True)
class Rules:
    game: Game
    dictionary: Dictionary
    word_list: str  # for people: which list it is


def game_in_force(settings: Settings) -> Game:
    own = dict(settings.games.get(settings.game, {}))
    base = own.pop("based_on", settings.game if settings.game in presets() else "boggle")
    for key in ("words", "min_length", "max_length", "input", "seconds"):
        if (value := getattr(settings, key)) is not None:
            own[key] = value
    game = replace(Game.preset(base), name=settings.game, **own)
    if game.max_length and game.max_length < game.min_length:
        raise BadInput(f"the longest word ({game.max_length}) is below the shortest ({game.min_length})")
    return game


def load_rules(settings: Settings, progress: Callable[[int, int], None] | None = None) -> Rules:
    game = game_in_force(settings)
    if path := settings.dictionary or _system_list(settings.language):
        dictionary = Dictionary.load(path, settings.language, cache_dir=cache_dir(), progress=progress)
        lexicon = dictionary._lexicons[0]
        name = f"{path} ({lexicon.size:,} words kept, {lexicon.skipped:,} entries skipped)"
    else:
        dictionary, name = (
            Dictionary.english(game.words, slurs=settings.allow_slurs),
            f"{game.words} word list",
        )
    stored = PERSONAL_WORDS.read()
    # What is said for one game overrides what is said for all.
    if personal := stored.get(ALL_GAMES, {}) | stored.get(game.name, {}):
        dictionary = dictionary.edited(
            add=[word for word, action in personal.items() if action == "add"],
            block=[word for word, action in personal.items() if action == "block"],
        )
    return Rules(game, dictionary, name)


def _system_list(language: str) -> str | None:
    if language not in _SYSTEM_LISTS:
        return None
    path = Path("/usr/share/dict", _SYSTEM_LISTS[language])
    if not path.exists():
        raise BadInput(
            f"only English words ship with boggle-assist; --language {language} needs --dictionary FILE"
        )
    return str(path)
