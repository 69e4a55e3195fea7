"""Shows the hints of `watch`: on the overlay, or else as small grids in the terminal."""

import shutil

from assistant.cli.output import console, grids
from assistant.errors import UnavailableError
from assistant.live.hint_presenter import Hint
from assistant.overlay.view import OverlayView

# As many as --steps shows by default.
_GRIDS_INSTEAD_OF_OVERLAY = 8
_STEPS = {"previous": "back", "next": "next"}


class OverlayOrGrids(OverlayView):
    """It changes to the terminal if the overlay fails."""

    def __init__(self, steps: int, as_json: bool) -> None:
        super().__init__(self._fall_back)
        self._steps, self._grids = steps, steps
        self._write = console.err if as_json else console.out

    @property
    def words_per_step(self) -> int:
        return 1 if self.is_overlay else self._grids

    def show(self, hint: Hint, stepped: bool) -> None:
        super().show(hint, stepped)
        session = hint.round.solution.session
        # With --steps, the listing after a scan has shown the first grids already.
        if not self.is_overlay and self._grids and not session.hint and (stepped or not self._steps):
            words, width = hint.words[hint.index :][: self._grids], shutil.get_terminal_size().columns
            keys = session.settings.keys
            offers = [f"{keys[action].upper()} {use}" for action, use in _STEPS.items() if action in keys]
            footer = f"{hint.place}   {', '.join(offers)}"
            self._write("", *grids.step_lines(hint.round.solution, words, width), footer)

    def _fall_back(self, error: UnavailableError) -> None:
        console.err(f"No overlay, so words show here as grids: {console.escape(error)}")
        self._grids = self._grids or _GRIDS_INSTEAD_OF_OVERLAY
