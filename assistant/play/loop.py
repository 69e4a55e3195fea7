"""Plan -> Outcome. The loop asks `decide` for each step, carries it out, and reports what it saw."""

import logging
import math
from collections.abc import Callable, Collection
from contextlib import AbstractContextManager, ExitStack, suppress
from dataclasses import dataclass, replace

from assistant.desktop.interface import Desktop
from assistant.errors import UnavailableError
from assistant.play import steps
from assistant.play.boxes import Offer, games_boxes, text_in
from assistant.play.buttons import Buttons
from assistant.play.calibration import Button, Calibration, Timing, Way
from assistant.play.clearing import Chosen, Clearer
from assistant.play.decide import decide
from assistant.play.dialogs import Dialogs
from assistant.play.guards import Guards
from assistant.play.interruptions import BoardLost, CancelToken, PlayAborted
from assistant.play.judge import ScoreJudge
from assistant.play.keys import Keys
from assistant.play.ledger import VERDICTS, Fate, Ledger
from assistant.play.lesson import Request, Teacher
from assistant.play.odds import Odds
from assistant.play.outcome import EndReason, Outcome
from assistant.play.page import Page
from assistant.play.pause import await_board
from assistant.play.plan import Plan
from assistant.play.pointer import Pointer
from assistant.play.state import State
from assistant.play.survey import list_ways
from assistant.play.tiles import Tiles
from assistant.settings.schema import Settings
from assistant.tracking.tracker import BoardTracker
from solver import Word

log = logging.getLogger(__name__)

# In a game with no time limit, the player has this many seconds to show what they were asked for.
_UNTIMED_REQUEST = 60
# A patterned background has many blank areas, and a game's box is among the nearest.
_MOST_BLANK_BOXES = 2


@dataclass(frozen=True)
class Hooks:
    """How play reaches its caller."""

    on_verdict: Callable[[Word, Fate], None]
    request: Request
    on_step: Callable[[State, steps.Action, steps.Observation, Page], None]
    # While it lasts, our own Escape reaches the game.
    stop_key_lifted: Callable[[], AbstractContextManager[None]]


class Player:
    """Carries out one plan, once. `known` comes from earlier plays of this game."""

    def __init__(
        self,
        desktop: Desktop,
        tracker: BoardTracker,
        plan: Plan,
        settings: Settings,
        known: Calibration | None,
        cancel: CancelToken,
        hooks: Hooks,
    ) -> None:
        assert tracker.window
        self._desktop, self._plan, self._settings, self._known, self._hooks = (
            desktop,
            plan,
            settings,
            known,
            hooks,
        )
        self._started = desktop.clock.now()
        self._deadline = self._started + (math.inf if plan.seconds is None else plan.seconds)
        page = self._page = Page(Guards(desktop, tracker.window, cancel, tracker.monitors), tracker)
        self._first, self._tiles, self._buttons = page.look(), Tiles(page), Buttons(page)
        self._dialogs = Dialogs(page, self._first, hooks.stop_key_lifted, settings.cover_seconds)
        self._judge = ScoreJudge(page, self._dialogs, self._first, known.score if known else None)
        self._teacher = Teacher(desktop, page, self._tiles, self._buttons, hooks.request)
        self._clearer = Clearer(page, self._tiles, self._dialogs, self._buttons, self._ask_to_clear)
        self._keys = Keys(page, self._dialogs, self._buttons, known.leftover if known else "")
        self._pointer = Pointer(
            page, self._tiles, self._buttons, self._clearer, plan.tile_delay, settings.watch_tiles
        )
        if known:
            self._clearer.way, self._clearer.button = known.clearing, known.clear_button
        self._offer, self._shown = Offer({}, {}, []), list[Word]()
        self._better_way: Way | None = None
        self._last_way: Way | None = None
        self._has_focus, self._was_covered = page.guards.knows_focus, False

    def play(self, refused_before: Collection[str]) -> Outcome:
        words, reported, error = [*self._plan.words, *self._plan.reserve], set[Word](), None
        held_back = (
            [] if self._plan.exact_order else [word for word in words if word.letters in refused_before]
        )
        state, observation = self._first_state(words, held_back), None
        with ExitStack() as cleanup:
            cleanup.callback(self._page.guards.release_pointer)
            letters = (
                set("".join(word.letters for word in words).lower())
                if "type" in self._plan.methods
                else set()
            )
            absent = cleanup.enter_context(self._desktop.keyboard.prepared_for(letters))
            untypable = [word for word in words if absent and absent.intersection(word.letters.lower())]
            state = replace(state, untypable=frozenset(untypable))
            while True:
                state, action = decide(state, observation)
                for word in state.ledger.words(*VERDICTS):
                    if word not in reported:
                        reported.add(word)
                        self._hooks.on_verdict(word, state.ledger.fates[word])
                if isinstance(action, steps.End):
                    break
                try:
                    observation = self._observe(state, action)
                    self._hooks.on_step(state, action, observation, self._page)
                except UnavailableError as failure:
                    observation, error = steps.End(EndReason.FAILED), failure
            self._finish(state, action.reason)
        return replace(self._outcome(state, action.reason, held_back), error=error)

    def _first_state(self, words: list[Word], held_back: list[Word]) -> State:
        plan, known, board = self._plan, self._known, self._page.tracker.reading.board
        odds = Odds(
            any(word.common for word in words),
            frozenset(at for at, tile in board.items() if tile.text == "Q"),
        )
        way = known.way if known else None
        is_allowed = way and way.method in plan.methods and (way.method == "type" or plan.submit == "auto")
        ledger = Ledger(tuple(words)).without(held_back)
        return State(plan, ledger, odds, known.timing if known else Timing(), way if is_allowed else None)

    def _observe(self, state: State, action: steps.Action) -> steps.Observation:
        log.debug("%s: %s", state.phase, action)
        self._page.lag = state.timing.lag or self._page.lag
        try:
            observation = self._carry_out(state, action)
        except BoardLost:
            observation = steps.Interrupted()
        except PlayAborted as aborted:
            observation = steps.End(aborted.reason)
        log.debug("%s", observation)
        return observation

    def _carry_out(self, state: State, action: steps.Action) -> steps.Observation:
        page = self._page
        match action:
            case steps.Survey():
                return self._survey()
            case steps.Send():
                return self._send(action)
            case steps.Judge(seconds):
                return self._judged(state, seconds)
            case steps.Recover():
                self._keys.start_afresh()
                if state.way and state.way.method != "type":
                    self._clearer.free()
                    page.click_bare_page()
                clock_runs = self._judge.start_afresh()
                page.require_board()
                return steps.Recovered(clock_runs, self._judge.settle())
            case steps.Ask():
                self._keys.tidy()
                chosen = self._clearer.last_path if self._clearer.is_held() else ()
                words, deadline = list(state.ledger.waiting), self._request_deadline
                shown = self._teacher.learn(words, chosen, self._judge, deadline)
                self._shown += [shown.word] if shown.word else []
                self._keys.ours = shown.typed
                self._tiles.follow()
                self._clearer.await_rest()
                return shown
            case _:
                self._was_covered = True
                self._has_focus = page.guards.knows_focus
                self._keys.start_afresh()
                await_board(page, self._tiles, self._dialogs, self._settings.cover_seconds, self._deadline)
                return steps.Resumed()

    def _survey(self) -> steps.Surveyed:
        page, plan = self._page, self._plan
        if (
            "click" in plan.methods
            and not isinstance(plan.submit, str)
            and not page.bounds.holds(plan.submit)
        ):
            raise PlayAborted(EndReason.BUTTON)
        frame = page.look()
        if "type" in plan.methods:
            self._offer = games_boxes(page, frame, self._known.leftover if self._known else "")
        if not (ways := list_ways(page, frame, self._offer, self._buttons, plan)) and self._offer.is_filled:
            raise PlayAborted(EndReason.BOX_NOT_EMPTY)
        return steps.Surveyed(ways)

    def _send(self, step: steps.Send) -> steps.Sent | steps.NotSent:
        page = self._page
        page.guards.check()
        if page.clock.now() >= self._deadline:
            raise PlayAborted(EndReason.TIME)
        if not self._has_focus:  # Nothing says which window gets the keys, so a click settles that.
            page.click_bare_page()
            page.guards.pause(page.reaction)
            self._has_focus = True
        if not self._last_way and step.way.method == "click" and self._known and self._known.leftover:
            self._clearer.clear_leftover()
        self._clearer.may_ask = self._plan.may_ask and (not step.is_trial or step.way == self._last_way)
        self._last_way = step.way
        if step.way.method == "type":
            if not self._keys.ours:  # Otherwise the tiles that we chose have become letters in the box.
                self._clearer.free(is_hasty=True)
            self._clearer.note(Chosen())
            sent = self._keys.send(step, lambda: self._judge.mark(step.word.letters))
        else:
            self._keys.tidy()
            self._keys.start_afresh()
            sent = self._pointer.send(step, lambda: self._before_ending(step))
        if isinstance(sent, steps.Sent):
            self._dialogs.note_word()
            self._was_covered = False
        return sent

    def _judged(self, state: State, seconds: float) -> steps.Judged:
        assert state.way and state.word
        page, judge, is_typed = self._page, self._judge, state.way.method == "type"
        change, took = judge.await_change(seconds)
        if change is steps.Change.SAME and is_typed and not state.search and self._keys.is_taken_late():
            change, took = judge.await_change(seconds)
        self._clearer.has_counted = change is steps.Change.ROSE
        if self._dialogs.has_just_closed:
            self._keys.start_afresh()
        judged = steps.Judged(change, took, judge.rose_unseen, judge.points, self._better_way)
        self._better_way = None
        if change is not steps.Change.ROSE:
            # A word that was sent as the board went away may not have arrived, and its score may show later.
            if not (self._was_covered or page.shows_board(ignoring=state.word.path)):
                page.require_board(ignoring=state.word.path)
            judged = replace(judged, was_covered=self._was_covered or self._dialogs.swallowed_a_word)
        if change is not steps.Change.ROSE and state.search:
            judged = replace(
                judged,
                was_taken=self._keys.was_taken() if is_typed else self._pointer.was_taken(),
                is_answered=judge.has_answered(state.word.letters),
                shows_a_score=judge.shows_a_score(),
            )
        page.guards.pause(self._plan.word_delay)
        return judged

    def _before_ending(self, step: steps.Send) -> bool:
        self._better_way = self._box_that_echoes(step.word) if step.is_trial else None
        return self._judge.mark(step.word.letters)

    def _box_that_echoes(self, word: Word) -> Way | None:
        """A box that was blank, and has letters now that we have chosen tiles, is the game's."""
        page = self._page
        for box in self._offer.blank[:_MOST_BLANK_BOXES]:
            if text_in(page.look(box.grown(2)), box).text:
                self._keys.ours = word.letters
                return Way("type", "enter", page.to_board(box))
        return None

    @property
    def _request_deadline(self) -> float:
        return self._deadline if self._plan.seconds is not None else self._page.clock.now() + _UNTIMED_REQUEST

    def _ask_to_clear(self) -> Button | None:
        return self._teacher.learn_clearing(lambda: not self._clearer.is_held(), self._request_deadline)

    def _tidy(self) -> None:
        self._keys.tidy()
        self._clearer.free()

    def _finish(self, state: State, reason: EndReason) -> None:
        """After a stop nothing more is sent. A game may well end on its last word."""
        if not reason.is_stop or reason in (EndReason.NO_EFFECT, EndReason.ROUND_OVER):
            self._clearer.may_ask = False
            with suppress(BoardLost, PlayAborted, UnavailableError):
                self._judge.settle()
                if not self._clearer.has_counted or self._keys.ours:
                    self._tidy()

    def _outcome(self, state: State, end: EndReason, held_back: list[Word]) -> Outcome:
        ledger, way, clearer = state.ledger, state.way, self._clearer
        entered, calibration = ledger.words(*VERDICTS), None
        is_known = bool(self._known and self._known.way == way)
        if way and (is_known or (entered and not state.search)):
            in_hand = (
                state.action.word.letters if isinstance(state.action, steps.Send) and end.is_stop else ""
            )
            leftover = self._keys.ours if way.box else in_hand
            calibration = Calibration(
                self._page.board[2:],
                way.method,
                way,
                state.timing,
                self._judge.place,
                clearer.way,
                clearer.button,
                leftover,
            )
        untypable = [
            word for word in ledger.waiting if word in state.untypable and way and way.method == "type"
        ]
        rest = [word for word in ledger.waiting if word not in untypable]
        return Outcome(
            end,
            entered,
            self._page.clock.now() - self._started,
            accepted=ledger.words(Fate.ACCEPTED),
            refused=ledger.words(Fate.REFUSED),
            unverified=ledger.words(Fate.UNVERIFIED),
            last_refused=[word for word, _ in state.run],
            held_back=held_back + rest * (end is EndReason.DONE),
            shown=self._shown,
            not_reached=rest * (end is not EndReason.DONE),
            untypable=untypable,
            missed=ledger.words(Fate.LOST),
            game_points=self._judge.points if entered else None,
            tried=state.search.tried if state.search else (),
            strayed=self._keys.strayed,
            input_method=way.method if way and entered else None,
            calibration=calibration,
        )
