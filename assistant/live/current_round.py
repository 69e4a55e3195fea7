"""Holds the round that the player is at. The hotkeys, the overlay and the app's page all work on it."""

import itertools
import threading
from collections import deque
from collections.abc import Callable, Mapping, Sequence, Set
from dataclasses import replace

from assistant.errors import AssistError, BadInputError
from assistant.live.kept_board import KeptBoard
from assistant.live.live_session import LiveSession
from assistant.live.round import BLOCKED, DONE, Round, Source
from assistant.memory.learning import block
from assistant.memory.personal_words import change_personal_words, unblock_in_a_game
from assistant.memory.recognition import Recognition
from assistant.pipeline.events import OnEvent, ignore
from assistant.pipeline.hints import Clues
from assistant.pipeline.scan import session_for
from assistant.pipeline.session import Session
from assistant.pipeline.solve import Solution, solve_board
from assistant.settings.schema import USUAL_GAME
from assistant.tracking.scanner import ScanResult
from assistant.vision.reading import Reading
from solver import SolverError, Tile
from solver.board import Position


class CurrentRound:
    """Any thread may use it. Each change makes a new `Round`, and one that fails leaves the last."""

    def __init__(
        self,
        sessions: LiveSession,
        on_event: OnEvent = ignore,
        corrections: Mapping[Position, Tile] | None = None,
        most_undone: int = 0,
        on_new_board: Callable[[Round | None, Round], None] = lambda _last, _new: None,
    ) -> None:
        """The `corrections` are for the first board on the screen. `most_undone` changes can be undone.

        `on_new_board` gets the last round and the next, and may change the settings that the next opens with.
        """
        self.sessions, self._on_event, self._first_corrections = sessions, on_event, corrections or {}
        self._on_new_board = on_new_board
        self._lock, self._numbers = threading.RLock(), itertools.count(1)
        self.round: Round | None = None
        self._last_opened = 0
        self._earlier: deque[Round] = deque(maxlen=most_undone)

    @property
    def can_undo(self) -> bool:
        return bool(self._earlier)

    @property
    def last_board(self) -> Round | None:
        """The round before this one, as the player left it."""
        with self._lock:
            others = [each for each in self._earlier if each.number != self.required().number]
            return others[-1] if others else None

    def undo(self) -> None:
        """Take back the last new board, correction or mark, and any block that came with it."""
        with self._lock:
            if not self._earlier:
                raise BadInputError("there is nothing to undo")
            then, now = self._earlier.pop(), self.required()
            unmarked: set[str] = set()
            if then.number == now.number:
                unmarked = now.marks.keys() - then.marks.keys()
                # A block is stored outside the round, so bringing back the old marks does not undo it.
                for word in then.blocked ^ now.blocked:
                    source = self._blocking(now, word, word in then.blocked).source
                    if then.source and source:
                        then = replace(then, source=source)
            self._keep(self._solved(then), unmarked)

    def _changed(self, new: Round, dropped: Set[str] = frozenset()) -> Round:
        """Make a change that the player may want to undo."""
        if self.round:
            self._earlier.append(self.round)
        return self._keep(new, dropped)

    def next_number(self) -> int:
        """A board that is slow to read takes its number first, so that it cannot replace a later one."""
        return next(self._numbers)

    def round_of(self, board: KeptBoard | Reading, warnings: Sequence[str] = (), number: int = 0) -> Round:
        """A typed board or a picture's, solved but not yet open."""
        session = self.sessions.get()
        solution = solve_board(session, board.board, self._on_event, warnings, board)
        new = Round(number or self.next_number(), session, solution)
        return replace(new, source=Source(board)) if isinstance(board, Reading) else replace(new, kept=board)

    def open(self, new: Round) -> Round:
        """The same letters keep their marks and their hints. A board that was asked for later stays open."""
        with self._lock:
            if new.number < self._last_opened:
                return new
            self._last_opened, last = new.number, self.round
            if last and last.has_letters_of(new):
                new = replace(new, marks=last.marks, clues=last.clues)
            self._on_new_board(last, new)
            return self._changed(new if new.opened_with is self.sessions.get() else self._solved(new))

    def restore(self, rounds: Sequence[Round]) -> None:
        """Put the rounds of an earlier run behind any of this one."""
        with self._lock:
            *earlier, self.round = *rounds, *self._earlier, *filter(None, [self.round])
            self._earlier = deque(earlier, self._earlier.maxlen)

    def open_scan(
        self, scan: ScanResult, recognition: Recognition | None, known: Solution | None = None
    ) -> Round:
        """The same board keeps its corrections and its marks. A `known` solution is used if it still fits."""
        with self._lock:
            source, last = Source(scan.reading, True, scan.window, recognition), self.round
            if last and last.is_board_of(scan.reading):
                is_fresh = last.opened_with is self.sessions.get()
                new = self._solved(replace(last, source=source), last.solution if is_fresh else known)
            else:
                session = self.sessions.get()
                empty = Solution(session, scan.reading.board, [], 0)
                new = self.open(self._solved(Round(self.next_number(), session, empty, source), known))
            if history := new.history:
                entered = history.entered()
                kept = {word: mark for word, mark in new.marks.items() if word in entered}
                new = replace(new, marks=dict.fromkeys(entered - kept.keys(), DONE) | kept)
            self.round = new
            first, self._first_corrections = self._first_corrections, {}
            return self.correct(first) if first else new

    def start_over(self) -> None:
        """For a game that is played again on the same board. Blocked words stay so."""
        with self._lock:
            now = self.required()
            blocked = {word: mark for word, mark in now.marks.items() if mark == BLOCKED}
            self._changed(replace(now, marks=blocked, clues=Clues()), now.marks.keys() - blocked.keys())

    def correct(self, tiles: Mapping[Position, Tile], whole: bool = False) -> Round:
        """Unless the tiles are `whole`, each keeps a bonus or a value that was read and is left out."""
        with self._lock:
            now = self.required()
            if not now.reading:
                kept = now.as_kept
                for position, tile in tiles.items():
                    kept = kept.corrected(position, tile)
                return self.reshape(kept)
            board = now.reading.corrected(tiles, whole).board
            corrections = {**now.corrections, **{at: board[at] for at in tiles}}
            return self._changed(self._solved(replace(now, corrections=corrections)))

    def reshape(self, kept: KeptBoard) -> Round:
        """Go on with this board in its place. It no longer lies where it was read, so it counts as typed."""
        with self._lock:
            now = self.required()
            solution = solve_board(now.solution.session, kept.board, self._on_event, reading=kept)
            return self._changed(replace(now, solution=solution, source=None, corrections={}, kept=kept))

    def have(self, texts: Sequence[str]) -> list[str]:
        """Tick off the words that the player has. It returns those that are not the board's."""
        with self._lock:
            now = self.required()
            own = now.solution.compared_with(texts)
            if (marks := {word.word: DONE for word in own.found} | dict(now.marks)) != now.marks:
                self._changed(replace(now, marks=marks))
            return own.unknown

    def note_clues(self, clues: Clues) -> None:
        with self._lock:
            self.round = replace(self.required(), clues=clues)

    def mark(self, word: str, mark: str | None) -> Round:
        """A `mark` of None takes the word's mark off."""
        with self._lock:
            now = self.required()
            if word not in now.marks and all(each.word != word for each in now.solution.words):
                raise BadInputError(f"{word!r} is not one of this board's words")
            if BLOCKED in (mark, now.marks.get(word)):
                now = self._blocking(now, word, mark == BLOCKED)
            marks = {each: its for each, its in now.marks.items() if each != word}
            self._changed(replace(now, marks=marks | ({word: mark} if mark else {})), dropped={word})
            return self.refresh() or now

    def _blocking(self, now: Round, word: str, is_blocked: bool) -> Round:
        """A block lasts for the site on the screen, or else for a game that the player has named.

        Many different sites are played by the default rules, so under those it ends with the round.
        """
        session, source = now.solution.session, now.source
        scope = session.rules.game.name, session.rules.language
        is_blocked_on_the_site = source and source.recognition and word in source.recognition.profile.blocked
        if not (is_blocked or is_blocked_on_the_site):
            unblock_in_a_game(word, *scope)
        if source and source.recognition:
            source = replace(source, recognition=block(source.recognition, word, is_blocked))
            return self._solved(replace(now, source=source))
        if is_blocked and scope[0] != USUAL_GAME:
            change_personal_words("block", [word], *scope)
        return now

    def note_verdict(self, word: str, verdict: str) -> None:
        """It is not added to the history here, since play saves that itself."""
        with self._lock:
            if now := self.round:
                self.round = replace(now, marks={**now.marks, word: verdict})

    def refresh(self) -> Round | None:
        """Solve again if the settings, the personal words or the player's own words have changed."""
        session = self.sessions.get()
        with self._lock:
            if self.round and self.round.opened_with is not session:
                # If this fails, it is not tried again until the next change.
                old = self.round = replace(self.round, opened_with=session)
                new = self._solved(old)
                # A word that is no longer blocked, by this game or at all, is the player's again.
                back = {word.word for word in new.solution.words} - {word.word for word in old.solution.words}
                stale = {word for word in back if new.marks.get(word) == BLOCKED}
                marks = {word: mark for word, mark in new.marks.items() if word not in stale}
                self._keep(replace(new, marks=marks), stale)
            return self.round

    def refresh_or_explain(self) -> tuple[Session | None, Exception | None]:
        """Refresh, and give the session in force and what is wrong with the settings as they are now."""
        try:
            self.refresh()
            return self.sessions.get(), self.sessions.error
        except (AssistError, SolverError) as error:
            return None, error

    def _solved(self, old: Round, known: Solution | None = None) -> Round:
        opened_with, kept = self.sessions.get(), old.as_kept
        session = session_for(opened_with, old.source.recognition if old.source else None)
        board = old.reading.board if old.reading else old.solution.board
        solution = solve_board(session, board, self._on_event, old.solution.warnings, kept, known)
        return replace(old, opened_with=opened_with, solution=solution)

    def _keep(self, new: Round, dropped: Set[str] = frozenset()) -> Round:
        self.round = new
        if (new.marks or dropped) and (history := new.history):
            history.save(history.entered() - dropped | frozenset(new.marks))
        return new

    def required(self) -> Round:
        if not self.round:
            raise BadInputError("there is no board yet")
        return self.round
