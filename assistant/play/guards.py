"""The conditions that end play. They are checked before everything that is sent."""

import math
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from typing import TypeVar

from assistant.desktop.capabilities import Capability
from assistant.desktop.interface import ESCAPE, Desktop, Window
from assistant.errors import DeviceError, UnavailableError
from assistant.geometry import Point, Rect
from assistant.play.hearing import Hearing
from assistant.play.interruptions import CancelToken, PlayAborted
from assistant.play.outcome import EndReason

# A wait looks at the screen several times a frame, and checks the guards about once a frame.
_POLL_SECONDS = 0.003
_CHECK_SECONDS = 0.02
# As it goes on it looks less often, resting for this share of the time so far.
_POLL_SHARE = 0.08
# How many seconds the user gets to let go of a hotkey and its modifiers.
_LONGEST_HOLD = 10
# The player's input is heard within this many seconds.
_HEARING_SECONDS = 0.02
# A hand that rests on the mouse, or rounding on a scaled screen, moves the pointer this far.
_POINTER_SLACK = 4
# A busy system reports our own moves late. Play goes on while it is no more than this many behind.
_MOVES_BEHIND = 3
# If it is further behind, by up to the clicks of two long words, it gets this many seconds to catch up.
_MOVES_REMEMBERED, _CATCH_UP_SECONDS = 32, 0.5

_Found = TypeVar("_Found")


class Guards:
    """Every letter, move and click goes through here, and so does every wait.

    Each method that checks raises `PlayAborted` if a guard has tripped.
    """

    def __init__(self, desktop: Desktop, window: Window, cancel: CancelToken, monitors: list[Rect]) -> None:
        self._desktop, self._window, self._cancel = desktop, window, cancel
        self.clock, self.picture_delay = desktop.clock, desktop.picture_delay
        self._keyboard = desktop.keyboard
        self.sees_pointer, self.pointer_keeps_time = (
            desktop.pointer.sees_the_player,
            desktop.pointer.keeps_time,
        )
        self.knows_focus = desktop.backend.can(Capability.FOCUS)
        self._has_hotkeys = desktop.backend.can(Capability.HOTKEYS)
        self._corners = outer_corners(monitors)
        self._pointer_was: deque[Point] = deque(maxlen=_MOVES_REMEMBERED)
        self._has_the_pointer = False  # Until our next move, the player may use the mouse.
        self._checked, self.deadline = 0.0, math.inf
        self._pointer_rests = self.pointer_position()
        self._hearing, self._listening = Hearing(self.clock), ExitStack()
        self._has_sent, self._last_key = False, -math.inf
        self._turn: tuple[float, EndReason] | None = None

    def close(self) -> None:
        self.release_pointer()
        self._listening.close()

    @property
    def has_typed_past_the_player(self) -> bool:
        """Whether keys went out after a key or a click of theirs, which may have moved the focus."""
        return self._last_key > (self._hearing.since or math.inf) - _HEARING_SECONDS

    @contextmanager
    def players_turn(self, until: float, reason: EndReason) -> Iterator[None]:
        """Meanwhile their keys and clicks do not end play. If the turn outlasts `until`, play ends."""
        self.check()
        self.release_pointer()
        self.accept_pointer()
        self._turn = until, reason
        try:
            yield
        finally:
            self._hearing.since = self._turn = None
        self.accept_pointer()

    def check(self) -> None:
        self._let_pointer_catch_up()
        self._check_at_once()

    def _check_at_once(self) -> None:
        position = self.pointer_position()
        if reason := self._cancel.reason:
            raise PlayAborted(reason)
        deadline, reason = min(filter(None, [(self.deadline, EndReason.TIME), self._turn]))
        if self.clock.now() > deadline:
            raise PlayAborted(reason)
        # The focus is asked for last, so that the key follows it as closely as can be.
        if self._desktop.focus() != self._window.id and self.knows_focus:
            if self._desktop.has_closed(self._window):
                raise DeviceError("the game's window has closed")
            raise PlayAborted(EndReason.FOCUS)
        if position and any(_apart(position, corner) <= 1 for corner in self._corners):
            raise PlayAborted(EndReason.CORNER)
        if position and self._has_the_pointer and self._moves_behind(position) > _MOVES_BEHIND:
            raise PlayAborted(EndReason.MOUSE)
        if self._hearing.since and not self._turn:
            raise PlayAborted(EndReason.PLAYER)
        self._checked = self.clock.now()

    def wait_until(self, condition: Callable[[], _Found], timeout: float = math.inf) -> _Found:
        """What the condition gave last. Between looks it rests, or a busy game could not draw."""
        looked = began = self.clock.now()
        deadline = began + timeout
        while not (found := condition()):
            now = self.clock.now()
            if self._cancel.reason or now - self._checked > _CHECK_SECONDS:
                self.check()
            if now >= deadline:
                break
            least = min(_CHECK_SECONDS, _POLL_SHARE * (now - began))
            self.clock.sleep(min(max(_POLL_SECONDS, least, now - looked - _POLL_SECONDS), deadline - now))
            looked = self.clock.now()
        return found

    def pause(self, seconds: float) -> None:
        if seconds > 0:
            self.wait_until(lambda: False, seconds)

    def tap(self, keys: Sequence[str], on_sent: Callable[[Sequence[str]], None] | None = None) -> None:
        """A guard may trip part of the way, so `on_sent` hears of the keys as they go."""
        batch = self._keyboard.keys_per_call
        for start in range(0, len(keys), batch):
            part = keys[start : start + batch]
            self._send(partial(self._keyboard.tap, part), "key", sum(key != ESCAPE for key in part))
            self._last_key = self.clock.now()
            if on_sent:
                on_sent(part)

    def move(self, point: Point) -> None:
        self.check()
        if not self._has_the_pointer and (position := self.pointer_position()):
            self._pointer_was.append(position)
        self._has_the_pointer = True
        self._desktop.pointer.move(point)
        self._pointer_was.append(point)
        self._pointer_rests = point

    def click(self, point: Point, hold: float) -> None:
        self._await_keys()
        self.move(point)
        self.press()
        self.clock.sleep(hold)
        self.release()

    def press(self) -> None:
        self._send(self._desktop.pointer.press, "press", 1)

    def release(self) -> None:
        """This has no check, because the button must never stay down."""
        self._desktop.pointer.release()

    def pointer_position(self) -> Point | None:
        return self._desktop.pointer.position()

    def accept_pointer(self) -> None:
        """Take the pointer's place now for its rest, wherever the player has put it."""
        self._pointer_rests = self.pointer_position()

    def has_player_moved_pointer(self) -> bool:
        position, rest = self.pointer_position(), self._pointer_rests
        return bool(position and rest and _apart(position, rest) > _POINTER_SLACK)

    def release_pointer(self) -> None:
        """Let go of the button. The user may use the mouse until our next move, say to close a pop-up."""
        if self._desktop.pointer.is_pressed:
            self.release()
        self._has_the_pointer = False

    def _let_pointer_catch_up(self) -> None:
        """Waits while the pointer is on a place that we left long ago. It is late there, or stuck."""
        deadline = self.clock.now() + _CATCH_UP_SECONDS
        while (
            self._has_the_pointer
            and (position := self.pointer_position())
            and _MOVES_BEHIND < self._moves_behind(position) < math.inf
            and self.clock.now() < deadline
        ):
            self.clock.sleep(_POLL_SECONDS)

    def _moves_behind(self, position: Point) -> float:
        """How many moves ago we sent the pointer there. It is infinite for a place that is not ours."""
        places = enumerate(reversed(self._pointer_was))
        return next((ago for ago, ours in places if _apart(position, ours) <= _POINTER_SLACK), math.inf)

    def _send(self, action: Callable[[], None], kind: str, count: int) -> None:
        self._let_pointer_catch_up()
        self._await_keys()
        with self._desktop.exclusive():
            self._check_at_once()
            self._hearing.expect(kind, count)
            action()
        if not self._has_sent:  # Until now, the player may still have been busy with starting play.
            self._has_sent = True
            with suppress(UnavailableError):
                self._listening.enter_context(self._desktop.watching(self._hearing.hear))
            self._hearing.begin()

    def _await_keys(self) -> None:
        """With Ctrl still down from the hotkey, a typed w would close the tab."""
        if not self.wait_until(lambda: not self._keys_held(), _LONGEST_HOLD):
            raise PlayAborted(EndReason.MODIFIER)

    def _keys_held(self) -> bool:
        """Whether a key is down that would change or swallow ours."""
        return self._keyboard.modifiers_held() or (self._has_hotkeys and self._desktop.hotkeys.held())


def outer_corners(monitors: list[Rect]) -> list[Point]:
    """The corners that stop a pointer. Where two monitors meet, it only passes through."""
    return [
        (x, y)
        for monitor in monitors
        for x, out_x in ((monitor.left, -1), (monitor.right - 1, 1))
        for y, out_y in ((monitor.top, -1), (monitor.bottom - 1, 1))
        if not any(other.holds((x + out_x, y)) or other.holds((x, y + out_y)) for other in monitors)
    ]


def _apart(one: Point, other: Point) -> int:
    return max(abs(one[0] - other[0]), abs(one[1] - other[1]))
