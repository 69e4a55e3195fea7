import time

import click

from assistant.cli import options
from assistant.errors import BadInput, Exit, Missing
from assistant.geometry import Rect, enclosing
from assistant.settings import values
from assistant.settings.store import REGIONS
from assistant.show import console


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
def command(name: str | None, place: str | None, forget: bool, delay: float, as_json: bool) -> Exit:
    """Drag out a part of the screen and save it under NAME, for --region. With no name, list them.

    \b
    Examples:
      boggle-assist region phone --delay 3
      boggle-assist region phone 100,200,600,600
      boggle-assist capture --region phone
      boggle-assist region phone --forget
    """
    saved = REGIONS.read()
    if name is not None and not values.REGION_NAME.fullmatch(name):
        raise BadInput(
            f"{name!r} cannot be a region's name; begin with a letter, and use letters, digits and -"
        )
    if forget and (name not in saved or place):
        raise BadInput(
            f"--forget takes the name of a saved region alone (saved: {', '.join(saved) or 'none'})"
        )
    if name is not None:
        rect = None if forget else _drag(delay) if place is None else _parse(place)
        if not (rect or forget):
            raise BadInput("no region was dragged out, so nothing was saved")
        with REGIONS.editing() as saved:
            if rect:
                saved[name] = list(rect)
            else:
                saved.pop(name, None)
    if as_json:
        console.emit({"file": str(REGIONS.path), "regions": saved})
    else:
        lines = [f"{each}: {Rect(*numbers)}" for each, numbers in saved.items()]
        console.say(*map(console.plain, lines or ["No region is saved."]))
    return Exit.DONE


def _parse(place: str) -> Rect:
    try:
        return values.rectangle(place)
    except ValueError as error:
        raise BadInput(str(error)) from error


def _drag(delay: float) -> Rect | None:
    from assistant.desktop import connect, system
    from assistant.show.picker import pick_region

    if system() == "wayland":
        raise Missing('on Wayland, give the numbers: boggle-assist region NAME "$(slurp -f %x,%y,%w,%h)"')
    screen = connect().screen
    time.sleep(delay)
    return pick_region(screen.grab(enclosing(screen.monitors())))
