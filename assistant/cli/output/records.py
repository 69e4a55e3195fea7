"""The JSON of the command-line contract."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from assistant.cli.output import messages
from assistant.pipeline import wording
from assistant.pipeline.hints import hint
from assistant.pipeline.session import Session
from assistant.pipeline.solve import Solution
from assistant.play.outcome import Outcome
from solver import Board, Word
from solver.board import letters_of

if TYPE_CHECKING:  # Importing these would slow the start of `solve`.
    from assistant.play.plan import Plan
    from assistant.vision.reading import Reading
    from solver.search.check import WordCheck

Record = dict[str, Any]


def failure(source: str | None, status: str, message: str) -> Record:
    nothing: Record = {
        "rows": [],
        "bonuses": [],
        "gems": [],
        "values": None,
        "doubtful": [],
        "words": [],
        "total": 0,
        "ms": {},
    }
    return {"source": source, "status": status, "message": message, **nothing}


def values(board: Board, reading: Reading | None) -> list[list[int | None]] | None:
    """As they are printed, where the board was read from a picture."""
    known = {at: tile.value for at, tile in board.items() if tile.value is not None}
    known |= reading.printed_values if reading else {}
    grid = [[known.get((row, column)) for column in range(board.width)] for row in range(board.height)]
    return grid if known else None


def word(found: Word, solution: Solution | None = None) -> Record:
    record: Record = {"word": found.word, "score": found.score, "path": found.path, "common": found.common}
    if found.letters != found.word:
        record["letters"] = found.letters
    if found.swaps:
        record["swaps"] = [[*at, letter] for at, letter in found.swaps]
    if solution and solution.has_gems:
        record["gems"], record["gems_spent"] = solution.gems_of(found)
    return record


def checked(check: WordCheck, on_board: bool) -> Record:
    counts = {"counts": bool(check.found)} if on_board else {}
    found = word(check.found) if check.found else {}
    return {"word": check.word, "is_word": check.is_word, **counts, "reason": check.reason, **found}


def warnings(session: Session, *others: str) -> Record:
    """The key is there only if there is a warning."""
    sentences = [*messages.warnings(session), *others]
    return {"warnings": sentences} if sentences else {}


def solved(source: str, solution: Solution, hint_kind: str | None, reading: Reading | None = None) -> Record:
    rules, sort = solution.session.rules, solution.session.settings.sort
    board, doubtful = solution.board, reading.doubtful if reading else []
    ms = {"capture": 0, "locate": 0, "read": 0, **(reading.ms if reading else {}), "solve": solution.ms}
    record: Record = {
        "source": source,
        "status": "doubtful" if solution.is_in_doubt(reading) else "ok",
        "rows": letters_of(board),
        "bonuses": [[*position, kind] for position, tile in board.items() for kind in tile.bonuses],
        "values": values(board, reading),
        "doubtful": doubtful,
        "words": [word(each, solution) for each in solution.in_order(solution.words, sort)],
        "total": solution.total,
        "ms": {step: round(time, 1) for step, time in ms.items()},
        "game": rules.game.name,
        "game_source": wording.game_source(solution.session.settings),
        "game_reason": wording.assumed_game(solution) or None,
        "language": rules.language.code,
        "gems": [position for position, tile in board.items() if tile.gem],
        "word_list": rules.word_list,
        "board": str(board),
        "notes": messages.notes(solution),
        **warnings(solution.session, *messages.board_warnings(solution, reading)),
    }
    if reading:
        options = [reading.guesses[position].options for position in doubtful]
        record["alternatives"] = [
            {text: round(probability, 3) for text, probability in each} for each in options
        ]
        record |= {"bounds": reading.screen_bounds, "other_boards": reading.other_boards}
    if solution.best_by_swaps:
        record["best_by_swaps"] = [word(each, solution) for each in solution.best_by_swaps]
    if own := solution.tally:
        found, missed = ([each.word for each in words] for words in (own.found, own.missed))
        record |= {"found": found, "missed": missed, "strays": own.unknown, "share": round(own.share, 4)}
    if hint_kind:
        record["hint"] = hint(hint_kind, solution.remaining)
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
    return {"plan": steps, "input": plan.input_method}


def played(outcome: Outcome) -> Record:
    """After a failure, the record has the status and the message of an error too."""
    why = messages.why_it_ended(outcome)
    return ({"status": "error", "message": why} if outcome.error else {}) | {
        "entered": [each.word for each in outcome.entered],
        "accepted": [each.word for each in outcome.accepted],
        "refused": [each.word for each in outcome.refused],
        "unverified": [each.word for each in outcome.unverified],
        "input": outcome.input_method,
        "stopped": why if outcome.end.is_stop else None,
        "ended": outcome.end.value,
        "points": outcome.points,
        "game_points": outcome.game_points,
        "left_out": len(outcome.held_back) + len(outcome.not_reached),
        "seconds": round(outcome.seconds, 3),
        "skipped": [each.word for each in (*outcome.untypable, *outcome.missed)],
    }
