"""macOS: sends keys and pointer events, with a mark by which our own event taps know them."""

import math
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import Quartz

from assistant.desktop.clock import Clock
from assistant.desktop.interface import ESCAPE, Keyboard, Pointer
from assistant.desktop.macos.layout import ANY_MODIFIER, KEY_CODES, keys_by_character
from assistant.desktop.macos.screen import place_of
from assistant.geometry import Point

# Any number serves that other programs are unlikely to put in an event's user data.
_OUR_MARK = 0xB0661E
# A letter that has no key of its own rides on this one, which is A on a US keyboard.
_ANY_LETTER_KEY = 0
# A mirrored phone may take one jump for a tap, so a drag also has a step just after its start and one just
# before its end. They lie at most this share of the way, and this many points, from there. So both stay
# on their tiles, well clear of the corner where a diagonal passes two others.
_STEP_SHARE, _LONGEST_STEP = 0.25, 12
# The window server gets this long for each event, so that it does not merge them.
_EVENT_SECONDS = 0.002
# A busy system reports the pointer's place late, by no more than this many steps.
_STEPS_BEHIND = 8


class MacKeyboard(Keyboard):
    """A letter carries both its text and its key on the user's layout, since a game may read either."""

    def __init__(self, is_in_dialog: Callable[[], bool]) -> None:
        self._is_in_dialog = is_in_dialog
        self._source = _new_source()
        self._letter_codes = keys_by_character()

    @contextmanager
    def prepared_for(self, letters: set[str]) -> Iterator[set[str]]:
        self._letter_codes = keys_by_character()  # The user may have changed the layout.
        yield set()

    def tap(self, keys: Sequence[str]) -> None:
        for key in keys:
            # What passes for an alert may ask for a password, so it gets no letter and no Enter.
            if key != ESCAPE and self._is_in_dialog():
                continue
            down, up = self._event(key, Quartz.kCGEventKeyDown), self._event(key, Quartz.kCGEventKeyUp)
            try:
                _post(down)
            finally:
                _post(up)

    def modifiers_held(self) -> bool:
        return bool(Quartz.CGEventSourceFlagsState(Quartz.kCGEventSourceStateHIDSystemState) & ANY_MODIFIER)

    def _event(self, key: str, kind: int) -> Any:
        # CGEventCreateKeyboardEvent would call the text input system, which only the main thread may do.
        event = Quartz.CGEventCreate(self._source)
        Quartz.CGEventSetType(event, kind)
        code = KEY_CODES.get(key) or self._letter_codes.get(key, _ANY_LETTER_KEY)
        Quartz.CGEventSetIntegerValueField(event, Quartz.kCGKeyboardEventKeycode, code)
        if key not in KEY_CODES:
            utf16_units = len(key.encode("utf-16-le")) // 2
            Quartz.CGEventKeyboardSetUnicodeString(event, utf16_units, key)
        return event


class MacPointer(Pointer):
    """While the button is down it sends drag events, because macOS does not take plain moves as a drag."""

    def __init__(self, clock: Clock) -> None:
        self._clock, self._source = clock, _new_source()
        # Posted events take effect later, so the button goes where we last moved to, and not by `position`.
        self._at = place_of(Quartz.CGEventCreate(None))
        self._gesture = 0
        self._steps: deque[tuple[Point, Point]] = deque(maxlen=_STEPS_BEHIND)

    def position(self) -> Point:
        """A step of ours counts as the end of its move, or it would look like the player's hand."""
        place = place_of(Quartz.CGEventCreate(None))
        return dict(self._steps).get(place, place)

    def move(self, point: Point) -> None:
        if not self.is_pressed:
            self._at = self.position()
            self._send(Quartz.kCGEventMouseMoved, point)
            return
        for step in _steps_between(self._at, point):
            self._steps.append((step, point))
            self._send(Quartz.kCGEventLeftMouseDragged, step)
        self._send(Quartz.kCGEventLeftMouseDragged, point)

    def press(self) -> None:
        # A press, its drags and its release share a number, which goes on from the system's count.
        presses = Quartz.CGEventSourceCounterForEventType(
            Quartz.kCGEventSourceStateHIDSystemState, Quartz.kCGEventLeftMouseDown
        )
        self._gesture = max(self._gesture, presses) + 1
        self.is_pressed = True
        self._send(Quartz.kCGEventLeftMouseDown, self._at)

    def release(self) -> None:
        self._send(Quartz.kCGEventLeftMouseUp, self._at)
        self.is_pressed = False

    def _send(self, kind: int, point: Point) -> None:
        event = Quartz.CGEventCreateMouseEvent(self._source, kind, point, Quartz.kCGMouseButtonLeft)
        fields = {
            Quartz.kCGMouseEventDeltaX: point[0] - self._at[0],
            Quartz.kCGMouseEventDeltaY: point[1] - self._at[1],
        }
        if kind != Quartz.kCGEventMouseMoved:
            fields |= {Quartz.kCGMouseEventNumber: self._gesture, Quartz.kCGMouseEventClickState: 1}
        for field, value in fields.items():
            Quartz.CGEventSetIntegerValueField(event, field, value)
        _post(event)
        self._at = point
        self._clock.sleep(_EVENT_SECONDS)


def _steps_between(start: Point, end: Point) -> list[Point]:
    if start == end:
        return []
    share = min(_STEP_SHARE, _LONGEST_STEP / math.dist(start, end))
    across, down = round(share * (end[0] - start[0])), round(share * (end[1] - start[1]))
    return [(start[0] + across, start[1] + down), (end[0] - across, end[1] - down)]


def _new_source() -> Any:
    source = Quartz.CGEventSourceCreate(Quartz.kCGEventSourceStateHIDSystemState)
    # macOS may hold back the player's own input for a moment after each event, and with it the stop key.
    Quartz.CGEventSourceSetLocalEventsSuppressionInterval(source, 0.0)
    return source


def _post(event: Any) -> None:
    Quartz.CGEventSetFlags(event, 0)  # Otherwise it would inherit Caps Lock.
    Quartz.CGEventSetIntegerValueField(event, Quartz.kCGEventSourceUserData, _OUR_MARK)
    Quartz.CGEventPost(Quartz.kCGHIDEventTap, event)


def is_ours(event: Any) -> bool:
    return bool(Quartz.CGEventGetIntegerValueField(event, Quartz.kCGEventSourceUserData) == _OUR_MARK)
