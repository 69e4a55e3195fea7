"""Boards and words as the pages get them. This JSON is between us and our pages, and is not offered."""

from collections.abc import Sequence
from typing import Any

from assistant.pipeline import wording
from assistant.pipeline.session import Session
from assistant.pipeline.solve import Solution
from assistant.vision.reading import Reading
from assistant.web import messages
from solver import Tile, Word
from solver.board import UNREAD, Position
from solver.game import presets
from solver.words.language import LANGUAGES

Record = dict[str, Any]


def board(solution: Solution, reading: Reading | None, words: Sequence[Word]) -> Record:
    rules = solution.session.rules
    return {
        "rows": [
            [_tile(tile, (row, column), reading) for column, tile in enumerate(tiles)]
            for row, tiles in enumerate(solution.board.rows)
        ],
        "words": [_word(word, solution) for word in words],
        "count": len(solution.words),
        "total": solution.total,
        "rules": f"{rules.game.title}, {rules.language.name}",
        "notes": messages.notes(solution),
        "warnings": messages.warnings(solution, reading),
    }


def menus(session: Session | None) -> Record:
    """The games and the languages that can be chosen."""
    shipped = {code: language.name for code, language in LANGUAGES.items() if not language.list_source}
    own = {name: name for name in (session.settings.games if session else ()) if name not in presets()}
    return {"games": {name: game.title for name, game in presets().items()} | own, "languages": shipped}


def _tile(tile: Tile, position: Position, reading: Reading | None) -> Record:
    guess = reading.guesses.get(position) if reading else None
    is_doubtful = tile.text == UNREAD or bool(guess and not guess.is_sure)
    options = [text for text, _ in guess.options] if guess and is_doubtful else []
    return {
        "text": tile.text,
        "bonus": tile.bonus,
        "value": tile.value,
        "gem": tile.gem,
        "doubtful": is_doubtful,
        "options": options,
    }


def _word(word: Word, solution: Solution) -> Record:
    return {
        "word": word.word,
        "score": word.score,
        "path": word.path,
        "common": word.common,
        "swaps": [[*position, letter] for position, letter in word.swaps],
        "gems": wording.gems(solution, word),
        "meaning": solution.session.rules.language.meaning(word.word),
    }
