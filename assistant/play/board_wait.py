"""Waits for a board that has moved or is covered."""

from assistant.play.dialogs import Dialogs
from assistant.play.interruptions import PlayAborted
from assistant.play.outcome import EndReason
from assistant.play.page import Page
from assistant.tracking.tracker import BoardState

# Between two slow searches for a lost board, the quick check runs for this many seconds.
_SEARCH_PAUSE = 0.1
# A board caught in an animation can look like another for a moment, so this many searches must agree.
_REPLACED_SEARCHES = 3


def await_board(
    page: Page, dialogs: Dialogs, seconds: float, deadline: float, must_return: bool
) -> bool | None:
    """True if it was covered, and False if it had only moved or lay under a dialog that our word raised.

    A board that stays away for `seconds` ends play if it `must_return`, and otherwise gives None.
    """
    page.guards.release_pointer()
    dialogs.close()
    give_up = page.clock.now() + (seconds if must_return else 0)
    covered, replaced = False, 0
    while (state := page.tracker.search()) is not BoardState.FOUND:
        covered, replaced = True, replaced + 1 if state is BoardState.REPLACED else 0
        if replaced == _REPLACED_SEARCHES or page.clock.now() > give_up:
            if not must_return:
                return None
            raise PlayAborted(EndReason.BOARD_CHANGED if replaced else EndReason.BOARD_GONE)
        if page.clock.now() > deadline:
            raise PlayAborted(EndReason.TIME)
        if page.guards.wait_until(page.tracker.in_place, _SEARCH_PAUSE):
            break
    return covered
