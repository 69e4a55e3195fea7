"""The practice game and the overlay, as `doctor --play` needs them."""

import random
from collections.abc import Iterator
from contextlib import closing, contextmanager

from PIL import Image

from assistant.cli.output import console
from assistant.desktop.programs import open_in_browser
from assistant.doctor.trial import MARK_COLOUR, Game, Stage
from assistant.geometry import Rect
from assistant.overlay.client import Overlay
from assistant.pipeline.session import Session
from assistant.practice.server import PracticeServer
from solver import parse_board
from solver.dice import any_seed

# The top rows give plenty of words. The last is drawn by lot, so that no other game has the same board.
_TOP_ROWS, _LETTERS = "PERS LATG SINE", "ABDEHKNORSTU"


@contextmanager
def _open_game(session: Session) -> Iterator[Game]:
    board = parse_board(f"{_TOP_ROWS} {''.join(random.sample(_LETTERS, 4))}")
    with closing(PracticeServer(session.rules, any_seed(), board=board)) as server:
        open_in_browser(server.url)
        console.err(f"Opening {server.url}. Leave it in front, and keep off the mouse and the keyboard.")
        yield server


@contextmanager
def _show_mark(area: Rect) -> Iterator[None]:
    with closing(Overlay()) as overlay:
        overlay.show(Image.new("RGBA", (area.width, area.height), MARK_COLOUR[::-1]), area)
        yield
        overlay.hide()


STAGE = Stage(_open_game, _show_mark)
