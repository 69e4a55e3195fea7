"""The sentences about the rules and about play that are the same in every front end."""

from assistant.pipeline.fit import reads_q_both_ways
from assistant.pipeline.solve import Solution
from assistant.play.outcome import EndReason, Outcome
from assistant.settings.schema import AUTO, DEFAULT, OVERRIDE, PICTURE, Settings
from solver import Word
from solver.game import counts_values

# A play that failed is described by its error.
END_REASONS = {
    EndReason.DONE: "no word is left that is worth sending",
    EndReason.LIMIT: "the word limit was reached",
    EndReason.TIME: "the time was up",
    EndReason.POINTS: "the points were reached",
    EndReason.DOUBT: "too many tiles are doubtful",
    EndReason.CUT_OFF: "the board may be cut off",
    EndReason.CANCELLED: "play was cancelled",
    EndReason.STOP_KEY: "the stop key was pressed",
    EndReason.INTERRUPTED: "Ctrl-C was pressed",
    EndReason.TERMINATED: "the program was told to stop",
    EndReason.CORNER: "the pointer is in a screen corner",
    EndReason.MOUSE: "the mouse was moved",
    EndReason.PLAYER: "you pressed a key or clicked",
    EndReason.MODIFIER: "a modifier key stayed down",
    EndReason.FOCUS: "the focus went to another window",
    EndReason.NOT_IN_FOCUS: "the game's window is not in focus, or is partly hidden; click it and try again",
    EndReason.BOX_NOT_EMPTY: "the text box already holds text; empty it, and try again",
    EndReason.KEYS_ELSEWHERE: (
        "the game no longer gets the keys; if the round is still on, click its text box and play again"
    ),
    EndReason.DIALOG: "a dialog is open; answer it, and play again",
    EndReason.BOARD_GONE: "the board is gone or stayed covered",
    EndReason.BOARD_CHANGED: "the board has other letters",
    EndReason.NO_EFFECT: "no way to enter words was found",
    EndReason.NO_CLEARING: "a word stays chosen, and no way to clear it was found",
    EndReason.ROUND_OVER: "the game takes no more words, so the round seems to be over",
    EndReason.BUTTON: "the place that was given for the submit button is outside the game's window",
    EndReason.BUSY: "another boggle-assist is playing",
}

STRAYED = "a few letters may have gone to another text box, so check it before you send anything from it"

NO_STOP_KEY = "There is no stop key here. To end play, switch to another workspace."

KEY_USES = {
    "solve": "lists the board's words",
    "play": "enters them for you",
    "stop": "stops entering words",
    "next": "skips a word",
    "previous": "goes back",
    "refused": "blocks a word that the game refused",
    "correct": "corrects a tile",
    "hide": "hides the hint",
}

VERDICTS = ("accepted", "refused", "unverified")
# What the player is asked to do, with the seconds that they have for it.
REQUESTS = {
    "word": "Show me how this game takes a word. Enter any word by hand, within {:.0f} s.",
    "point": "Show me where words go. Rest the pointer on the game's text box or button, within {:.0f} s.",
    "type": "Show me the game's text box. Type a word there, wait, and press Enter, within {:.0f} s.",
    "clear": "Show me how this game clears a word. Clear the chosen word yourself, within {:.0f} s.",
}
_MOST_NAMED = 10
METHODS = {"type": "typing", "drag": "dragging", "click": "clicking"}
_ENDINGS = {
    "label": "a button",
    "echo": "a button",
    "place": "a button",
    "enter": "Enter",
    "last": "the last tile",
}


def why_it_ended(outcome: Outcome) -> str:
    """Half a sentence, for a play that did not fail."""
    if outcome.end is EndReason.DONE and not (outcome.held_back or outcome.missed or outcome.untypable):
        return "every word was entered"
    if outcome.end is EndReason.NO_EFFECT and not outcome.tried:
        return "no way to enter words was found or shown in time"
    endings: dict[str, dict[str, None]] = {}
    for way in outcome.tried if outcome.end is EndReason.NO_EFFECT else ():
        endings.setdefault(METHODS[way.method], {})[_ENDINGS.get(way.ending, "letting go")] = None
    tried = "; ".join(f"{method} and then {' or '.join(each)}" for method, each in endings.items())
    return END_REASONS[outcome.end] + f" (tried: {tried})" * bool(tried)


def remembered(settings: Settings) -> list[str]:
    """Half a sentence, if a profile has chosen the game or the language."""
    keys = [key for key in ("game", "language") if settings.sources[key].startswith("profile ")]
    choices = " and ".join(f"the {key} {getattr(settings, key)}" for key in keys)
    if not keys:
        return []
    return [f"this site was last played with {choices}, which {settings.sources[keys[0]]} remembers"]


def game_source(settings: Settings) -> str:
    """What has chosen the game: a flag, the settings, a profile, the picture, or nothing but the default."""
    source = DEFAULT if settings.game == AUTO else settings.sources["game"]
    if source in (DEFAULT, OVERRIDE, PICTURE):
        return source
    return "profile" if source.startswith("profile ") else "settings"


def assumed_game(solution: Solution) -> str:
    """Half a sentence that says why, or nothing if the player has named the game."""
    session, game = solution.session, solution.session.rules.game
    if session.evidence:
        *others, last = session.evidence
        return f"this seems to be {game.title}, by its {', '.join(others)}{' and ' * bool(others)}{last}"
    if session.settings.game != AUTO:
        return ""
    if counts_values(game):
        return "no known game fits, so words are ranked by the values and bonuses on the board"
    return f"no other game was recognised, so words are scored as in {game.title}"


def assumed_letters(solution: Solution) -> list[str]:
    """Half a sentence for each thing that was assumed about the board's letters."""
    session, texts = solution.session, []
    if session.settings.sources["language"] == PICTURE:
        texts.append(f"the board has letters of {session.rules.language.name}, so its words are used")
    if reads_q_both_ways(session) and any(tile.text == "Q" for _, tile in solution.board.items()):
        texts.append("a bare Q may be Q or QU, so there are words of both kinds")
    if solution.used_up:
        texts.append("words through the greyed tiles are left out")
    return texts


def gems(solution: Solution, word: Word) -> str:
    """Such as "+2 -3 gems", or nothing if the word neither collects nor spends any."""
    collected, spent = solution.gems_of(word) if solution.has_gems else (0, 0)
    changes = [f"{count:+}" for count in (collected, -spent) if count]
    return " ".join([*changes, "gem" if changes == ["+1"] else "gems"]) if changes else ""


def left_out(outcome: Outcome) -> list[str]:
    """A sentence for each reason why words of the plan were not entered."""
    untypable = ", ".join(word.word for word in outcome.untypable[:_MOST_NAMED])
    untypable += " and others" * (len(outcome.untypable) > _MOST_NAMED)
    causes = (
        (outcome.held_back, "that this game is likely to refuse"),
        (outcome.not_reached * bool(outcome.entered), "because play ended first"),
        (outcome.untypable, f"that this keyboard cannot type: {untypable}"),
        (outcome.missed, "that did not reach the game"),
    )
    return [
        f"Left out {len(words):,} word{'s' * (len(words) > 1)} {cause}." for words, cause in causes if words
    ]
