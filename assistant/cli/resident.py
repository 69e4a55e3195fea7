"""The loop of `watch`: it waits for a hotkey or a new board, and survives whatever one scan meets."""

import queue
import time
from contextlib import suppress

from assistant.changes import Changes
from assistant.cli.guide import Guide
from assistant.cli.job import SCREEN, Job
from assistant.desktop.base import Desktop
from assistant.errors import AssistError, Exit, NoBoard
from assistant.lookout import Lookout
from assistant.play.outcome import End
from assistant.play.round import prepare
from assistant.scan import Scanner, Sighting
from assistant.show import console
from solver import Board, SolverError

_IDLE_SECONDS = 0.4  # on Windows, Ctrl-C cannot end a longer wait


class Resident:
    def __init__(self, desktop: Desktop, job: Job, guide: Guide, auto: bool) -> None:
        self._desktop, self._job, self._guide, self._auto = desktop, job, guide, auto
        self._scanner = Scanner(desktop, job.settings, console.remark)
        self._changes = Changes(self._scanner)
        self._lookout: Lookout | None = None
        self._shown: Board | None = None
        self._unsettled: Board | None = None
        self._last_error = ""
        self.pressed: queue.SimpleQueue[str] = queue.SimpleQueue()
        # What cannot be captured is refused now, and the first grab is the slow one.
        desktop.screen.grab(self._scanner.area())

    def run(self) -> Exit:
        while True:
            action = None
            with suppress(queue.Empty):
                action = self.pressed.get(timeout=self._changes.wait if self._auto else _IDLE_SECONDS)
            if (code := self.step(action)) is not None:
                return code

    def step(self, action: str | None) -> Exit | None:
        """Do what a key asks for, or with None what is due. An exit code ends `watch`."""
        try:
            if action == "play":
                return self._play()
            if action == "solve":
                self._guide.hide()
                self._present(self._scan(to_play=False))
            elif action:
                self._guide.move(1 if action == "next" else -1)
            else:
                self._keep_up()
            self._last_error = ""
        except (AssistError, SolverError) as error:
            self._guide.forget()
            if action or str(error) != self._last_error:
                self._job.fail(SCREEN, error)
            self._last_error = str(error)
            self._desktop.focus()  # raises if the desktop itself is gone
        return None

    def _scan(self, to_play: bool) -> Sighting:
        """A key pressed in the terminal gets the countdown, which another key ends."""
        if to_play and (sighting := self._scanner.scan(focused_only=True)) and sighting.in_focus:
            return sighting
        if to_play and not self._scanner.terminal_in_focus():
            # Waiting would start play later, unasked, in whatever game comes into focus.
            if sighting := self._scanner.scan():
                return sighting
            raise NoBoard("no board found on the screen")
        return self._scanner.wait_for_board(to_play, cancelled=lambda: not self.pressed.empty())

    def _present(self, sighting: Sighting, listed: bool = True) -> None:
        reading = sighting.reading
        solution = self._job.solve(reading.board)
        if listed:
            if not self._job.as_json:
                console.remark("")
            self._job.show(SCREEN, solution, reading)
        self._shown = reading.board
        if self._auto or self._guide.active:
            self._lookout = Lookout(self._desktop, sighting)
            self._guide.start(reading, solution, self._lookout.monitors)

    def _play(self) -> Exit | None:
        self._guide.forget()
        prepare(self._desktop, self._job.rules.game)
        sighting = self._scan(to_play=True)
        self._shown = sighting.reading.board
        end = self._job.play(self._desktop, sighting, self._job.solve(sighting.reading.board)).end
        while not self.pressed.empty():  # F9 pressed during play must not undo a stop
            self.pressed.get()
        return {End.INTERRUPTED: Exit.INTERRUPTED, End.TERMINATED: Exit.STOPPED}.get(end)

    def _keep_up(self) -> None:
        if self._auto:
            if self._changes.worth_a_scan(self._lookout) or self._unsettled:
                self._rescan()
        elif self._guide.on_screen and self._lookout and not self._lookout.in_place():
            self._guide.hide()
            self._follow()

    def _follow(self) -> None:
        """The overlay goes with a board that moved, and away with one that is gone."""
        sighting = self._scanner.scan()
        if sighting and sighting.reading.board == self._shown:
            self._present(sighting, listed=False)

    def _rescan(self) -> None:
        started = time.monotonic()
        self._guide.hide()
        sighting = self._scanner.scan()
        self._changes.scanned(time.monotonic() - started)
        unsettled, self._unsettled = self._unsettled, None
        if not sighting or sighting.partly_hidden:
            self._lookout = None
            self._guide.forget()
        elif sighting.reading.doubtful and sighting.reading.board not in (unsettled, self._shown):
            self._unsettled = sighting.reading.board  # it may be in the middle of an animation
        else:
            self._present(sighting, listed=sighting.reading.board != self._shown)
