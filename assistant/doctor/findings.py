"""The result of one check of this machine, with the fix for a failure."""

from collections.abc import Callable
from dataclasses import dataclass

from assistant.errors import AssistError, Remedy
from assistant.pipeline.events import Event
from solver import SolverError

_NOT_CHECKED = "not checked"
# Live capture cannot work unless these checks pass.
_ESSENTIAL = ("settings", "word list", "reader", "display", "capture")
# What a failure means, where that is less than it seems.
_REMARKS = {
    "clipboard": "; only reading a board from the clipboard needs that",
    "tesseract": "; the built-in reader works without it",
}

# What to do about a failure: sentences, and remedies that the front end words.
Fix = tuple[str | Remedy, ...]
# It returns what it found, or raises.
Check = Callable[[], str]


@dataclass(frozen=True)
class Finding(Event):
    """The result of one check."""

    name: str
    ok: bool
    detail: str
    fix: Fix = ()
    essential: bool = False  # Live capture cannot work without it.

    @property
    def was_checked(self) -> bool:
        return self.detail != _NOT_CHECKED


@dataclass(frozen=True)
class GameOpened(Event):
    """The practice game is on its way to a browser, and the user should leave it alone."""

    url: str


def not_checked(name: str, first: str) -> Finding:
    return Finding(name, False, _NOT_CHECKED, (f"Fix {first} first",), name in _ESSENTIAL)


def run_check(name: str, check: Check, fix: Fix) -> Finding:
    essential = name in _ESSENTIAL
    try:
        return Finding(name, True, check(), (), essential)
    except (AssistError, SolverError) as error:
        known = error if isinstance(error, AssistError) else AssistError(str(error))
        fix = (known.advice, *(part for part in fix if isinstance(part, Remedy))) if known.advice else fix
        more = () if known.remedy is None or known.remedy in (*fix, Remedy.RUN_DOCTOR) else (known.remedy,)
        return Finding(name, False, known.problem + _REMARKS.get(name, ""), (*fix, *more), essential)
    except Exception as error:  # One broken check must not keep the others from running.
        return Finding(name, False, f"{type(error).__name__}: {error}", fix, essential)
