"""The parts of the screen that the user has saved under a name."""

from assistant.errors import BadInputError, Remedy
from assistant.geometry import Rect
from assistant.settings.schema import Settings
from assistant.settings.store import Store
from solver.errors import unknown_name

# Name -> left, top, width and height.
REGIONS = Store("regions")


def region_in_force(settings: Settings) -> Rect | None:
    if not isinstance(settings.region, str):
        return settings.region
    saved = REGIONS.read()
    if not saved:
        raise BadInputError(
            f"no region is saved yet, so none is called {settings.region!r}", Remedy.SAVE_A_REGION
        )
    if settings.region not in saved:
        raise BadInputError(unknown_name("region", settings.region, list(saved)))
    return Rect(*saved[settings.region])
