"""The overlay's window in Tk."""

import base64
import io
import tkinter
from collections.abc import Callable

import numpy as np
from PIL import Image

from assistant.desktop import tk_prompt
from assistant.desktop.own_windows import POLL_SECONDS, ClickThrough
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
