"""The words that the user has added or blocked, for one game or for all."""

from assistant.errors import BadInputError, Remedy
from assistant.settings.store import Store
from solver.board import capitals, is_letters
from solver.words.wordfile import LONGEST_WORD

ALL_GAMES = "*"
# Game (or ALL_GAMES) -> word -> "add" or "block".
PERSONAL_WORDS = Store("words")


def personal_words(game: str) -> tuple[list[str], list[str]]:
    """The words to add and to block. What is said for this game overrides what is said for all games."""
    stored = PERSONAL_WORDS.read()
    entries = stored.get(ALL_GAMES, {}) | stored.get(game, {})
    added = [word for word, said in entries.items() if said == "add"]
    return added, [word for word, said in entries.items() if said == "block"]


def change_personal_words(action: str, texts: list[str], game: str) -> list[str]:
    """`action` is "add", "block" or "forget". Returns the words as they are stored."""
    words = [capitals(text) for text in texts]
    for word in words:
        if not is_letters(word) or len(word) > LONGEST_WORD:
            raise BadInputError(f"{word!r} is not a word of letters only; nothing was changed")
    with PERSONAL_WORDS.editing() as stored:
        entries = {capitals(word): said for word, said in stored.pop(game, {}).items()}
        if action != "forget":
            entries |= dict.fromkeys(words, action)
        elif absent := [word for word in words if word not in entries]:
            message = f"{', '.join(absent)}: not in your list for {scope_name(game)}"
            raise BadInputError(message, Remedy.LIST_PERSONAL_WORDS)
        else:
            entries = {word: said for word, said in entries.items() if word not in words}
        if entries:
            stored[game] = dict(sorted(entries.items()))
    return words


def scope_name(game: str) -> str:
    return "all games" if game == ALL_GAMES else game
