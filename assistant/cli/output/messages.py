"""The command line's words for what the pipeline reports."""

from __future__ import annotations

import shlex
import sys
from collections.abc import Mapping
from typing import TYPE_CHECKING

from assistant.errors import AssistError, Remedy
from assistant.pipeline import wording
from assistant.pipeline.fit import misfit
from assistant.pipeline.session import Session
from assistant.pipeline.solve import Solution
from assistant.play.outcome import EndReason, Outcome
from assistant.settings.load import OverrideError
from assistant.settings.rules import Rules
from assistant.settings.schema import AUTO
from solver import Board
from solver.board import counted_from_1
from solver.game import counts_values, presets
from solver.words.language import LANGUAGES, Language

if TYPE_CHECKING:  # Importing it would slow the start of `solve`.
    from assistant.vision.reading import Reading

_MOST_SUGGESTIONS, _MOST_LETTERS = 3, 8

# The desktop's PATH may not have our command.
_COMMAND = shlex.join([sys.executable, "-m", "assistant"])

REMEDIES = {
    Remedy.SHOW_THE_BOARD: "Bring the whole board into view, or give --region",
    Remedy.CROP_OR_TYPE_THE_BOARD: "Try --region, or type the board into `solve`",
    Remedy.SAVE_A_REGION: "Drag one out with: boggle-assist region NAME",
    Remedy.FORGET_THE_PROFILE: "Give --language again, or use `boggle-assist profiles --forget`",
    Remedy.LIST_PERSONAL_WORDS: "See `boggle-assist words list`",
    Remedy.GIVE_A_DICTIONARY: "That --language needs --dictionary FILE",
    Remedy.USE_BUILTIN_READER: "Or use --ocr builtin",
    Remedy.USE_CLIPBOARD: "You can also take a screenshot yourself, and use `capture --clipboard`",
    Remedy.USE_DESKTOP_SHORTCUTS: (
        f"In your desktop's keyboard settings you can give shortcuts to `{_COMMAND} capture --play` and "
        f"`{_COMMAND} stop`; or use the buttons of `boggle-assist app`"
    ),
    Remedy.USE_TERMINAL_HINTS: "`boggle-assist app` or `watch --steps` shows the words instead",
    Remedy.RESET_THE_PHONE: "--reset-phone gives the phone another port",
    Remedy.RUN_DOCTOR: "`boggle-assist doctor` has the fix",
}

_TEACH = "; play with --teach, and enter one word by hand when you are asked"
CUT_OFF = "the board may be cut off by an edge; bring all of it into view, or give --region if it is whole"


def flag_for(key: str) -> str:
    """The flag that overrides a setting."""
    return f"--{key.replace('_', '-')}"


def flags_from_the_board(solution: Solution) -> list[tuple[str, str]]:
    """With these, `solve` goes by what only the picture has shown."""
    game = [("--game", solution.session.settings.game)] if solution.session.evidence else []
    return game + [("--avoids", counted_from_1(position)) for position in solution.used_up]


def describe(error: Exception) -> str:
    """What is wrong, and what to do about it here."""
    if isinstance(error, OverrideError):
        return f"{flag_for(error.key)}: {error.fault}"
    if isinstance(error, AssistError) and error.remedy:
        return f"{error}. {REMEDIES[error.remedy]}"
    return str(error)


def why_it_ended(outcome: Outcome) -> str:
    if outcome.error:
        return describe(outcome.error)
    return wording.why_it_ended(outcome) + _TEACH * (outcome.end is EndReason.NO_EFFECT)


def verdict_counts(counts: Mapping[str, int]) -> str:
    return ", ".join(f"{counts[verdict]:,} {verdict}" for verdict in wording.VERDICTS if counts[verdict])


def warnings(session: Session) -> list[str]:
    """Where the input was read one way and could have meant another."""
    sentences = list(session.rules.warnings)
    if tier := session.rules.ignored_tier:
        asked = (
            f"--words {tier}" if session.settings.is_overridden("words") else f"the setting `words: {tier}`"
        )
        sentences.append(
            f"{asked} is ignored, since this list marks no words as common: {session.rules.word_list}"
        )
    return sentences


def board_warnings(solution: Solution, reading: Reading | None) -> list[str]:
    session = solution.session
    sentences = [
        *solution.warnings,
        *wording.remembered(session.settings),
        *(_reading_warnings(solution, reading) if reading else ()),
    ]
    if not (reading and reading.other_script):
        sentences += fit_warnings(solution.board, session.rules)
    return sentences


def fit_warnings(board: Board, rules: Rules) -> list[str]:
    found = misfit(board, rules)
    if found.is_list_foreign:
        return [
            "hardly any word of the list can be spelt with this board's alphabet; "
            "if it is the right list, it may be in an old encoding, so save it as UTF-8"
        ]
    if not found.lacking or not (rules.is_shipped or found.languages):
        return []
    flags = " or ".join(map(_flags_for, found.languages[:_MOST_SUGGESTIONS])) or "--dictionary FILE"
    letters = " ".join(found.lacking[:_MOST_LETTERS])
    return [f"the board has {letters}, which {rules.language.name} lacks; try {flags}"]


def _flags_for(language: Language) -> str:
    return f"--language {language.code}" + " --dictionary FILE" * bool(language.list_source)


def _reading_warnings(solution: Solution, reading: Reading) -> list[str]:
    sentences = [CUT_OFF] * reading.may_be_cut_off
    if script := reading.other_script:
        flags = _flags_for(next(language for language in LANGUAGES.values() if language.script == script))
        sentences.append(f"the board has {script} letters; to read them, give a language, such as {flags}")
    for position in solution.unsure_bonuses(reading):
        place, tile = counted_from_1(position), reading.board[position]
        fix = f"--fix {place}={tile.text}:{tile.bonus}"
        sentences.append(
            f"the bonus at {place} is unclear, and was taken for {tile.bonus}; confirm it with {fix}"
        )
    if reading.unread_values and counts_values(solution.session.rules.game):
        tiles = " ".join(map(counted_from_1, reading.unread_values))
        sentences.append(
            f"the printed value could not be read at {tiles}, so the game's own value counts there"
        )
    return sentences


def assumptions(solution: Solution) -> list[str]:
    """The lines of notes for a person, who is told first which game was assumed."""
    game = [f"{assumed}; --game NAME changes that"] if (assumed := wording.assumed_game(solution)) else []
    return [f"Note: {note}" for note in (*game, *notes(solution))]


def notes(solution: Solution) -> list[str]:
    """Where the scores may not be the game's."""
    game = solution.session.rules.game
    lines = [*wording.assumed_letters(solution), *[f"{game.name}: {game.note}"] * bool(game.note)]
    is_valued_by_table = (
        solution.session.settings.game != AUTO
        and game.letter_values
        and any(tile.choices and tile.value is None for _, tile in solution.board.items())
    )
    if is_valued_by_table and solution.session.rules.language.code != "en" and game.name in presets():
        lines.append(f"these are the English letter values of {game.name}")
    if solution.ignores_bonuses:
        lines.append(f"the board has bonuses, which {game.name} ignores; try --game auto")
    elif solution.ignores_values:
        lines.append(f"the board has tile values, which {game.name} ignores; try --game auto")
    return lines
