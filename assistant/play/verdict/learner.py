"""Watches the whole page during the first words, to find the signs of an accepted one."""

import logging
from dataclasses import dataclass

import cv2
import numpy as np

from assistant.frame import Frame, Pixels
from assistant.geometry import Rect, enclosing
from assistant.play.dialogs import Dialogs
from assistant.play.page import FRAME_SECONDS, STEADY_SECONDS, Page
from assistant.play.verdict.signs import Change, Counter, Counters, Signs, Spots, change_of, number_near
from assistant.vision.changes import CELL, cell_areas, cells_of, changed_areas, changed_cells
from assistant.vision.page_text import Number, find_lines, numbers_at, text_at
from solver import Word

log = logging.getLogger(__name__)

# In this many seconds a page shows what it changes by itself, since its clock ticks.
TICK_SECONDS = 1.1
# A game that asks a server about a word has answered within this many seconds.
_ANSWER_SECONDS = 0.9
# A score that counts up step by step has finished when it stands for this long.
STANDING_SECONDS = 0.2
# What changes by itself is masked with this margin, in cells: a clock's next digit, or a longer word's echo.
_MASK_MARGIN = np.ones((5, 17), np.uint8)
# A button that is pointed at changes within this many pixels of the pointer.
_BUTTON_REACH = (200, 70)
# A number is a counter once it has risen for this many words. Spots are less telling, and need more.
_COUNTER_RISES, _SPOT_WORDS = 2, 3
# Learning is slow, so it ends after this many words that did something.
_MOST_WORDS = 8
# After this many seconds, a page on which no number has risen gets fewer.
_MOST_SECONDS = 10
_MOST_SIGNS = 3
# A number with such a label rises for wrong words too.
_NOT_SCORES = ("guesses", "attempt", "tries", "wrong", "mistake", "invalid", "incorrect")
# A spot that is wider than this many pixels may be a message, which changes for a refused word too.
_WIDEST_SPOT = 96
# Spots may be animated, and are compared this many seconds after a word.
_SPOT_SECONDS = 0.3

# For each number that was watched: when it last changed, and whether that took several steps.
_Timings = dict[Rect, tuple[float, bool]]


@dataclass
class Trial:
    """What one word did to the page."""

    word: Word
    likely: bool  # Most games would accept it.
    cells: Pixels
    steps: list[Number]  # the numbers that changed, each with its difference as the value
    timings: _Timings

    @property
    def rose(self) -> bool:
        return any(step.value > 0 for step in self.steps)

    def step_at(self, area: Rect) -> int:
        found = number_near(area, self.steps)
        return found.value if found else 0


@dataclass(frozen=True)
class Lesson:
    """The signs that were found, if any, and what they say of each word that they were learnt from."""

    signs: Signs | None
    changes: list[Change]
    seconds: float = 0.0
    rolls: bool = False


class VerdictLearner:
    """Looks for a number that rises with our words. Failing that, for spots that change with likely ones."""

    def __init__(self, page: Page, dialogs: Dialogs) -> None:
        self._page, self._dialogs = page, dialogs
        self.trials: list[Trial] = []
        self.clock: Rect | None = None
        self._before: Frame | None = None
        self._rose: list[Number] = []  # as first seen, since a rolling number may end up too wide to match
        self._unanswered: tuple[Trial, float] | None = None  # the last word, and how long it was given
        self._too_short = 0.0  # a wait that has proved too short
        self._begin()

    def _begin(self) -> None:
        self._board, self._began = self._page.board, self._page.clock.now()
        self._first = self._page.look()
        self._masked: Pixels | None = None
        self._ticking: list[Number] = []

    def before_ending(self) -> None:
        """Whatever changes before the first word is ended, such as its echo or the clock, is no verdict."""
        page = self._page
        if page.board != self._board:
            self._begin()
        if self._masked is None:
            self._find_own_changes()
        if self._unanswered:
            self._credit_late_rise(*self._unanswered)
        self._before, self._unanswered = page.look(), None
        self._watched = {area: Counter(page, area) for area in self._risers()}
        self._values = {area: counter.read() for area, counter in self._watched.items()}

    def _credit_late_rise(self, trial: Trial, waited: float) -> None:
        """The page may have slowed down. Only known numbers count, since others may follow the spelling."""
        late = [
            step
            for step in self._word_steps(self._page.look())
            if step.value > 0 and any(map(step.area.overlaps, self._watched))
        ]
        if late:
            log.debug("a number rose for the last word after all, in more than %.0f ms", 1000 * waited)
            self._too_short = waited
            trial.steps, trial.timings = late, self._time_counters(self._page.clock.now() - waited)

    def _find_own_changes(self) -> None:
        page, first = self._page, self._first
        page.guards.pause(self._began + TICK_SECONDS - page.clock.now())
        now = page.look()
        cells, steps = changed_cells(first, now), self._steps(first, now)
        if any(not number_near(new.area, steps) for new in self._numbers(now, changed_areas(first, now))):
            log.debug("a number has only now appeared, and may be a clock")
            page.guards.pause(TICK_SECONDS)
            later = page.look()
            cells, steps = changed_cells(first, later), steps + self._steps(now, later)
        self._masked = cv2.dilate(cells, _MASK_MARGIN)
        self._masked[cells_of(page.board.grown(2 * CELL), now.placement.origin)] = 255
        self._ticking = [step for step in steps if step.value]
        # A clock counts down. Its seconds stand at the right, and rise when a minute is over.
        falling = [each.area.grown(3 * each.area.height, 0) for each in self._ticking if each.value < 0]
        self.clock = max(
            (each.area for each in self._ticking if any(map(each.area.overlaps, falling))), default=None
        )
        log.debug("numbers that change by themselves: %s", [str(each.area) for each in self._ticking])

    def observe(self, word: Word, likely: bool) -> Trial:
        """Wait for the game's answer to a word that was just ended. A later look replaces an earlier one."""
        assert self._before and self._masked is not None
        ended, self._rose = self._page.clock.now(), []
        timings = self._time_counters(ended) or self._await_rise(
            ended, 0 if self._watched else self._patience
        )
        after = self._page.look()
        cells = changed_cells(self._before, after)
        cells = cv2.subtract(cells, self._masked) if cells.shape == self._masked.shape else self._masked * 0
        if pointer := self._page.guards.pointer_position():
            cells[cells_of(Rect.around(*pointer, *_BUTTON_REACH), after.placement.origin)] = 0
        trial = Trial(word, likely, cells, self._word_steps(after) or self._rose, timings)
        log.debug(
            "%d cells changed, and numbers by %s", cv2.countNonZero(cells), [n.value for n in trial.steps]
        )
        self.trials = [*(each for each in self.trials if each.word != word), trial]
        self._unanswered = None if trial.rose else (trial, self._page.clock.now() - ended)
        return trial

    def forget(self, word: Word) -> None:
        self.trials = [trial for trial in self.trials if trial.word != word]

    @property
    def saw_effect(self) -> bool:
        return any(trial.rose or trial.cells.any() for trial in self.trials)

    @property
    def saw_a_rise(self) -> bool:
        return any(trial.rose for trial in self.trials)

    @property
    def last_rose(self) -> bool:
        return bool(self.trials) and self.trials[-1].rose

    def shows_a_number(self) -> bool:
        """A page with none but its clock may have its score out of sight."""
        frame = self._page.look()
        others = [self._page.board, *(number.area for number in self._ticking)]
        lines = [line for line in find_lines(frame) if not any(map(line.overlaps, others))]
        # A lone O or I is likelier an icon than a number.
        return any(numbers_at(frame, line) and text_at(frame, line) not in "oli" for line in lines)

    def lesson(self, final: bool, by_spots: bool) -> Lesson | None:
        """None if more words are needed. With `final`, the best that can be said from those so far."""
        final = final or sum(trial.rose or bool(trial.cells.any()) for trial in self.trials) >= _MOST_WORDS
        risers = self._risers()
        if risers and (
            final or self._rises(risers[0]) >= _COUNTER_RISES or len(self.trials) > _SPOT_WORDS + 1
        ):
            return self._from_counters(risers)
        telling = [trial for trial in self.trials if trial.likely and trial.cells.any()]
        if by_spots and not risers and len(telling) >= _SPOT_WORDS and (lesson := self._from_spots(telling)):
            return lesson
        is_late = self._page.clock.now() - self._began > _MOST_SECONDS
        final = final or (not risers and len(telling) >= (_COUNTER_RISES if is_late else _SPOT_WORDS + 1))
        return Lesson(None, [Change.UNKNOWN] * len(self.trials)) if final else None

    @property
    def _patience(self) -> float:
        lag = self._page.lag
        return max(_ANSWER_SECONDS + lag + min(lag, _ANSWER_SECONDS), 2 * self._too_short)

    def _await_rise(self, ended: float, timeout: float) -> _Timings:
        page, deadline = self._page, self._page.clock.now() + timeout
        while True:
            page.guards.pause(STEADY_SECONDS)
            if self._dialogs.close():
                deadline = page.clock.now() + 2 * STEADY_SECONDS
            self._rose = [step for step in self._word_steps(page.look()) if step.value > 0]
            if self._rose:
                self._watched = {step.area: Counter(page, step.area) for step in self._rose[:_MOST_SIGNS]}
                self._values = dict.fromkeys(self._watched)
                return self._time_counters(ended)
            if page.clock.now() >= deadline:
                return {}

    def _time_counters(self, began: float) -> _Timings:
        """Watch the numbers that have risen before, until they have changed and then stood still."""
        clock, timings = self._page.clock, {}
        deadline = clock.now() + self._patience
        while self._watched and clock.now() < min(deadline, began + 3 * self._patience):
            for area, counter in self._watched.items():
                if (value := counter.read()) not in (None, self._values[area]):
                    self._values[area], timings[area] = value, (clock.now() - began, area in timings)
                    deadline = clock.now() + STANDING_SECONDS
            self._page.guards.pause(FRAME_SECONDS / 2)
        return timings

    def _word_steps(self, after: Frame) -> list[Number]:
        """A clock that shows only minutes, as a desktop's does, was not seen to tick, but may do so now."""
        assert self._before
        return [step for step in self._steps(self._before, after) if not step.is_in_a_time]

    def _steps(self, before: Frame, after: Frame) -> list[Number]:
        """The numbers on lines that differ between two frames, but for those on the board or that tick."""
        if before.pixels.shape != after.pixels.shape:
            return []
        old = self._numbers(before, changed_areas(before, after))
        old = [number for number in old if not number_near(number.area, self._ticking)]
        new = self._numbers(after, [number.area.grown(number.area.height, 0) for number in old])
        pairs = [(then, number_near(then.area, new)) for then in old]
        return [
            Number(now.value - then.value, now.area, now.is_in_a_time)
            for then, now in pairs
            if now and number_near(now.area, old) == then
        ]

    def _numbers(self, frame: Frame, places: list[Rect]) -> list[Number]:
        board = self._page.board
        places = [place for place in places if not board.holds(place.centre)]
        lines = find_lines(frame.crop(enclosing(places).grown(200, 40))) if places else []
        return [
            number
            for line in lines
            if not board.holds(line.centre) and any(map(line.overlaps, places))
            if not any(label in text_at(frame, line) for label in _NOT_SCORES)
            or "score" in text_at(frame, line)
            for number in numbers_at(frame, line)
        ]

    def _rises(self, area: Rect) -> int:
        return sum(trial.step_at(area) > 0 for trial in self.trials)

    def _risers(self) -> list[Rect]:
        """The numbers that have risen most often. One in a list or a message rises only now and then."""
        numbers: list[Number] = []
        for trial in reversed(self.trials):
            numbers += [
                step for step in trial.steps if step.value > 0 and not number_near(step.area, numbers)
            ]
        most = max((self._rises(number.area) for number in numbers), default=0)
        return [number.area for number in numbers if self._rises(number.area) == most][: 2 * _MOST_SIGNS]

    def _from_counters(self, areas: list[Rect]) -> Lesson:
        """Only the quickest counters are kept, since a late one would seem to rise for the next word."""

        def timing(area: Rect) -> tuple[float, bool]:
            seen = [each for trial in self.trials for at, each in trial.timings.items() if at.overlaps(area)]
            # The first rise is found by slow looks at the whole page, so later ones are timed better.
            seconds, _ = max(seen[1:] or seen, default=(_ANSWER_SECONDS, False))
            return seconds, any(rolled for _, rolled in seen)

        seconds, rolls = min(map(timing, areas))
        areas = [area for area in areas if timing(area)[0] <= seconds + 2 * FRAME_SECONDS][:_MOST_SIGNS]
        # A number that goes up in ones may count every try, or only words of one length. A score will not.
        areas = [area for area in areas if any(trial.step_at(area) > 1 for trial in self.trials)] or areas
        log.debug(
            "counters at %s change in %.0f ms; they roll: %s", list(map(str, areas)), 1000 * seconds, rolls
        )

        def step(trial: Trial, area: Rect) -> int:
            """A counter that changed and could not be read, such as one that was blank at first, rose."""
            assert self._before
            if number_near(area, trial.steps):
                return trial.step_at(area)
            return int(trial.cells[cells_of(area, self._before.placement.origin)].any())

        changes = [change_of([step(trial, area) for area in areas]) for trial in self.trials]
        return Lesson(
            Counters(self._page, [Counter(self._page, area) for area in areas]), changes, seconds, rolls
        )

    def _from_spots(self, telling: list[Trial]) -> Lesson | None:
        """One likely word may have been refused, so a spot that changed for all the others counts too."""
        assert self._before
        origin = self._before.placement.origin
        if len({trial.cells.shape for trial in self.trials}) > 1:
            return None
        counts = np.sum([trial.cells > 0 for trial in telling], axis=0)
        areas = cell_areas((counts == len(telling)).astype(np.uint8), origin)[:_MOST_SIGNS]
        if len(telling) > _SPOT_WORDS:
            nearly = cell_areas((counts >= len(telling) - 1).astype(np.uint8), origin)
            areas += [area for area in nearly if not any(map(area.overlaps, areas))][:1]
        if not any(area.width <= _WIDEST_SPOT for area in areas):
            return None
        log.debug("no number rises, but these spots change: %s", list(map(str, areas)))
        changed = [all(trial.cells[cells_of(area, origin)].any() for area in areas) for trial in self.trials]
        changes = [Change.ROSE if each else Change.UNKNOWN for each in changed]
        return Lesson(Spots(self._page, areas), changes, _SPOT_SECONDS, rolls=True)
