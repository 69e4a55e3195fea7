"""Shows hints on the overlay, for any front end."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from assistant.errors import UnavailableError
from assistant.geometry import Rect
from assistant.live.hint_presenter import Hint
from assistant.overlay.client import Overlay
from assistant.overlay.picture import overlay_picture
from assistant.overlay.placement import PanelPlacer
from assistant.settings.schema import Settings


class OverlayView:
    """A `HintView`. If the overlay fails, at the start or later, it says so once and shows nothing more."""

    def __init__(self, on_failure: Callable[[UnavailableError], None]) -> None:
        self._on_failure, self._placer = on_failure, PanelPlacer()
        self._overlay: Overlay | None = None
        self._is_wanted = False

    def configure(self, settings: Settings) -> None:
        if settings.overlay != self._is_wanted:
            self.close()
            self._is_wanted = settings.overlay
            with self._failing_softly():
                self._overlay = Overlay() if settings.overlay else None

    @property
    def is_overlay(self) -> bool:
        return bool(self._overlay)

    @property
    def words_per_step(self) -> int:
        return int(self.is_overlay)

    def show(self, hint: Hint, stepped: bool) -> None:
        with self._failing_softly():
            if self._overlay:
                self._overlay.show(*overlay_picture(hint, self._placer))

    def hide(self) -> None:
        self._placer.forget()
        with self._failing_softly():
            if self._overlay:
                self._overlay.hide()

    def ask(self, question: str, answer: str, tile: Rect) -> str | None:
        with self._failing_softly():
            return self._overlay.ask(question, answer, (tile.right, tile.bottom)) if self._overlay else None
        return None

    def close(self) -> None:
        if self._overlay:
            self._overlay.close()
            self._overlay = None
        self._is_wanted = False

    @contextmanager
    def _failing_softly(self) -> Iterator[None]:
        try:
            yield
        except UnavailableError as error:
            self.close()
            self._is_wanted = True
            self._on_failure(error)
