"""What a person is told about a reading, a plan and a play."""

from assistant.play.outcome import End, Outcome
from assistant.play.plan import FIRST_CLEARING, MOST_DOUBTFUL, Plan
from assistant.show.console import counted, paint, plain
from assistant.solution import Solution
from assistant.vision.reading import Reading


def reading_lines(reading: Reading, solution: Solution) -> list[str]:
    lines = []
    if reading.other_boards:
        lines.append(f"This is the largest of {reading.other_boards + 1} boards; --region picks another.")
    for row, column in reading.doubtful:
        options = reading.guesses[row, column].options
        likely = " or ".join(f"{text} ({chance:.0%})" for text, chance in options) or "blank or covered"
        fix = f"--fix {row + 1},{column + 1}={options[0][0] if options else 'TILE'}"
        lines.append(
            paint(
                f"Doubtful: row {row + 1}, column {column + 1} may be {likely}. Settle it: {fix}", fg="yellow"
            )
        )
    return [*lines, f"To edit the board: {solve_command(solution)}"]


def solve_command(solution: Solution) -> str:
    """Double quotes mean the same to sh, PowerShell and cmd."""
    rows = [" ".join(map(str, row)) for row in solution.board.rows]
    game = solution.rules.game.name
    options = [] if game == "boggle" else [f'--game "{plain(game)}"']
    if any(row.startswith("-") for row in rows):
        options.append("--")
    return " ".join(["boggle-assist solve", *options, *(f'"{row}"' for row in rows)])


def plan_lines(plan: Plan, reading: Reading | None, with_words: bool) -> list[str]:
    words = plan.expected()
    points, seconds = sum(word.score for word in words), sum(map(plan.duration, words))
    amount = f"{counted(len(words), 'word')} for {counted(points, 'point')}"
    lines = ["", f"Dry run: would {plan.method} {amount}, in about {seconds:.1f} s. Nothing was sent."]
    if reading and len(reading.doubtful) > MOST_DOUBTFUL:
        lines.append(f"No word is entered while more than {MOST_DOUBTFUL} tiles are doubtful.")
    if words and plan.method == "type":
        lines.append(f"First, to empty the text box: backspace x{len(FIRST_CLEARING)}")
    room = max((len(word.word) for word in words), default=0)
    for word in words if with_words else ():
        actions = plan.actions(word, reading)
        places = [f"{x},{y}" for x, y in actions.get("points", ())]
        if plan.method == "drag" and places:
            places = [f"press {' > '.join(places)} release"]
        steps = [f"click {place}" if plan.method == "click" else place for place in places]
        keys = actions.get("keys", [])
        erased = keys.count("backspace")
        steps += keys[: len(keys) - erased] + [f"backspace x{erased}"] * bool(erased)
        steps += [f"({row + 1},{column + 1})" for row, column in actions.get("tiles", ())]
        lines.append(f"  {word.word:{room}}  {' '.join(steps)}")
    return lines


def outcome_lines(outcome: Outcome, already: int) -> list[str]:
    amount = f"{counted(len(outcome.entered), 'word')} for {counted(outcome.points, 'point')}"
    why = (
        paint(outcome.end.value, fg="yellow")
        if outcome.end.is_guard or outcome.end is End.DOUBT
        else outcome.end.value
    )
    lines = [f"Entered {amount} in {outcome.seconds:.1f} s: {why}."]
    if already:
        lines.append(f"Left out {counted(already, 'word')} entered before; --restart enters them again.")
    for words, cause in (
        (outcome.untypable, "This keyboard cannot type"),
        (outcome.missed, "The tiles would not light for"),
    ):
        if words:
            lines.append(f"{cause}: {', '.join(word.word for word in words)}")
    return lines
