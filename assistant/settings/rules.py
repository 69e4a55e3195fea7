"""The game and the word list that the settings ask for."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from assistant.errors import BadInputError, Remedy
from assistant.settings.choices import INPUT_METHODS
from assistant.settings.folders import cache_dir
from assistant.settings.schema import AUTO, DEFAULT, KEYS, PER_GAME, PICTURE, TABLES, USUAL_GAME, Settings
from solver import Dictionary, Game
from solver.game import presets
from solver.words.dictionary import main_list
from solver.words.language import LANGUAGES, Language

# The settings that replace the game's own value when they are set.
_GAME_OVERRIDES = ("words", "min_length", "max_length", "input", "seconds")


@dataclass(frozen=True)
class Rules:
    """All that decides which words count, and what they score."""

    game: Game
    dictionary: Dictionary
    word_list: str  # which list it is, for people to read
    language: Language = LANGUAGES["en"]
    ignored_tier: str | None = None  # It was asked for, but this list has no tiers.
    is_shipped: bool = True
    warnings: tuple[str, ...] = ()  # about the word file


def game_name(settings: Settings) -> str:
    """The game whose rules apply, until a board shows another."""
    return USUAL_GAME if settings.game == AUTO else settings.game


def for_its_game(settings: Settings) -> Settings:
    """With what the game's own entry sets. That overrides the rest of a settings file, but no flag."""
    entry: dict[str, Any] = dict(settings.games.get(game_name(settings), {}))
    changes = {key: entry[key] for key in PER_GAME if key in entry and not settings.is_overridden(key)}
    if "dictionary" in changes and settings.is_overridden("words"):
        del changes["dictionary"]
    if "region" in changes and settings.is_overridden("monitor"):
        del changes["region"]
    sources = settings.sources | dict.fromkeys(changes, f"game {game_name(settings)}")
    return replace(settings, **changes, sources=sources)


def input_methods(settings: Settings, game: Game) -> tuple[str, ...]:
    """The ways that play may try. A preset's way is only tried first, whereas the user's is the only one."""
    named = settings.input if settings.sources["input"] != DEFAULT else None
    named = named or settings.games.get(game_name(settings), {}).get("input")
    if named in INPUT_METHODS:
        return (named,)
    return (game.input, *(method for method in INPUT_METHODS if method != game.input))


def game_in_force(settings: Settings) -> Game:
    name = game_name(settings)
    entry = settings.games.get(name, {})
    changes: dict[str, Any] = {
        key: value
        for key, value in entry.items()
        if key not in PER_GAME and (key, value) != ("input", "auto")
    }
    base = Game.preset(changes.pop("based_on", name if name in presets() else USUAL_GAME))
    if settings.sources["game"] == PICTURE and base.seconds:  # A look-alike may have longer rounds.
        base = replace(base, seconds=max(base.seconds, Game.preset(USUAL_GAME).seconds or 0))
    changes |= {
        key: value for key in _GAME_OVERRIDES if (value := getattr(settings, key)) not in (None, "auto")
    }
    game = replace(base, name=name, title=presets()[name].title if name in presets() else name, **changes)
    if game.max_length and game.max_length < game.min_length:
        raise BadInputError(f"the longest word ({game.max_length}) is below the shortest ({game.min_length})")
    return game


def values_in_force(settings: Settings) -> dict[str, tuple[Any, str]]:
    """Each setting's value and its source. One that is not set has the game's value."""
    settings = for_its_game(settings)
    game = game_in_force(settings)
    entries = {key: (getattr(settings, key), settings.sources[key]) for key in KEYS}
    for key in _GAME_OVERRIDES:
        if getattr(settings, key) is None and getattr(game, key) is not None:
            entries[key] = getattr(game, key), f"game {game.name}"
    for table in TABLES:
        for name, value in getattr(settings, table).items():
            entries[f"{table}.{name}"] = value, settings.sources[f"{table}.{name}"]
    return entries


def load_rules(settings: Settings, progress: Callable[[int, int], None] | None = None) -> Rules:
    """`progress` is called with the words done and their total, only while a word file is indexed."""
    game, language = game_in_force(settings), LANGUAGES[settings.language]
    if path := settings.dictionary:
        dictionary = Dictionary.load(path, language.code, cache_dir=cache_dir(), progress=progress)
        words = main_list(dictionary)
        name = f"{path} ({words.size:,} words kept, {words.skipped:,} entries skipped)"
    elif language.list_source:
        message = f"no {language.name} word list ships with boggle-assist; {language.list_source}"
        raise BadInputError(message, Remedy.GIVE_A_DICTIONARY)
    else:
        dictionary = Dictionary.shipped(language.code, game.words, slurs=settings.allow_slurs)
        words = main_list(dictionary)
        name = f"{game.words} word list"
        name = name if language.code == "en" else f"{language.name} {name}"
    warnings = tuple(f"{path} {warning}" for warning in words.warnings)
    return Rules(game, dictionary, name, language, settings.words if path else None, not path, warnings)
