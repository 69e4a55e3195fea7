"""Boards and words as the pages get them. This JSON is between us and our pages, and is not offered."""

from collections.abc import Sequence
from typing import Any

from assistant.doctor.findings import Finding
from assistant.live.kept_board import KeptBoard
from assistant.live.round import Round
from assistant.pipeline import wording
from assistant.pipeline.hints import hint
from assistant.pipeline.session import Session
from assistant.pipeline.solve import Solution
from assistant.vision.reading import Reading
from assistant.web import messages
from solver import Tile, Word
from solver.board import UNREAD
from solver.game import presets
from solver.words.language import LANGUAGES

Record = dict[str, Any]


def board(solution: Solution, kept: KeptBoard, reading: Reading | None, words: Sequence[Word]) -> Record:
    rules, doubts = solution.session.rules, dict(kept.doubts)
    return {
        "rows": [
            [_tile(tile, doubts.get((row, column))) for column, tile in enumerate(tiles)]
            for row, tiles in enumerate(solution.board.rows)
        ],
        "words": [_word(word, solution) for word in words],
        "best_by_swaps": [_word(word, solution) for word in solution.best_by_swaps] if words else [],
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


def hints(now: Round) -> Record:
    word = now.clues.about(now.to_enter)
    return {
        "lengths": list(hint("lengths", now.to_enter).items()),
        "starts": hint("tiles", now.to_enter),
        "clue": {"letters": now.clues.letters_of(word), "path": now.clues.path_of(word)} if word else None,
        "has_more": bool(now.clues.unrevealed(now.to_enter)),
    }


def problem(finding: Finding) -> Record:
    return {
        "name": finding.name,
        "detail": messages.sentence(finding.detail),
        "fix": messages.fix_for(finding),
    }


def _tile(tile: Tile, options: Sequence[str] | None) -> Record:
    """Only a doubtful tile has `options`."""
    return {
        "text": tile.text,
        "bonus": tile.bonus,
        "value": tile.value,
        "gem": tile.gem,
        "doubtful": tile.text == UNREAD or options is not None,
        "options": options or [],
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
