"""The pages' words for what the pipeline reports."""

from assistant.doctor.findings import Finding
from assistant.errors import AssistError, Remedy
from assistant.pipeline.fit import misfit
from assistant.pipeline.solve import Solution
from assistant.pipeline.wording import (
    STRAYED,
    assumed_game,
    assumed_letters,
    left_out,
    remembered,
    why_it_ended,
)
from assistant.play.outcome import EndReason, Outcome
from assistant.vision.reading import Reading
from solver.board import counted_from_1
from solver.game import counts_values

REMEDIES = {
    Remedy.SHOW_THE_BOARD: "Bring the whole board into view, and try again",
    Remedy.CROP_OR_TYPE_THE_BOARD: "Crop it to the board, or type the letters",
    Remedy.SAVE_A_REGION: "Point out the board again, under More",
    Remedy.FORGET_THE_PROFILE: "Choose the language here",
    Remedy.LIST_PERSONAL_WORDS: "It may be blocked for all games",
    Remedy.GIVE_A_DICTIONARY: "Choose another language, or name a dictionary in your settings",
    Remedy.USE_BUILTIN_READER: "Or set ocr to builtin in your settings",
    Remedy.USE_CLIPBOARD: "You can also take a screenshot yourself, and paste it here",
    Remedy.USE_DESKTOP_SHORTCUTS: "The buttons on this page do the same",
    Remedy.USE_TERMINAL_HINTS: "This page shows each word's path too",
    Remedy.RESET_THE_PHONE: "New address gives the phone another port",
    Remedy.RUN_DOCTOR: "The fix is at the foot of this page",
}


def sentence(text: str) -> str:
    """A path or a file's name keeps its case."""
    first, space, rest = text.partition(" ")
    if first.isalpha() and first.islower():
        first = first.capitalize()
    return f"{first}{space}{rest}".rstrip(".") + "."


def describe(error: Exception) -> str:
    remedy = error.remedy if isinstance(error, AssistError) else None
    return sentence(f"{error}. {REMEDIES[remedy]}" if remedy else str(error))


def fix_for(finding: Finding) -> str:
    return " ".join(sentence(part if isinstance(part, str) else REMEDIES[part]) for part in finding.fix)


def after_reading(solution: Solution, most: int) -> str:
    """It names the `most` best words, unless the player wants no spoilers."""
    count, words = len(solution.words), [] if solution.session.hint else solution.listed[:most]
    best = f" The best are {', '.join(word.word for word in words)}." * bool(words)
    return f"This board has {count:,} word{'s' * (count != 1)}.{best}"


def after_play(outcome: Outcome) -> str:
    why = describe(outcome.error) if outcome.error else sentence(why_it_ended(outcome))
    count, points = len(outcome.entered), outcome.points_to_show
    entered = f"Entered {count:,} word{'s' * (count != 1)} for {points:,} points. " * bool(count)
    why += " Teach it with one word, under More on the app's page." * (outcome.end is EndReason.NO_EFFECT)
    return " ".join([entered + why, *[sentence(STRAYED)] * outcome.strayed, *left_out(outcome)])


def notes(solution: Solution) -> list[str]:
    """What was assumed about the board."""
    return [sentence(text) for text in (assumed_game(solution), *assumed_letters(solution)) if text]


def warnings(solution: Solution, reading: Reading | None) -> list[str]:
    """They name no file, since a phone is shown them too."""
    rules, texts = solution.session.rules, [*solution.warnings, *remembered(solution.session.settings)]
    if reading:
        texts += _about_the_reading(solution, reading)
    if (found := misfit(solution.board, rules)).lacking:
        others = " or ".join(language.name for language in found.languages if not language.list_source)
        texts.append(f"the board has {' '.join(found.lacking)}, which {rules.language.name} lacks")
        texts[-1] += f"; try {others}" * bool(others)
    if solution.ignores_bonuses or solution.ignores_values:
        texts.append(f"the board has bonuses or values, which {rules.game.title} ignores; choose its game")
    return list(map(sentence, texts))


def _about_the_reading(solution: Solution, reading: Reading) -> list[str]:
    texts = []
    if reading.may_be_cut_off:
        texts.append("the board may be cut off; bring all of it into view, or add the missing line")
    if reading.other_boards:
        texts.append(f"this is the largest of {reading.other_boards + 1} boards")
    if unsure := solution.unsure_bonuses(reading):
        texts.append(f"the bonus at {' and '.join(map(counted_from_1, unsure))} is unclear")
    if reading.unread_values and counts_values(solution.session.rules.game):
        texts.append("some tiles' values could not be read, so those letters score as usual in this game")
    return texts
