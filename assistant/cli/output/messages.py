"""The command line's words for what the pipeline reports."""

from collections.abc import Mapping

from assistant.errors import AssistError, Remedy
from assistant.pipeline.session import Session
from assistant.pipeline.solve import Solution
from assistant.play.outcome import ANSWER_SECONDS, EndReason, Outcome
from assistant.settings.load import OverrideError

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
        "In your desktop's keyboard settings you can give shortcuts to `boggle-assist capture --play` and "
        "`boggle-assist stop`; or use `watch --auto`"
    ),
    Remedy.USE_TERMINAL_HINTS: "`watch --steps` shows the words in the terminal instead",
    Remedy.RUN_DOCTOR: "`boggle-assist doctor` has the fix",
}

# A play that failed is described by its error.
END_REASONS = {
    EndReason.DONE: "every word was entered",
    EndReason.LIMIT: "the word limit was reached",
    EndReason.TIME: "the time was up",
    EndReason.DOUBT: "too many tiles are doubtful",
    EndReason.CUT_OFF: "the board may be cut off",
    EndReason.CANCELLED: "play was cancelled",
    EndReason.STOP_KEY: "the stop key was pressed",
    EndReason.INTERRUPTED: "Ctrl-C was pressed",
    EndReason.TERMINATED: "the program was told to stop",
    EndReason.CORNER: "the pointer is in a screen corner",
    EndReason.MOUSE: "the mouse was moved",
    EndReason.MODIFIER: "a modifier key stayed down",
    EndReason.FOCUS: "the focus went to another window",
    EndReason.NOT_IN_FOCUS: "the game's window is not in focus, or is partly hidden; click it and try again",
    EndReason.ADDRESS_BAR: (
        "the focus is in the browser's address bar; click the game's text box or page, and try again"
    ),
    EndReason.BOX_NOT_EMPTY: "the text box holds text that is not ours to delete; empty it, and try again",
    EndReason.UNSURE_BOX: (
        "the text box in focus may not be a game's; click the game's own box, "
        f"or if this is the one, play again within {ANSWER_SECONDS} s"
    ),
    EndReason.KEYS_ELSEWHERE: (
        "the game no longer gets the keys; if the round is still on, click its text box and play again"
    ),
    EndReason.DIALOG: "a dialog is open; answer it, and play again",
    EndReason.BOARD_GONE: "the board is gone or stayed covered",
    EndReason.BOARD_CHANGED: "the board has other letters",
    EndReason.NO_EFFECT: (
        "the game shows no sign of taking words; start the round, click its text box, or try another --input"
    ),
    EndReason.NO_ENDING: (
        "no way to end a word was found; play again, and when the word stays chosen, enter it yourself"
    ),
    EndReason.NO_CLEARING: (
        "a word stays chosen, and no way to clear it was found; play again, and clear such a word yourself"
    ),
    EndReason.ROUND_OVER: "the game takes no more words, so the round seems to be over",
    EndReason.BUTTON: "the --submit position is outside the game's window",
    EndReason.BUSY: "another boggle-assist is playing",
}

CUT_OFF = "the board may be cut off by an edge; bring all of it into view, or give --region if it is whole"
STRAYED = "a few letters may have gone to another text box, where they were left; no Enter followed them"

VERDICTS = ("accepted", "refused", "unverified")
# What the player is asked to show, with the seconds that they have for it.
REQUESTS = {
    "end": "Show me how this game takes a word: enter the chosen word yourself, within {:.0f} s.",
    "clear": "Show me how this game clears a word: clear the chosen word yourself, within {:.0f} s.",
}


def flag_for(key: str) -> str:
    """The flag that overrides a setting."""
    return f"--{key.replace('_', '-')}"


def describe(error: Exception) -> str:
    """What is wrong, and what to do about it here."""
    if isinstance(error, OverrideError):
        return f"{flag_for(error.key)}: {error.problem}"
    if isinstance(error, AssistError) and error.remedy:
        return f"{error}. {REMEDIES[error.remedy]}"
    return str(error)


def why_it_ended(outcome: Outcome) -> str:
    return describe(outcome.error) if outcome.error else END_REASONS[outcome.end]


def verdict_counts(counts: Mapping[str, int]) -> str:
    return ", ".join(f"{counts[verdict]:,} {verdict}" for verdict in VERDICTS if counts[verdict])


def warnings(session: Session) -> list[str]:
    """Where the input was read one way and could have meant another."""
    if not (tier := session.rules.ignored_tier):
        return []
    asked = f"--words {tier}" if session.settings.is_overridden("words") else f"the setting `words: {tier}`"
    cause = f"only the shipped English list has tiers; all of {session.rules.word_list} is used"
    return [f"{asked} is ignored, because {cause}"]


def notes(solution: Solution) -> list[str]:
    """Where the scores may not be the game's."""
    game = solution.session.rules.game
    lines = [f"{game.name}: {game.note}"] if game.note else []
    if solution.ignores_bonuses:
        lines.append(f"the board has bonuses, which {game.name} ignores; try --game wordblitz or ruzzle")
    if solution.ignores_values:
        lines.append(f"the board has tile values, which {game.name} ignores; try --game wordament")
    return lines
