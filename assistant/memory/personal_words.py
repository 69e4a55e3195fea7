"""The words that the user has added or blocked in a language, for one game or for all."""

from dataclasses import replace

from assistant.errors import BadInputError, Remedy
from assistant.settings.rules import Rules
from assistant.settings.store import Store
from solver.board import capitals, is_letters
from solver.words.language import Language
from solver.words.wordfile import LONGEST_WORD

ALL_GAMES = ALL_LANGUAGES = "*"
# Game (or ALL_GAMES) -> word -> "add" or "block".
ByGame = dict[str, dict[str, str]]
# Language -> ByGame. Version 1 had no languages, so its words count in all of them.
PERSONAL_WORDS = Store("words", upgrades=(lambda by_game: {ALL_LANGUAGES: by_game} if by_game else {},))


def in_language(stored: dict[str, ByGame], language: Language) -> ByGame:
    shared, own = stored.get(ALL_LANGUAGES, {}), stored.get(language.code, {})
    return {game: shared.get(game, {}) | own.get(game, {}) for game in shared | own}


def with_personal_words(rules: Rules) -> Rules:
    """What is said for this game overrides what is said for all games."""
    by_game = in_language(PERSONAL_WORDS.read(), rules.language)
    entries = by_game.get(ALL_GAMES, {}) | by_game.get(rules.game.name, {})
    added = [word for word, said in entries.items() if said == "add"]
    blocked = [word for word, said in entries.items() if said == "block"]
    if not (added or blocked):
        return rules
    return replace(rules, dictionary=rules.dictionary.edited(add=added, block=blocked))


def change_personal_words(action: str, texts: list[str], game: str, language: Language) -> list[str]:
    """`action` is "add", "block" or "forget". Returns the words as they are stored."""
    words = [language.capitals(text) for text in texts]
    for word in words:
        if not is_letters(word) or len(word) > LONGEST_WORD:
            raise BadInputError(f"{word!r} is not a word of letters only; nothing was changed")
    with PERSONAL_WORDS.editing() as stored:
        known = set(map(capitals, in_language(stored, language).get(game, {})))
        if action == "forget" and (absent := [word for word in words if word not in known]):
            message = f"{', '.join(absent)}: not in your {language.name} list for {scope_name(game)}"
            raise BadInputError(message, Remedy.LIST_PERSONAL_WORDS)
        for code in (language.code, ALL_LANGUAGES) if action == "forget" else (language.code,):
            by_game = stored.pop(code, {})
            entries = {capitals(word): said for word, said in by_game.pop(game, {}).items()}
            entries |= dict.fromkeys(words, action)
            if kept := {word: said for word, said in sorted(entries.items()) if said != "forget"}:
                by_game[game] = kept
            if by_game:
                stored[code] = by_game
    return words


def blocked_words() -> list[tuple[str, str, str]]:
    """Each with its language's code and its game."""
    return [
        (word, code, game)
        for code, by_game in PERSONAL_WORDS.read().items()
        for game, entries in by_game.items()
        for word, said in entries.items()
        if said == "block"
    ]


def unblock(word: str, code: str, game: str) -> None:
    with PERSONAL_WORDS.editing() as stored:
        stored.get(code, {}).get(game, {}).pop(word, None)


def unblock_in_a_game(word: str, game: str, language: Language) -> None:
    """In this game and language, or else wherever it was blocked before those were changed."""
    blocks = [each for each in blocked_words() if each[0] == word and each[2] != ALL_GAMES]
    if blocks:
        unblock(*max(blocks, key=lambda each: (each[2] == game, each[1] == language.code)))


def scope_name(game: str) -> str:
    return "all games" if game == ALL_GAMES else game
