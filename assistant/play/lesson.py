"""Asks the player to enter one word by hand, and learns the way in from what they do."""

import queue
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import replace
from itertools import product

from assistant.desktop.interface import ENTER, Desktop, PlayerInput
from assistant.errors import UnsupportedError
from assistant.frame import Frame
from assistant.geometry import Point, Rect
from assistant.play.boxes import box_at, has_other_purpose, text_boxes, text_in
from assistant.play.buttons import Buttons
from assistant.play.calibration import ANSWER_SECONDS, Button, Way
from assistant.play.interruptions import PlayAborted
from assistant.play.judge import ScoreJudge
from assistant.play.outcome import EndReason
from assistant.play.page import Page
from assistant.play.spelling import is_nearly, plain
from assistant.play.steps import Change, Shown
from assistant.play.tiles import Tiles
from assistant.tracking.by_hand import Attempt, Follower, word_of
from assistant.tracking.tracker import BoardState
from solver import Dictionary, SolverError, Word, solve
from solver.search.graph import TilePath

# The player's hand has come to rest when nothing was heard for this long. Pointing takes a longer rest.
_HAND_SECONDS, _POINTING_SECONDS = 0.4, 2.0
# While the player does nothing, the page is looked at this often.
_IDLE_SECONDS = 0.25

# Called with what the player is asked to do and the seconds that they have, and with "" when that is over.
Request = Callable[[str, float], None]


class Teacher:
    """The player has the keyboard and the mouse meanwhile."""

    def __init__(
        self, desktop: Desktop, page: Page, tiles: Tiles, buttons: Buttons, request: Request
    ) -> None:
        self._desktop, self._page, self._tiles = desktop, page, tiles
        self._buttons, self._request, self._guards = buttons, request, page.guards
        self._heard: queue.SimpleQueue[PlayerInput] = queue.SimpleQueue()

    def learn(self, words: list[Word], chosen: TilePath, judge: ScoreJudge, deadline: float) -> Shown:
        """The player may end the word that we have left `chosen`. With no lesson in time, play is aborted."""
        with self._asking("word", deadline, judge.mark) as what:
            if what == "word":
                shown = self._watch_a_word(words, chosen, judge)
            else:
                shown = Shown(self._pointed_way() if what == "point" else self._typed_way(words))
        judge.leave_out_points()
        return shown

    def learn_clearing(self, is_clear: Callable[[], bool], deadline: float) -> Button | None:
        """The button that the pointer is on when the word goes. None if a key or a tile did it."""
        before = self._page.look()
        with self._asking("clear", deadline):
            self._guards.wait_until(is_clear)
            point = self._guards.pointer_position()
            is_button = (
                point and self._guards.has_player_moved_pointer() and not self._page.board.holds(point)
            )
            return self._buttons.given(point, before) if point and is_button else None

    @contextmanager
    def _asking(
        self, what: str, deadline: float, prepare: Callable[[], object] = lambda: None
    ) -> Iterator[str]:
        """Yields what was asked for, which depends on what this desktop lets us hear and see."""
        page, self._heard = self._page, queue.SimpleQueue()
        reason = EndReason.NO_CLEARING if what == "clear" else EndReason.NO_EFFECT
        with self._guards.players_turn(deadline, reason), ExitStack() as cleanup:
            try:
                cleanup.enter_context(self._desktop.listening(self._hear))
            except UnsupportedError:
                what = what if what == "clear" else "point" if self._guards.sees_pointer else "type"
            prepare()
            cleanup.callback(self._request, "", 0)
            self._request(what, deadline - page.clock.now())
            yield what
            while self._next(_HAND_SECONDS):
                pass

    def _hear(self, heard: PlayerInput) -> None:
        if heard.kind != "other":
            self._heard.put(heard)

    def _next(self, seconds: float) -> PlayerInput | None:
        has_input = self._guards.wait_until(lambda: not self._heard.empty(), seconds)
        return self._heard.get() if has_input else None

    def _follow_board(self) -> bool:
        """True if it has moved, as it does when the player scrolls to the game's box."""
        page, was = self._page, self._page.board
        if not page.shows_board() and page.tracker.search() is BoardState.REPLACED:
            page.guards.pause(ANSWER_SECONDS)
            if page.tracker.search() is BoardState.REPLACED:
                raise PlayAborted(EndReason.BOARD_CHANGED)
        return page.board != was

    def _watch_a_word(self, words: list[Word], chosen: TilePath, judge: ScoreJudge) -> Shown:
        page, attempts = self._page, list[Attempt]()
        follower, click, frame = Follower(page.tracker.reading, attempts.append), None, page.look()
        typed_in: Rect | None = None
        for position, kind in product(chosen, ("press", "release")):
            follower.hear(PlayerInput(kind, page.tile(position)))
        while True:
            if not (heard := self._next(_IDLE_SECONDS)):
                if not follower.is_down and self._follow_board():
                    follower = Follower(page.tracker.reading, attempts.append)
                if follower.is_idle:
                    judge.mark()
                frame = page.look()
                continue
            follower.hear(heard)
            if heard.kind == "key" and len(follower.letters) > 1 and self._heard.empty():
                typed_in = self._box_with(follower.letters[:-1]) or typed_in
            if attempts:
                attempt = attempts.pop()
                change, _ = judge.await_change(ANSWER_SECONDS + page.lag)
                self._follow_board()
                way = self._way_of(attempt, heard, frame, typed_in.centre if typed_in else click, change)
                if way and (change is Change.ROSE or self._is_credible(attempt, way, heard, frame)):
                    return Shown(
                        way, word_of(attempt, page.tracker.reading.board, words, None), attempt.letters
                    )
                typed_in = None
            click = heard.point if heard.kind == "press" else click

    def _way_of(
        self, attempt: Attempt, last: PlayerInput, frame: Frame, box: Point | None, change: Change
    ) -> Way | None:
        page = self._page
        # If letting go has not ended the word, the next key or press will.
        while (
            last.kind not in ("key", "press")
            and change is not Change.ROSE
            and self._tiles.lit() >= {*attempt.path}
        ):
            last = self._next(_IDLE_SECONDS) or last
        way = Way(
            "type" if attempt.letters else "drag" if attempt.is_dragged else "click", "release", is_shown=True
        )
        if attempt.letters and box and (found := box_at(page, box)):
            way = self._typing_in(found, attempt.letters)
        if last.kind == "key":
            return replace(way, ending="enter") if last.key == ENTER else None
        if last.kind == "release":
            return way
        if page.board.holds(last.point):
            return replace(way, ending="last")
        return replace(way, ending="place", button=self._buttons.given(last.point, frame))

    def _is_credible(self, attempt: Attempt, way: Way, last: PlayerInput, frame: Frame) -> bool:
        """With no score to prove it, the player may have sent a message, or given up the word."""
        page = self._page
        if way.button and self._buttons.says_otherwise(last.point, frame):
            return False
        if not attempt.letters:
            return len(attempt.path) > 2
        if way.box and has_other_purpose(page, page.look(), page.from_board(way.box)):
            return False
        with suppress(SolverError):
            return bool(solve(page.tracker.reading.board, Dictionary.from_words([attempt.letters])))
        return False

    def _box_with(self, letters: str) -> Rect | None:
        frame = self._page.look()
        return next(
            (box for box in text_boxes(self._page, frame) if is_nearly(text_in(frame, box).text, letters)),
            None,
        )

    def _typing_in(self, box: Rect, typed: str = "") -> Way:
        """What the box says once the player's word has left it is its hint."""
        page = self._page
        self._guards.wait_until(
            lambda: not is_nearly(text_in(page.look(box), box).text, typed), 2 * ANSWER_SECONDS
        )
        text = text_in(page.steady(box), box).text
        return Way("type", "enter", page.to_board(box), "" if is_nearly(text, typed) else text, is_shown=True)

    def _pointed_way(self) -> Way:
        """The player rests the pointer on the game's text box, or on the button that ends a word."""
        page, guards = self._page, self._guards
        guards.wait_until(guards.has_player_moved_pointer)
        while guards.wait_until(guards.has_player_moved_pointer, _POINTING_SECONDS):
            guards.accept_pointer()
        point, frame = guards.pointer_position(), page.look()
        is_beside = point and page.bounds.holds(point) and not page.board.holds(point)
        if not (point and is_beside) or self._buttons.says_otherwise(point, frame):
            return self._pointed_way()
        box = box_at(page, point)
        if box and box.holds(point) and ((content := text_in(frame, box)).is_at_left or not content.text):
            return self._typing_in(box)
        return Way("click", "place", button=self._buttons.given(point, frame), is_shown=True)

    def _typed_way(self, words: list[Word]) -> Way:
        """Where the player can be neither heard nor seen, a box in which one of the board's words shows."""
        page, spelt = self._page, {plain(word.letters) for word in words if len(word.letters) > 3}
        while True:
            self._guards.pause(_IDLE_SECONDS)
            frame = page.look()
            for box in text_boxes(page, frame):
                text, _, is_pale, is_at_left = text_in(frame, box)
                is_typed = is_at_left and not is_pale and spelt & {plain(text), plain(text)[:-1]}
                if is_typed and not has_other_purpose(page, frame, box):
                    while is_nearly(text_in(page.look(box), box).text, text):
                        self._guards.pause(_IDLE_SECONDS)
                    return self._typing_in(box)
