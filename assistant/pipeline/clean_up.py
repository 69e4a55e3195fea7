"""Does what a play that was killed could not do for itself."""

import logging

from assistant.desktop.capabilities import Capability
from assistant.desktop.interface import Desktop
from assistant.play.instance_lock import forget_the_kill, was_killed

log = logging.getLogger(__name__)


def clean_up_after_a_kill(desktop: Desktop) -> None:
    """Let go of the button, and restore the keyboard."""
    if not was_killed():
        return
    log.debug("the last play was killed, so the keyboard and the pointer are restored")
    if desktop.backend.can(Capability.POINTER):
        desktop.pointer.release()
    desktop.keyboard.restore()
    forget_the_kill()
