"""The ways in which entering a word is interrupted."""

from assistant.play.outcome import EndReason


class CancelToken:
    """A request to stop. Any thread or signal handler may make it, since that takes no lock.

    A token with a `parent` is cancelled when its parent is, but not the other way round.
    """

    def __init__(self, parent: "CancelToken | None" = None) -> None:
        self._parent = parent
        self._reason: EndReason | None = None

    def cancel(self, reason: EndReason = EndReason.CANCELLED) -> None:
        self._reason = self._reason or reason

    @property
    def reason(self) -> EndReason | None:
        """None until it is cancelled."""
        return (self._parent.reason if self._parent else None) or self._reason


class PlayAborted(Exception):
    """Ends play at once."""

    def __init__(self, reason: EndReason) -> None:
        super().__init__(reason)
        self.reason = reason


class BoardLost(Exception):
    """The board is not where it was. Play can go on if it is found again."""
