"""Leads a player through a board's words one by one: on the overlay, or else in the terminal."""

import shutil

from assistant.cli.job import Job
from assistant.errors import Missing
from assistant.geometry import Rect
from assistant.show import console, grids
from assistant.show.overlay import Overlay
from assistant.show.overlay_picture import overlay_picture
from assistant.solution import Solution, sort_words
from assistant.vision.reading import Reading
from solver import Word

_BESIDE_THE_BOARD = 6
_GRIDS = 8


class Guide:
    def __init__(self, job: Job) -> None:
        self._job = job
        self._overlay: Overlay | None = None
        self._reading: Reading | None = None
        self._monitors: list[Rect] = []
        self._words: list[Word] = []
        self._index = 0
        self._grids = job.view.steps
        if job.settings.overlay:
            try:
                self._overlay = Overlay()
            except Missing as error:
                self._fall_back(error)

    @property
    def active(self) -> bool:
        return bool(self._overlay or self._grids)

    @property
    def on_screen(self) -> bool:
        return bool(self._overlay and self._overlay.shown)

    def start(self, reading: Reading, solution: Solution, monitors: list[Rect]) -> None:
        """The same board again goes on from the same word."""
        own = {word.word for word in self._job.view.wanted(solution)}
        words = [
            word
            for word in sort_words(solution.avoiding(reading.doubtful), self._job.view.sort)
            if word.word in own
        ]
        self._index = self._index if words == self._words else 0
        self._reading, self._words, self._monitors = reading, words, monitors
        if self._overlay or not self._job.view.steps:  # with --steps, the listing has shown the first grids
            self._show()

    def move(self, direction: int) -> None:
        index = self._index + direction * (1 if self._overlay else self._grids)
        if self._reading and 0 <= index < len(self._words):
            self._index = index
            self._show()

    def hide(self) -> None:
        try:
            if self._overlay:
                self._overlay.hide()
        except Missing as error:
            self._fall_back(error)

    def forget(self) -> None:
        """The board is gone."""
        self.hide()
        self._reading = None

    def close(self) -> None:
        if self._overlay:
            self._overlay.close()
            self._overlay = None

    def _show(self) -> None:
        if not (self._reading and self._words):
            return
        words, keys = self._words[self._index :], self._job.settings.keys
        ways = f"{keys['previous'].upper()} back, {keys['next'].upper()} next"
        footer = f"{self._index + 1} of {len(self._words)}   {ways}"
        if self._overlay:
            try:
                self._overlay.show(
                    *overlay_picture(self._reading, words[:_BESIDE_THE_BOARD], footer, self._monitors)
                )
                return
            except Missing as error:
                self._fall_back(error)
        if self._grids:
            lines = grids.step_lines(
                self._reading.board, words[: self._grids], shutil.get_terminal_size().columns
            )
            (console.remark if self._job.as_json else console.say)("", *lines, footer)

    def _fall_back(self, error: Missing) -> None:
        console.remark(f"No overlay, so words show here as grids: {console.plain(error)}")
        self.close()
        self._grids = self._grids or _GRIDS
