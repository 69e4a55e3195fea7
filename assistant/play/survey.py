"""Lists the ways in that a page offers, the likeliest first. It only looks."""

from assistant.frame import Frame
from assistant.play.boxes import Offer, shows_a_game
from assistant.play.buttons import ENDING_LABELS, Buttons
from assistant.play.calibration import Way
from assistant.play.page import Page
from assistant.play.plan import Plan


def list_ways(page: Page, frame: Frame, offer: Offer, buttons: Buttons, plan: Plan) -> tuple[Way, ...]:
    """Keys come last unless a box asks for a word, since they may reach what is not the game."""
    asked, only = (
        [
            Way("type", ending, page.to_board(box), hint)
            for box, hint in boxes.items()
            for ending in ("enter", "label")
        ]
        for boxes in (offer.asking, offer.only)
    )
    has_box = asked or only or offer.is_filled
    boxless = [Way("type", "enter")] if not has_box and shows_a_game(page, frame) else []
    clicked = _clicked(frame, buttons, plan)
    dragged = [Way("drag", "release")]
    # A game with a button for its words takes clicks, and one without is likelier to take drags.
    clicks_first = plan.submit != "auto" or plan.input_method == "click"
    clicks_first = clicks_first or (plan.input_method == "type" and bool(buttons.labelled(ENDING_LABELS)))
    pointed = [clicked[0], *dragged, *clicked[1:]] if clicks_first else [*dragged, *clicked]
    pointed += [Way("drag", "label"), Way("drag", "enter")]
    ways = [*asked, *pointed] if plan.input_method == "type" else [*pointed, *asked]
    return tuple(way for way in (*ways, *only, *boxless) if way.method in plan.methods)


def _clicked(frame: Frame, buttons: Buttons, plan: Plan) -> list[Way]:
    if plan.submit == "auto":
        return [Way("click", ending) for ending in ("label", "echo", "enter", "last")]
    if isinstance(plan.submit, str):
        return [Way("click", "enter" if plan.submit == "enter" else "last")]
    return [Way("click", "place", button=buttons.given(plan.submit, frame))]
