"""Carries out each step that `decide` chooses, and says what came of it."""

import math
from collections.abc import Callable
from contextlib import AbstractContextManager, suppress
from dataclasses import dataclass, replace

from assistant.desktop.interface import Desktop
from assistant.errors import UnavailableError
from assistant.play import steps
from assistant.play.boxes import Offer, games_boxes, text_in
from assistant.play.buttons import Buttons
from assistant.play.calibration import Button, Calibration, Timing, Way
from assistant.play.clearing import Chosen, Clearer
from assistant.play.dialogs import Dialogs
from assistant.play.interruptions import BoardLost, PlayAborted
from assistant.play.judge import ScoreJudge
from assistant.play.keys import Keys
from assistant.play.ledger import Fate
from assistant.play.lesson import Request, Teacher
from assistant.play.outcome import EndReason
from assistant.play.page import Page
from assistant.play.plan import Plan
from assistant.play.pointer import Pointer
from assistant.play.round_clock import RoundClock
from assistant.play.spelling import is_nearly
from assistant.play.state import State
from assistant.play.survey import list_ways
from assistant.play.tiles import Tiles
from assistant.settings.schema import Settings
from solver import Word

# In a game with no clock, the player has this many seconds to show what they were asked for.
_UNTIMED_REQUEST = 60
# When the time is up, the word in hand gets this many seconds more.
_GRACE_SECONDS = 2


@dataclass(frozen=True)
class Hooks:
    """How play reaches its caller."""

    on_verdict: Callable[[Word, Fate], None]
    request: Request
    on_step: Callable[[State, steps.Action, steps.Observation, Page], None]
    # While it lasts, our own Escape reaches the game.
    stop_key_lifted: Callable[[], AbstractContextManager[None]]


class Player:
    """Has the eyes and hands of one play. `known` comes from earlier plays of this game."""

    def __init__(
        self, desktop: Desktop, page: Page, plan: Plan, settings: Settings, known: Calibration, hooks: Hooks
    ) -> None:
        self._page, self._plan, self._settings, self._known = page, plan, settings, known
        self._deadline = page.clock.now() + (math.inf if plan.seconds is None else plan.seconds)
        page.guards.deadline = self._deadline + _GRACE_SECONDS
        first = page.look()
        tiles, buttons = self._tiles, self._buttons = Tiles(page), Buttons(page)
        self._dialogs = Dialogs(page, first, hooks.stop_key_lifted, settings.cover_seconds)
        self.judge = ScoreJudge(page, self._dialogs, first, known.score)
        self._teacher = Teacher(desktop, page, tiles, buttons, hooks.request)
        self._clearer = Clearer(page, tiles, self._dialogs, buttons, self._ask_to_clear)
        self._clearer.way, self._clearer.button = known.clearing, known.clear_button
        self._keys = Keys(page, self._dialogs, buttons, known.leftover)
        self._pointer = Pointer(page, tiles, buttons, self._clearer, plan.tile_delay, settings.watch_tiles)
        self._clock = RoundClock(page)
        self._offer = Offer({}, {}, [])
        self._better_way: Way | None = None
        self._last_way: Way | None = None
        self._has_focus, self._was_covered = page.guards.knows_focus, False

    @property
    def strayed(self) -> bool:
        return self._keys.strayed

    def calibration(self, way: Way, timing: Timing, in_hand: str) -> Calibration:
        """`in_hand` are the letters of a word that a stop has cut short."""
        clearing = self._clearer.way, self._clearer.button
        leftover = self._keys.ours if way.box else in_hand
        return Calibration(
            self._page.board[2:], way.method, way, timing, self.judge.place, *clearing, leftover
        )

    def carry_out(self, state: State, action: steps.Action) -> steps.Observation:
        page = self._page
        match action:
            case steps.Survey():
                return self._survey()
            case steps.Send():
                step = replace(action, word=self._as_it_lies(action.word))
                return self._send(step, self._seconds_a_word(state))
            case steps.Judge(seconds):
                return self._judged(state, seconds)
            case steps.Recover():
                self._keys.start_afresh()
                if state.way and state.way.method != "type":
                    self._clearer.free()
                    page.click_bare_page()
                clock_runs = self.judge.start_afresh()
                page.require_board()
                return steps.Recovered(clock_runs, self.judge.settle())
            case steps.Ask():
                self._keys.tidy()
                chosen = self._clearer.last_path if self._clearer.is_held() else ()
                words, deadline = list(state.ledger.waiting), self._request_deadline
                shown = self._teacher.learn(words, chosen, self.judge, deadline)
                self._keys.ours = shown.typed
                self._tiles.follow()
                self._clearer.await_rest()
                return shown
            case _:
                self._await_board()
                if isinstance(state.action, steps.Send):
                    self.judge.settle()  # The part of the word that was let go may have scored.
                return steps.Resumed()

    def _await_board(self) -> None:
        page = self._page
        self._was_covered, self._has_focus = True, page.guards.knows_focus
        self._keys.start_afresh()
        page.guards.release_pointer()
        self._dialogs.close()
        places = page.tracker.places
        with page.guards.players_turn(self._deadline, EndReason.TIME):
            page.await_board(self._settings.cover_seconds)
        if page.tracker.places == places:
            self._tiles.follow()
        else:
            self._tiles.start_afresh()

    def _as_it_lies(self, word: Word) -> Word:
        """The board may have turned since it was solved."""
        places = self._page.tracker.places
        return word._replace(path=tuple(places[at] for at in word.path))

    def _seconds_a_word(self, state: State) -> float:
        """The time that is left for each word. To stop at a score, play must not get ahead of it."""
        plan, words = self._plan, len(state.waiting)
        if plan.points is not None or state.search:
            return math.inf
        if plan.limit is not None:
            words = min(words, plan.limit - state.ledger.reached)
        return (min(self._deadline, self._clock.ends) - self._page.clock.now()) / max(1, words)

    def _survey(self) -> steps.Surveyed:
        page, plan = self._page, self._plan
        is_outside = not (isinstance(plan.submit, str) or page.bounds.holds(plan.submit))
        if is_outside and "click" in plan.methods:
            raise PlayAborted(EndReason.BUTTON)
        frame = page.look()
        if "type" in plan.methods:
            self._offer = games_boxes(page, frame, self._known.leftover)
        if not (ways := list_ways(page, frame, self._offer, self._buttons, plan)) and self._offer.is_filled:
            raise PlayAborted(EndReason.BOX_NOT_EMPTY)
        return steps.Surveyed(ways)

    def _send(self, step: steps.Send, seconds_a_word: float) -> steps.Sent | steps.NotSent:
        page = self._page
        page.guards.check()
        page.guards.pause(step.earliest - page.clock.now())
        self._dialogs.words.add(step.word.letters.lower())
        if page.clock.now() >= self._deadline or (self._last_way and self._clock.is_running_out()):
            raise PlayAborted(EndReason.TIME)
        if not self._has_focus:  # Nothing says which window gets the keys, so a click settles that.
            page.click_bare_page()
            page.guards.pause(page.reaction)
            self._has_focus = True
        if not self._last_way and step.way.method == "click" and self._known.leftover:
            self._clearer.clear_leftover()
        # A new drag begins a new word, so the player need not be asked to clear the last.
        is_settled = step.way.ending != "release" and (not step.is_trial or step.way == self._last_way)
        self._clearer.may_ask = self._plan.may_ask and is_settled
        self._last_way = step.way

        def before_ending() -> bool:
            may_find_a_box = step.is_trial and step.way.method != "type"
            self._better_way = self._box_that_echoes(step.word) if may_find_a_box else None
            return self.judge.mark(seconds_a_word)

        if step.way.method == "type":
            if not self._keys.ours:  # Otherwise the tiles that we chose have become letters in the box.
                self._clearer.free(is_hasty=True)
            self._clearer.note(Chosen())
            self.judge.watch_the_page()  # The focus could move meanwhile, so the box is clicked afterwards.
            sent = self._keys.send(step, before_ending)
        else:
            self._keys.tidy()
            self._keys.start_afresh()
            sent = self._pointer.send(step, before_ending)
        if isinstance(sent, steps.Sent):
            self._dialogs.note_word()
            self._was_covered = False
        return sent

    def _judged(self, state: State, seconds: float) -> steps.Judged:
        assert state.way and state.word
        page, judge, is_typed = self._page, self.judge, state.way.method == "type"
        change, took = judge.await_change(seconds)
        if change is not steps.Change.ROSE and is_typed and self._keys.has_lost_the_enter():
            return steps.Judged(change, lost_its_enter=True)
        if change is steps.Change.SAME and is_typed and not state.search and self._keys.is_taken_late():
            change, took = judge.await_change(seconds)
        self._clearer.has_counted = change is steps.Change.ROSE
        if self._dialogs.has_just_closed:
            self._keys.start_afresh()
        judged = steps.Judged(change, took, judge.rose_unseen, judge.points, self._better_way)
        if self._better_way:
            self._better_way, self._offer = None, self._offer._replace(blank=[])
        if change is not steps.Change.ROSE:
            # A word that was sent as the board went away may not have arrived, and its score may show later.
            if not self._was_covered:
                page.require_board(ignoring=self._as_it_lies(state.word).path)
            was_covered = self._was_covered or self._dialogs.swallowed_a_word
            judged = replace(judged, had_points=bool(judge.first_score), was_rolling=judge.was_rolling)
            is_answered = self._dialogs.has_just_closed or (not state.search and judge.says_no())
            judged = replace(judged, was_covered=was_covered, is_answered=is_answered)
        if change is not steps.Change.ROSE and state.search:
            judged = self._with_other_signs(state, judged)
        page.guards.pause(self._plan.word_delay)
        return judged

    def _with_other_signs(self, state: State, judged: steps.Judged) -> steps.Judged:
        """A word on trial has not scored, but the page may still show that it has arrived."""
        assert state.way and state.word
        is_answered, shows_a_score = self.judge.has_answered(state.word.letters), self.judge.shows_a_score()
        if state.way.method == "type":
            was_taken = self._keys.was_taken()
        else:
            was_taken = self._pointer.was_taken(must_rest=not (is_answered or shows_a_score))
        # A game may keep a wrong word chosen. It may also complain of a second click on a tile.
        if self.judge.has_just_said_no and state.way.ending != "last":
            was_taken |= state.sight is steps.Sight.WHOLE
        return replace(judged, was_taken=was_taken, is_answered=is_answered, shows_a_score=shows_a_score)

    def _box_that_echoes(self, word: Word) -> Way | None:
        """A box that was blank, and now shows the letters of the tiles that we chose, is the game's."""
        page = self._page
        starts = [word.letters[: count + 1] for count in range(len(word.letters))]
        for box in self._offer.blank:
            text = text_in(page.look(box), box).text
            # One letter is hard to read, but the only box by the board would be tried anyway.
            if text and (box in self._offer.only or any(is_nearly(text, start) for start in starts[1:])):
                self._keys.ours = word.letters
                return Way("type", "enter", page.to_board(box))
        return None

    @property
    def _request_deadline(self) -> float:
        is_timed = self._plan.seconds is not None and self.judge.shows_a_clock()
        return min(self._deadline, math.inf if is_timed else self._page.clock.now() + _UNTIMED_REQUEST)

    def _ask_to_clear(self) -> Button | None:
        return self._teacher.learn_clearing(lambda: not self._clearer.is_held(), self._request_deadline)

    def finish(self, reason: EndReason) -> None:
        """After a stop nothing more is sent. A game may well end on its last word."""
        if not reason.is_stop or reason in (EndReason.NO_EFFECT, EndReason.ROUND_OVER):
            self._clearer.may_ask = False
            with suppress(BoardLost, PlayAborted, UnavailableError):
                if self._last_way and not self._clearer.has_counted:  # The last word's alert may come late.
                    self._page.guards.wait_until(self._dialogs.close, self._page.reaction)
                self.judge.settle()
                self._keys.tidy()
                is_released = self._last_way and self._last_way.ending == "release" and not self._clearer.way
                if not (self._clearer.has_counted or is_released):
                    self._clearer.free()
