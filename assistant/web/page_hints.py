"""Lets the page stand in for the overlay, on a desktop that allows none."""

from collections.abc import Callable
from dataclasses import replace

from assistant.desktop.backend import Backend
from assistant.desktop.capabilities import Capability
from assistant.errors import UnavailableError
from assistant.live.hint_presenter import Hint
from assistant.overlay.view import OverlayView
from assistant.settings.schema import Settings


class OverlayOrPage(OverlayView):
    """There the hotkeys choose the word on the page, so the game keeps the focus."""

    def __init__(
        self, backend: Backend, on_failure: Callable[[UnavailableError], None], on_word: Callable[[str], None]
    ) -> None:
        super().__init__(on_failure)
        self._stands_in, self._on_word = not backend.can(Capability.OVERLAY), on_word

    def configure(self, settings: Settings) -> None:
        super().configure(replace(settings, overlay=False) if self._stands_in else settings)

    @property
    def words_per_step(self) -> int:
        return int(self._stands_in or self.is_overlay)

    def show(self, hint: Hint, stepped: bool) -> None:
        super().show(hint, stepped)
        if self._stands_in and hint.index < len(hint.words) and not hint.round.solution.session.hint:
            self._on_word(hint.words[hint.index].word)
