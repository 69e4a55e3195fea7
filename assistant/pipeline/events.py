"""How the use cases report progress. Each defines its own events beside its code."""

from collections.abc import Callable


class Event:
    """Something that happened during a use case. Every subclass is a frozen dataclass."""


OnEvent = Callable[[Event], None]


def ignore(_event: Event) -> None:
    """For a caller that shows no progress."""
