"""The JSON of the command-line contract."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from assistant.hints import hint
from assistant.show.listing import View
from assistant.solution import Solution, sort_words
from solver import Board, Word

if TYPE_CHECKING:  # `solve` must not pay for importing these
    from assistant.play.outcome import Outcome
    from assistant.play.plan import Plan
    from assistant.vision.reading import Reading

Record = dict[str, Any]


def failure(source: str | None, status: str, message: object) -> Record:
    nothing = {"rows": [], "bonuses": [], "doubtful": [], "words": [], "total": 0, "ms": {}}
    return {"source": source, "status": status, "message": str(message), **nothing}


def rows(board: Board) -> list[list[str]]:
    return [[tile.text for tile in row] for row in board.rows]


def word(found: Word) -> Record:
    letters = {"letters": found.letters} if found.letters != found.word else {}
    return {"word": found.word, "score": found.score, "path": found.path, "common": found.common, **letters}


def solved(source: str, solution: Solution, view: View, reading: Reading | None = None) -> Record:
    board, doubtful = solution.board, reading.doubtful if reading else []
    ms = {"capture": 0, "locate": 0, "read": 0, **(reading.ms if reading else {}), "solve": solution.ms}
    record: Record = {
        "source": source,
        "status": "doubtful" if doubtful else "ok",
        "rows": rows(board),
        "bonuses": [[*position, tile.bonus] for position, tile in board.items() if tile.bonus],
        "doubtful": doubtful,
        "words": [word(each) for each in sort_words(solution.words, view.sort)],
        "total": solution.total,
        "ms": {step: round(time, 1) for step, time in ms.items()},
        "game": solution.rules.game.name,
        "word_list": solution.rules.word_list,
        "board": str(board),
        "notes": solution.notes,
    }
    if reading:
        options = [reading.guesses[position].options for position in doubtful]
        record["alternatives"] = [{text: round(chance, 3) for text, chance in each} for each in options]
        record |= {"bounds": reading.screen_bounds, "other_boards": reading.other_boards}
    if own := view.tally(solution):
        found, missed = ([each.word for each in words] for words in (own.found, own.missed))
        record |= {"found": found, "missed": missed, "strays": own.strays, "share": round(own.share, 4)}
    if view.hint:
        record["hint"] = hint(view.hint, view.wanted(solution))
    return record


def planned(plan: Plan, reading: Reading | None) -> Record:
    steps = [
        {
            "word": each.word,
            "score": each.score,
            **plan.actions(each, reading),
            "seconds": round(plan.duration(each), 3),
        }
        for each in plan.expected()
    ]
    return {"plan": steps, "input": plan.method}


def played(outcome: Outcome) -> Record:
    return {
        "entered": [each.word for each in outcome.entered],
        "stopped": outcome.end.value if outcome.end.is_guard else None,
        "ended": outcome.end.name.lower(),
        "points": outcome.points,
        "seconds": round(outcome.seconds, 3),
        "skipped": [each.word for each in (*outcome.untypable, *outcome.missed)],
    }
