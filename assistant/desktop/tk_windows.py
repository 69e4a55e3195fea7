"""Our own windows in Tk: the overlay, and the frameless window that the region picker uses too."""

import base64
import io
import tkinter
from collections.abc import Callable

import numpy as np
from PIL import Image

from assistant.desktop import tk_prompt
from assistant.desktop.own_windows import POLL_SECONDS, ClickThrough
from assistant.errors import DeviceError
from assistant.frame import Frame
from assistant.geometry import Point, Rect


class TkOverlay:
    """An `OverlayWindow` that shows its picture on a label."""

    def __init__(self, window: tkinter.Tk, click_through: ClickThrough) -> None:
        self._window, self._click_through = window, click_through
        label = tkinter.Label(
            window, borderwidth=0, highlightthickness=0, padx=0, pady=0, background=click_through.clear_colour
        )
        label.pack()
        self._photo = tkinter.PhotoImage()
        label.configure(image=self._photo)

    def show(self, png: bytes, area: Rect) -> None:
        alpha = Image.open(io.BytesIO(png)).getchannel("A")
        self._photo.blank()
        self._photo.configure(width=area.width, height=area.height, data=base64.b64encode(png).decode())
        self._window.geometry(f"{area.width}x{area.height}+{area.left}+{area.top}")
        self._click_through.show(np.asarray(alpha) > 0)
        self._await_screen()

    def hide(self) -> None:
        self._window.withdraw()
        self._await_screen()

    def ask(self, question: str, answer: str, corner: Point) -> str | None:
        typed = tk_prompt.ask(self._window, question, answer, corner)
        self._await_screen()
        return typed

    def run(self, poll: Callable[[], bool]) -> None:
        def again() -> None:
            if poll():
                self._window.after(round(1000 * POLL_SECONDS), again)
            else:
                self._window.destroy()

        again()
        self._window.mainloop()

    def _await_screen(self) -> None:
        self._window.update()
        self._window.winfo_pointerxy()  # This waits for the display server, so the change is on screen.


class TkWindows:
    """`OwnWindows` in Tk. Each system has its own way to let clicks through."""

    def __init__(self, click_through: type[ClickThrough]) -> None:
        self._click_through = click_through

    def open_overlay(self) -> TkOverlay:
        window = _open_window()
        return TkOverlay(window, self._click_through(window))

    def pick_rectangle(self, backdrop: Frame, colour: str) -> Rect | None:
        from assistant.desktop.tk_picker import pick_rectangle  # The overlay starts sooner without OpenCV.

        return pick_rectangle(_open_window(), backdrop, colour)


def _open_window() -> tkinter.Tk:
    """A window that is hidden, stays on top, and is placed by us rather than by the window manager."""
    try:
        window = tkinter.Tk(className="boggle-assist")
    except tkinter.TclError as error:
        raise DeviceError(f"no window can be opened: {error}") from error
    window.withdraw()
    window.overrideredirect(True)
    window.attributes("-topmost", True)
    return window
