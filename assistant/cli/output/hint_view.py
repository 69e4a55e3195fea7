"""Shows the hints of `watch`: on the overlay, or else as small grids in the terminal."""

import shutil

from assistant.cli.output import console, grids
from assistant.errors import UnavailableError
from assistant.overlay.client import Overlay
from assistant.overlay.picture import overlay_picture
from assistant.pipeline.hint_presenter import Hint
from assistant.settings.schema import Settings

_WORDS_BESIDE_THE_BOARD = 6
# As many as --steps shows by default.
_GRIDS_INSTEAD_OF_OVERLAY = 8


class OverlayOrGrids:
    """A `HintView` that changes to the terminal if the overlay fails, at the start or later."""

    def __init__(self, settings: Settings, steps: int, as_json: bool) -> None:
        self._keys, self._steps, self._grids = settings.keys, steps, steps
        self._write = console.err if as_json else console.out
        self._overlay: Overlay | None = None
        if settings.overlay:
            try:
                self._overlay = Overlay()
            except UnavailableError as error:
                self._fall_back(error)

    @property
    def words_per_step(self) -> int:
        return 1 if self._overlay else self._grids

    @property
    def is_over_board(self) -> bool:
        return bool(self._overlay and self._overlay.shown)

    def show(self, hint: Hint, stepped: bool) -> None:
        words = hint.words[hint.index :]
        keys = f"{self._keys['previous'].upper()} back, {self._keys['next'].upper()} next"
        footer = f"{hint.index + 1} of {len(hint.words)}   {keys}"
        if self._overlay:
            try:
                self._overlay.show(
                    *overlay_picture(hint.reading, words[:_WORDS_BESIDE_THE_BOARD], footer, hint.monitors)
                )
            except UnavailableError as error:
                self._fall_back(error)
        # With --steps, the listing after a scan has shown the first grids already.
        if not self._overlay and self._grids and (stepped or not self._steps):
            width = shutil.get_terminal_size().columns
            self._write("", *grids.step_lines(hint.reading.board, words[: self._grids], width), footer)

    def hide(self) -> None:
        try:
            if self._overlay:
                self._overlay.hide()
        except UnavailableError as error:
            self._fall_back(error)

    def close(self) -> None:
        if self._overlay:
            self._overlay.close()
            self._overlay = None

    def _fall_back(self, error: UnavailableError) -> None:
        console.err(f"No overlay, so words show here as grids: {console.escape(error)}")
        self.close()
        self._grids = self._grids or _GRIDS_INSTEAD_OF_OVERLAY
