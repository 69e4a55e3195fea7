"""The sentences about play that are the same in every front end."""

from assistant.play.outcome import ANSWER_SECONDS, EndReason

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
        "the game shows no sign of taking words; start the round, clear any chosen tiles, "
        "or click its text box"
    ),
    EndReason.NO_ENDING: (
        "no way to end a word was found; play again, and when the word stays chosen, enter it yourself"
    ),
    EndReason.NO_CLEARING: (
        "a word stays chosen, and no way to clear it was found; play again, and clear such a word yourself"
    ),
    EndReason.NO_BUTTON: (
        "no way to end a word was found, and this desktop does not show where you click; "
        'set `submit` to the "X,Y" of the game\'s button'
    ),
    EndReason.ROUND_OVER: "the game takes no more words, so the round seems to be over",
    EndReason.BUTTON: "the place that was given for the submit button is outside the game's window",
    EndReason.BUSY: "another boggle-assist is playing",
}

STRAYED = "a few letters may have gone to another text box, where they were left; no Enter followed them"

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
# What the player is asked to show, with the seconds that they have for it.
REQUESTS = {
    "end": "Show me how this game takes a word: enter the chosen word yourself, within {:.0f} s.",
    "clear": "Show me how this game clears a word: clear the chosen word yourself, within {:.0f} s.",
}
