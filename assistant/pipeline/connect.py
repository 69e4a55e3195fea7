"""Opens the desktop for a front end and gets it ready. The front end hears of the system's questions."""

import logging
from dataclasses import dataclass
from functools import partial

from assistant.desktop.capabilities import Capability
from assistant.desktop.choice import choose_backend
from assistant.desktop.interface import Desktop
from assistant.errors import CancelledError
from assistant.pipeline.events import Event, OnEvent
from assistant.pipeline.wording import KEY_USES
from assistant.play.instance_lock import forget_the_kill, was_killed
from assistant.play.interruptions import CancelToken
from assistant.settings.schema import Settings

log = logging.getLogger(__name__)

OVERLAY_ACTIONS = ("refused", "hide", "correct")


@dataclass(frozen=True)
class DialogOpen(Event):
    """The system waits for the user's answer. This comes several times a second until it has one."""

    advice: str


def open_desktop(cancel: CancelToken, on_event: OnEvent) -> Desktop:
    """Cancelling the token closes a dialog that is open, and raises `CancelledError`."""
    desktop = choose_backend().connect()
    desktop.on_dialog = partial(await_dialog, cancel, on_event)
    return desktop


def await_dialog(cancel: CancelToken, on_event: OnEvent, advice: str) -> None:
    if cancel.reason:
        raise CancelledError("the desktop's dialog was closed")
    on_event(DialogOpen(advice))


def usable_keys(desktop: Desktop, settings: Settings) -> dict[str, str]:
    """The key of each action that this desktop has. It is told of them, so call this before binding any."""
    has_overlay = desktop.backend.can(Capability.OVERLAY)
    keys = {name: key for name, key in settings.keys.items() if has_overlay or name not in OVERLAY_ACTIONS}
    desktop.expect_hotkeys({key: KEY_USES[name].capitalize() for name, key in keys.items()}, keys["stop"])
    return keys


def clean_up_after_a_kill(desktop: Desktop) -> None:
    """Let go of the button and restore the keyboard, which a play that was killed could not do."""
    if not was_killed():
        return
    log.debug("the last play was killed, so the keyboard and the pointer are restored")
    desktop.pointer.release()
    desktop.keyboard.restore()
    forget_the_kill()
