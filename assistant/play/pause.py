"""Waits for a board that has moved or is covered."""

from assistant.play.dialogs import Dialogs
from assistant.play.interruptions import PlayAborted
from assistant.play.outcome import EndReason
from assistant.play.page import Page
from assistant.play.tiles import Tiles
from assistant.tracking.tracker import BoardState

# Between two slow searches for a lost board, the quick check runs for this many seconds.
_SEARCH_PAUSE = 0.1
# A board caught in an animation can look like another for a moment, so this many searches must agree.
_REPLACED_SEARCHES = 3


def await_board(page: Page, tiles: Tiles, dialogs: Dialogs, seconds: float, deadline: float) -> None:
    """A board that stays away for `seconds` ends play."""
    page.guards.release_pointer()
    dialogs.close()
    was, places = page.board, page.tracker.places
    with page.guards.players_turn(deadline, EndReason.TIME):
        _search(page, seconds)
    if page.tracker.places != places:
        tiles.start_afresh()
    elif page.board != was:
        tiles.follow()


def _search(page: Page, seconds: float) -> None:
    give_up, replaced = page.clock.now() + seconds, 0
    while (state := page.tracker.search()) is not BoardState.FOUND:
        replaced = replaced + 1 if state is BoardState.REPLACED else 0
        if replaced == _REPLACED_SEARCHES or page.clock.now() > give_up:
            raise PlayAborted(EndReason.BOARD_CHANGED if replaced else EndReason.BOARD_GONE)
        if page.guards.wait_until(page.tracker.in_place, _SEARCH_PAUSE):
            break
