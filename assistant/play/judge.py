"""Finds the number that rises when a word counts, and says what it did for each word."""

import logging
import math
import re

from assistant.frame import Frame
from assistant.geometry import Rect
from assistant.play.boxes import LABEL_WORDS
from assistant.play.calibration import ANSWER_SECONDS, FRAME_SECONDS
from assistant.play.counter import (
    FADE_SECONDS,
    LABEL_GAP,
    SCORE_LABEL,
    Counter,
    may_be_mixed,
    numbers_in,
    steps,
    successor,
)
from assistant.play.dialogs import Dialogs
from assistant.play.page import Page
from assistant.play.refusals import Refusals
from assistant.play.spelling import is_nearly
from assistant.play.steps import Change
from assistant.vision.changes import changed_areas
from assistant.vision.page_text import Number

log = logging.getLogger(__name__)

# In this many seconds a page shows what it changes by itself, since its clock ticks.
_TICK_SECONDS = 1.05
# A score that counts up step by step has finished when it stands for this long, or at last after so long.
_STANDING_SECONDS, _LONGEST_ROLL = 0.2, 4.0
# Only a roll longer than this is worth overtaking. Words then go no faster, as a dropped one is not noticed.
_SLOW_ROLL = 0.5
# After so many words in a row without a verdict, play waits for one, in case the round is over.
_MOST_UNJUDGED = 12
# The first rises are watched to their end, to see whether the score rolls.
_WATCHED_RISES = 2
# A counter that could not be read for this many words in a row is sought anew.
_MOST_UNREAD = 2
# A number's label lies within this many of its heights, across and down.
_LABEL_REACH = (5, 1.8)
_COUNT = re.compile(r"words?|found|mots")
# A number with such a label rises for wrong words too, or is not this round's.
_NO_SCORE = re.compile(r"guesses|attempt|tries|played|wrong|mistake|invalid|incorrect|miss|error|best|high")


class ScoreJudge:
    """Watches the whole page until a number has risen with a word, and from then on that number alone."""

    def __init__(self, page: Page, dialogs: Dialogs, first: Frame, known: Rect | None) -> None:
        """`first` is the page as play found it, and `known` is where its score was the last time."""
        self._page, self._dialogs = page, dialogs
        self._first, self._began, self._before = first, page.clock.now(), first
        self._restless: list[Number] | None = None  # the numbers that change by themselves
        self._counter: Counter | None = None
        self._lost: Number | None = None  # A smaller number in its place is only a part of it.
        self._newcomer: Number | None = None  # It has no label, was not there at first, and has risen once.
        self._value, self._start, self._stood_since = 0, 0, 0.0
        self._is_a_score = self._is_a_count = self._rolls = self._has_counted = self.rose_unseen = False
        self._roll_seconds = 0.0  # how long the score took to count up for one of the first words
        self._unjudged = 0  # how many words in a row were ended while it was counting up
        self._judged_at = self._rise_due = 0.0
        self._rises = self._unread = self._base = 0
        self._refusals = Refusals(page, first, dialogs.words)
        self._refused_at: float | None = None
        self._known = known and page.from_board(known)

    @property
    def place(self) -> Rect | None:
        area = self._counter.number.area if self._counter else self._known
        return area and self._page.to_board(area)

    @property
    def score(self) -> int | None:
        return self._value if self._counter else None

    @property
    def first_score(self) -> int | None:
        return self._start if self._counter else None

    @property
    def points(self) -> int | None:
        """None unless the number is a score, and not a mere count."""
        return self._value - self._start if self._is_a_score else None

    @property
    def was_rolling(self) -> bool:
        """Whether the last word was ended while the score counted up, so that no rise can be its own."""
        return self._unjudged > 0

    def watch_the_page(self) -> None:
        """In a new game, see which numbers change by themselves. That takes a second, once."""
        if self._restless is None and not self._known:
            self._restless = [now for _, now in self._own_changes(self._first, self._began)]

    def mark(self, seconds_a_word: float = math.inf) -> bool:
        """Call this before a word is ended. True if an earlier word has counted after all.

        It waits for the score to stop rolling, unless that takes longer than each remaining word may.
        """
        if self._known and (number := self._number_at(self._known)):
            self._counter, self._value, self._restless = Counter(self._page, number), number.value, []
            self._start, self._rises = number.value, _WATCHED_RISES - 1
            self._name(self._first, number)
        self._known = None
        self.watch_the_page()
        is_too_slow = self._rises >= _WATCHED_RISES and self._roll_seconds > max(_SLOW_ROLL, seconds_a_word)
        if is_too_slow and self._unjudged < _MOST_UNJUDGED and self._is_rolling():
            self._unjudged, has_risen = self._unjudged + 1, False
        else:
            has_risen = self.settle()
        self._base = self._value
        if self._rises < _WATCHED_RISES or not self._counter:
            self._before = self._page.look()
        return has_risen

    def settle(self) -> bool:
        """The rest of a roll would pass for the next word's rise. True if the score rose for no word."""
        value, is_roll = self._value, self._has_counted or self.was_rolling
        if self._read() not in (None, value) or (self._rolls and is_roll):
            self._rolls |= is_roll
            self._await_standstill(_STANDING_SECONDS if is_roll else ANSWER_SECONDS / 2)
        self._unjudged = _MOST_UNJUDGED if self._is_rolling() else 0
        self._has_counted = False
        return self._value > value and not is_roll

    def _is_rolling(self) -> bool:
        """Whether the score is still counting up for an earlier word."""
        may_roll = self._rolls and (self._has_counted or self.was_rolling) and self._read() is not None
        return may_roll and self._page.clock.now() - self._stood_since < _STANDING_SECONDS

    def await_change(self, seconds: float) -> tuple[Change, float]:
        """What the score does within this time, and how long that took."""
        page, before = self._page, self._base
        looks = [page.clock.now()]
        self.rose_unseen, self._has_counted, self._refused_at, value = False, False, None, None
        if self.was_rolling:
            # No verdict can come, so this only keeps the pace. The next `settle` waits for the word's rise.
            self._rise_due, seconds = looks[0] + seconds, self._judged_at + _SLOW_ROLL - looks[0]

        def is_answered() -> bool:
            nonlocal value
            if self._counter:
                looks.append(page.clock.now())
                value = self._read()
                self._has_counted = value is not None and value > before and not self.was_rolling
            else:
                page.guards.pause(FRAME_SECONDS)
                looks.append(page.clock.now())
                self._has_counted = self._find_counter(now := page.look())
                # Such a message may be gone again before the wait is over.
                is_sought = seconds and not self._refused_at
                if is_sought and self._refusals.has_one(page.new_lines(self._before, now)):
                    self._refused_at = page.clock.now()
            # It may also be the first sign of a dialog, which gets the time to open.
            is_refused = self._refused_at and page.clock.now() > self._refused_at + page.reaction
            return self._has_counted or bool(is_refused) or self._dialogs.is_open_again()

        page.guards.wait_until(is_answered, seconds)
        self._judged_at = page.clock.now()
        # A look at the whole page is slow, and the rise came at some time since the one before it.
        took = (looks[-1] + looks[-2]) / 2 - looks[0]
        if not self._has_counted and self._dialogs.close():
            # The dialog may take a moment to fade from over the score.
            page.guards.wait_until(
                lambda: is_answered() or value is not None or not self._counter, page.reaction
            )
        if self._counter and self._rises < _WATCHED_RISES:
            self._check_counter()
        follows_a_gap = self._unread and self._rises  # Several words may have counted meanwhile.
        self._rises += self._has_counted
        self._unread = self._unread + 1 if value is None and not self._has_counted else 0
        if self._counter and self._unread >= _MOST_UNREAD:
            self._lost, self._counter = self._counter.number, None
        if self._has_counted:
            leaps = self._value > before + 1
            self._is_a_score |= leaps and not (self._is_a_count or follows_a_gap)
            # A count that leaps was misread before. In the first words, it may rather be another number.
            self.rose_unseen |= leaps and not self._is_a_score and self._rises > _WATCHED_RISES
            return Change.ROSE, took
        if value is None or self.was_rolling:
            return Change.UNKNOWN, took
        return Change.FELL if value < before else Change.SAME, took

    def leave_out_points(self) -> None:
        """What the score has gained so far was the player's."""
        self.settle()
        self._start, self._first = self._value, self._page.look()

    def start_afresh(self) -> bool | None:
        """Doubt the counter, and say whether the game's clock runs. None if it shows none."""
        page, frame = self._page, self._page.look()
        self._rises = min(self._rises, _WATCHED_RISES - 1)
        if self._own_changes(frame, page.clock.now()):
            return True
        return False if self.shows_a_clock() and page.guards.knows_focus else None

    def shows_a_clock(self) -> bool:
        return bool(self._restless) or any(each.is_in_a_time for each in numbers_in(self._page, self._first))

    def has_answered(self, letters: str) -> bool:
        """Whether the last word has come to stand on a line of its own, or is called wrong."""
        if self.says_no():
            return True
        lines = self._page.new_lines(self._before, self._page.look()).values()
        return any(is_nearly(re.sub(r"[\d?+]", "", text), letters) for text in lines)

    @property
    def has_just_said_no(self) -> bool:
        """Whether a message that calls a word wrong has come up since the last word was ended."""
        return bool(self._refused_at)

    def says_no(self) -> bool:
        return self.has_just_said_no or self._refusals.shows_one()

    def shows_a_score(self) -> bool:
        """Where rivals score, a lone nought may be theirs."""
        lines = self._page.lines(self._first).values()
        is_alone = all(each.is_in_a_time for each in self._restless or ())
        return bool(self._counter) or any(
            (text == "0" and is_alone) or (len(text.split()) <= LABEL_WORDS and SCORE_LABEL.search(text))
            for text in lines
        )

    def _own_changes(self, then: Frame, since: float) -> list[tuple[Number, Number]]:
        page = self._page
        page.guards.pause(since + _TICK_SECONDS + page.lag - page.clock.now())
        now = page.look()
        return [
            pair
            for pair in steps(page, then, now, changed_areas(then, now))
            if pair[0].value != pair[1].value
        ]

    def _read(self) -> int | None:
        if self._counter and (value := self._counter.read()) is not None:
            if value != self._value:
                self._value, self._stood_since = value, self._page.clock.now()
            return value
        return None

    def _await_standstill(self, seconds: float) -> None:
        def stands() -> bool:
            is_read = self._read() is not None
            return is_read and self._page.clock.now() > max(self._stood_since + seconds, self._rise_due)

        self._page.guards.wait_until(stands, _LONGEST_ROLL)

    def _check_counter(self) -> None:
        """The number that rose first, or that was remembered, may be the wrong one, and it may roll."""
        if self._has_counted:
            since = self._stood_since
            self._await_standstill(_STANDING_SECONDS)
            self._roll_seconds = max(self._roll_seconds, self._stood_since - since)
            self._rolls |= self._roll_seconds > 0
        self._has_counted |= self._find_counter(self._page.look(), only_a_score=not self._has_counted)

    def _find_counter(self, now: Frame, only_a_score: bool = False) -> bool:
        """Of the numbers that have risen since the mark, take the one that is most like a score."""
        page = self._page
        risen = [
            (bool(SCORE_LABEL.search(label)), number.value > then.value + 1, number.area.height, then, number)
            for then, number in steps(page, self._before, now, changed_areas(self._before, now))
            if number.value > then.value and not number.is_in_a_time and not self._is_restless(then)
            if not (self._lost and number.value <= self._lost.value and successor(self._lost, [number]))
            if not _NO_SCORE.search(label := self._label(now, number))
        ]
        if not risen or (only_a_score and not max(risen)[0]):
            return False
        has_label, _, _, then, number = max(risen)
        if may_be_mixed(then, number):  # A dialog can only be known once it has faded in.
            page.guards.pause(FADE_SECONDS + page.lag)
        if self._dialogs.close():  # Its text may lie where the score was, on the same colour.
            return self._find_counter(page.look(), only_a_score)
        first = self._number_at(then.area)
        if not (first or has_label or self._counter or self._rises_again(then, number)):
            return False
        log.debug("the number at %s rose from %d to %d", number.area, then.value, number.value)
        if first:
            self.rose_unseen |= then.value > first.value and not self._rises
            self._start = first.value
        elif not (self._counter and successor(self._counter.number, [number])):
            self.rose_unseen |= then.value > 0 and not self._rises
            self._start = then.value - (self._value - self._start)
        self._counter, self._value, self._stood_since = Counter(page, number), number.value, page.clock.now()
        self._base = then.value
        self._name(now, number)
        return True

    def _rises_again(self, then: Number, now: Number) -> bool:
        """Slanted words and pictures may read as numbers, but hardly as one that goes on rising."""
        last, self._newcomer = self._newcomer, now
        return bool(last and last.value == then.value and successor(last, [then]))

    def _name(self, frame: Frame, number: Number) -> None:
        label = self._label(frame, number)
        self._is_a_score, self._is_a_count = bool(SCORE_LABEL.search(label)), bool(_COUNT.search(label))

    def _is_restless(self, number: Number) -> bool:
        """In a leaderboard the rows change places, so no number in its column is ours."""
        for other in self._restless or ():
            column = other.area.grown(other.area.height, 10 * other.area.height)
            if successor(other, [number]):
                return True
            if column.overlaps(number.area) and not other.is_in_a_time:
                rows = numbers_in(self._page, self._before, [column])
                rows = [
                    row for row in rows if row.area.overlaps(column) and row.area.height == other.area.height
                ]
                if len(rows) > 2:
                    return True
        return False

    def _number_at(self, area: Rect) -> Number | None:
        return successor(Number(0, area), numbers_in(self._page, self._first, [area.grown(area.height)]))

    def _label(self, frame: Frame, number: Number) -> str:
        """The words before it on its line, or else the nearest line that has words."""
        if re.search(r"[a-z]{3}|\d", number.before):
            return re.split(r"\d", number.before)[-1] if not re.match(r"\W*\d", number.before) else ""
        area = number.area
        lines = self._page.lines(frame, [area.grown(*(reach * area.height for reach in _LABEL_REACH))])
        worded = [line for line, text in lines.items() if re.search("[a-z]{3}", text)]
        worded = [line for line in worded if not self._begins_the_next_entry(frame, line, area)]
        nearest = min(worded, key=lambda line: _gap(line, area), default=None)
        return lines[nearest] if nearest else number.row_label

    def _begins_the_next_entry(self, frame: Frame, line: Rect, area: Rect) -> bool:
        """In "3   Best: 48", the word belongs to the number after it."""
        reach = line._replace(width=line.width + LABEL_GAP * line.height)
        numbers = numbers_in(self._page, frame, [reach]) if line.left - area.right > area.height else []
        return any(each.before and each.area.overlaps(reach) for each in numbers)


def _gap(one: Rect, other: Rect) -> int:
    across = max(0, one.left - other.right, other.left - one.right)
    return across + max(0, one.top - other.bottom, other.top - one.bottom)
