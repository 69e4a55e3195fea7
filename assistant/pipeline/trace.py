"""A record of what play saw and decided, small enough to attach to a bug report."""

import io
import json
import zipfile
from contextlib import suppress
from dataclasses import asdict, replace
from importlib.metadata import version
from pathlib import Path

import cv2

from assistant.desktop.interface import Desktop
from assistant.errors import BadInputError, UnavailableError
from assistant.pipeline.events import NotSaved, OnEvent
from assistant.play.page import Page
from assistant.play.state import State
from assistant.play.steps import Action, End, NotSent, Observation
from assistant.tracking.tracker import BoardTracker
from assistant.vision.images import BLANK_GREY
from solver.files import write_atomically

# The first pictures show how the way in was sought, and the last ones how play went wrong.
_FIRST_PICTURES, _LAST_PICTURES = 8, 4
_JPEG_QUALITY = 60


def check_path(path: str) -> None:
    if Path(path).is_dir() or not Path(path).absolute().parent.is_dir():
        raise BadInputError(f"cannot write the trace {path!r}: it is a folder, or its folder does not exist")


class Trace:
    """A zip of `steps.jsonl`, `play.json` and a few pictures of the game's page."""

    def __init__(self, path: str, desktop: Desktop) -> None:
        self._path, self._desktop, self._started = Path(path), desktop, desktop.clock.now()
        self._steps: list[str] = []
        self._pictures: list[tuple[str, bytes]] = []

    def note(self, state: State, action: Action, observation: Observation, page: Page) -> None:
        seconds = round(self._desktop.clock.now() - self._started, 3)
        step = {"seconds": seconds, "phase": state.phase_of(action)}
        self._steps.append(
            json.dumps(step | {type(each).__name__: asdict(each) for each in (action, observation)})
        )
        if step["phase"] not in ("send", "judge") or isinstance(observation, End | NotSent):
            with suppress(UnavailableError):  # The screen may be what has failed.
                self._pictures.append((f"step-{len(self._steps):04}.jpg", self._picture(page)))
            del self._pictures[_FIRST_PICTURES:-_LAST_PICTURES]

    def save(self, tracker: BoardTracker, on_event: OnEvent) -> None:
        about = {"version": version("boggle-assist"), "desktop": self._desktop.backend.name}
        about |= {"board": str(tracker.reading.board), "bounds": str(tracker.reading.screen_bounds)}
        with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
            archive.writestr("play.json", json.dumps(about, indent=2, ensure_ascii=False))
            archive.writestr("steps.jsonl", "".join(f"{step}\n" for step in self._steps))
            for name, picture in self._pictures:
                archive.writestr(name, picture)
        try:
            write_atomically(self._path, data.getvalue())
        except OSError as error:
            on_event(NotSaved(BadInputError(f"cannot write the trace {self._path}: {error.strerror}")))

    def _picture(self, page: Page) -> bytes:
        """Other windows are painted over. Where nothing says where they are, it shows only the board."""
        assert page.tracker.window
        frame = page.look(None if page.guards.knows_focus else page.board)
        frame = replace(frame, pixels=frame.pixels.copy())
        for window in self._desktop.windows():
            if window.id == page.tracker.window.id:
                break
            frame.pixels[frame.placement.rect_to_pixels(window.bounds).slices] = BLANK_GREY
        else:
            frame.pixels[:] = BLANK_GREY
        return cv2.imencode(".jpg", frame.pixels, (cv2.IMWRITE_JPEG_QUALITY, _JPEG_QUALITY))[1].tobytes()
