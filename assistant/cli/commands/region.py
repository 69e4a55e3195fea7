import time

import click

from assistant.cli import options
from assistant.cli.output import console
from assistant.errors import BadInputError, UnsupportedError
from assistant.geometry import Rect, enclosing
from assistant.settings import parsing
from assistant.settings.regions import REGIONS


# Unknown options pass, since a place may begin with a minus.
@click.command("region", context_settings={"ignore_unknown_options": True})
@click.argument("name", required=False)
@click.argument("place", required=False, metavar="[L,T,W,H]")
@click.option("--forget", is_flag=True, help="Remove the region.")
@click.option(
    "--delay",
    type=click.FloatRange(0, 3600),
    default=0,
    metavar="S",
    help="Wait first, to switch to the game.",
)
@options.output
def command(name: str | None, place: str | None, forget: bool, delay: float, as_json: bool) -> None:
    """Drag out a part of the screen and save it under NAME, for --region. With no name, list them.

    \b
    Examples:
      boggle-assist region phone --delay 3
      boggle-assist region phone 100,200,600,600
      boggle-assist capture --region phone
      boggle-assist region phone --forget
    """
    saved = REGIONS.read()
    if name is not None and not parsing.REGION_NAME.fullmatch(name):
        raise BadInputError(
            f"{name!r} cannot be a region's name; begin with a letter, and use letters, digits and -"
        )
    if forget:
        if name not in saved or place:
            names = ", ".join(saved) or "none"
            raise BadInputError(f"--forget takes the name of a saved region alone (saved: {names})")
        with REGIONS.editing() as saved:
            saved.pop(name, None)
    elif name is not None:
        rect = _drag(delay) if place is None else _parse(place)
        with REGIONS.editing() as saved:
            saved[name] = list(rect)
    lines = [f"{each}: {Rect(*numbers)}" for each, numbers in saved.items()] or ["No region is saved."]
    console.result(as_json, {"file": str(REGIONS.path), "regions": saved}, *lines)


def _parse(place: str) -> Rect:
    try:
        return parsing.rectangle(place)
    except ValueError as error:
        raise BadInputError(str(error)) from error


def _drag(delay: float) -> Rect:
    from assistant.desktop.capabilities import Capability
    from assistant.desktop.choice import choose_backend
    from assistant.overlay.region_picker import pick_region

    backend = choose_backend()
    if not backend.can(Capability.OVERLAY):
        on_sway = ', or have slurp give them: "$(slurp -f %x,%y,%w,%h)"' * backend.can(Capability.FOCUS)
        raise UnsupportedError(
            "on Wayland a region cannot be dragged out",
            advice=f"Give its L,T,W,H after NAME, in the units that `boggle-assist doctor` shows{on_sway}",
        )
    with backend.connect() as desktop:
        time.sleep(delay)
        frame = desktop.screen.grab(enclosing(desktop.screen.monitors()))
    if not (rect := pick_region(backend, frame)):
        raise BadInputError("no region was marked, so nothing was saved")
    return rect
