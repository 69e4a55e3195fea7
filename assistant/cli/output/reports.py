"""What a person is told about a reading, a plan and a play."""

import re
import shlex

from assistant.cli.output import messages
from assistant.cli.output.console import AMBER, counted, escape, is_terminal, paint
from assistant.pipeline import wording
from assistant.play.outcome import EndReason, Outcome
from assistant.play.plan import MOST_DOUBTFUL, Plan
from assistant.vision.reading import Reading
from solver import Board
from solver.board import counted_from_1


def reading_lines(reading: Reading, word_flags: list[tuple[str, str]], is_watching: bool) -> list[str]:
    """`word_flags` are the flags and values with which `solve` gives the same words."""
    lines = []
    if reading.other_boards:
        lines.append(f"This is the largest of {reading.other_boards + 1} boards; --region picks another.")
    # A whole board in another script needs a language, as its warning says, and no tile needs a fix.
    is_foreign = reading.other_script and len(reading.doubtful) * 2 > len(reading.guesses)
    for row, column in () if is_foreign else reading.doubtful:
        guess = reading.guesses[row, column]
        fix = f"{counted_from_1((row, column))}={guess.text if guess.options else 'TILE'}"
        how = f"type {fix} here" if is_watching else f"add --fix {fix}"
        place = f"row {row + 1}, column {column + 1}"
        lines.append(
            paint(f"Doubtful: {place} may be {guess.doubt}. To confirm or correct it, {how}", fg=AMBER)
        )
    # A person needs the command only if the board may be wrong.
    if not is_watching and (reading.is_in_doubt or not is_terminal()):
        lines.append(f"To edit the board: {_solve_command(reading.board, word_flags)}")
    return lines


def _solve_command(board: Board, flags: list[tuple[str, str]]) -> str:
    rows = [" ".join(map(str, row)) for row in board.rows]
    if all(len(str(tile)) == 1 and tile.text != "Q" for _, tile in board.items()):
        rows = [row.replace(" ", "") for row in rows]
    options = [f"{flag} {_quoted(value)}" for flag, value in flags]
    if any(row.startswith("-") for row in rows):
        options.append("--")
    return escape(" ".join(["boggle-assist solve", *options, *map(_quoted, rows)]))


def _quoted(text: str) -> str:
    """Double quotes mean the same to sh, PowerShell and cmd, unless the text has something to expand."""
    if text.isalnum():
        return text
    return shlex.quote(text) if re.search(r'["$`!]', text) else f'"{text}"'


def plan_lines(plan: Plan, reading: Reading | None, with_words: bool) -> list[str]:
    words = plan.expected()
    points, seconds = sum(word.score for word in words), sum(map(plan.duration, words))
    amount = f"{counted(len(words), 'word')} for {counted(points, 'point')}"
    lines = ["", f"Dry run: would {plan.input_method} {amount}, in about {seconds:.1f} s. Nothing was sent."]
    lines += left_out_lines(plan)
    room = max((len(word.word) for word in words), default=0)
    for word in words if with_words else ():
        actions = plan.actions(word, reading)
        places = [f"{x},{y}" for x, y in actions.get("points", ())]
        if plan.input_method == "drag" and places:
            places = [f"press {' > '.join(places)} release"]
        steps = [f"click {place}" if plan.input_method == "click" else place for place in places]
        keys = actions.get("keys", [])
        erased = keys.count("backspace")
        steps += keys[: len(keys) - erased] + [f"backspace x{erased}"] * bool(erased)
        steps += [f"({counted_from_1(tile)})" for tile in actions.get("tiles", ())]
        lines.append(f"  {word.word:{room}}  {' '.join(steps)}")
    return lines


def left_out_lines(plan: Plan) -> list[str]:
    """Why the plan lacks some words, or all of them."""
    if plan.refusal is EndReason.DOUBT:
        return [f"No word is entered while more than {MOST_DOUBTFUL} tiles are doubtful."]
    if plan.refusal is EndReason.CUT_OFF:
        return ["No word is entered while the board may be cut off."]
    if plan.refusal:
        return ["No word is entered while another window hides a part of the board."]
    return _entered_before_lines(plan)


def _entered_before_lines(plan: Plan) -> list[str]:
    words = counted(len(plan.entered_before), "word")
    return [f"Left out {words} entered before; --restart enters them again."] if plan.entered_before else []


def outcome_lines(outcome: Outcome, plan: Plan) -> list[str]:
    amount = f"{counted(len(outcome.entered), 'word')} for {counted(outcome.points_to_show, 'point')}"
    why = escape(messages.why_it_ended(outcome))
    if outcome.end.is_stop or outcome.end.is_doubt:
        why = paint(why, fg=AMBER)
    lines = [f"Entered {amount} in {outcome.seconds:.1f} s: {why}."]
    if outcome.entered:
        tally = messages.verdict_counts({each: len(getattr(outcome, each)) for each in wording.VERDICTS})
        lines.append(f"By {wording.METHODS[outcome.input_method or plan.input_method]}: {tally}.")
    if outcome.strayed:
        lines.append(paint(f"Warning: {wording.STRAYED}.", fg=AMBER))
    return lines + wording.left_out(outcome) + _entered_before_lines(plan)
