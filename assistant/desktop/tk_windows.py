"""Our own windows in Tk: the overlay, its prompt, and the region picker."""

import base64
import io
import tkinter
from typing import Any

from PIL import Image

from assistant.desktop import own_windows
from assistant.errors import DeviceError
from assistant.frame import Frame
from assistant.geometry import Point, Rect

# The colour of the parts of the overlay that are not drawn on. No picture of ours uses it.
CLEAR_COLOUR = "#010203"


class TkOverlay:
    """An `OverlayWindow` that shows its picture on a label. Each system's subclass lets clicks through it."""

    def __init__(self) -> None:
        self._window = _open_window()
        self._photo = tkinter.PhotoImage()
        label = tkinter.Label(self._window, borderwidth=0, highlightthickness=0, padx=0, pady=0)
        label.configure(image=self._photo, background=CLEAR_COLOUR)
        label.pack()
        self._window.update_idletasks()

    def show(self, png: bytes, area: Rect) -> None:
        self._photo.blank()
        self._photo.configure(width=area.width, height=area.height, data=base64.b64encode(png).decode())
        self._window.geometry(_geometry(area))
        self._window.update_idletasks()
        self._appear(png)
        self._await_screen()

    def hide(self) -> None:
        self._window.withdraw()
        self._await_screen()

    def ask(self, question: str, answer: str, corner: Point) -> str | None:
        typed = _prompt(self._window, question, answer, corner)
        self._await_screen()
        return typed

    def idle(self, seconds: float) -> None:
        self._window.after(round(1000 * seconds), self._window.quit)
        self._window.mainloop()
        self._window.winfo_exists()  # This raises once the window is closed, or our process would spin.

    def _appear(self, png: bytes) -> None:
        self._window.deiconify()

    def _await_screen(self) -> None:
        self._window.update()
        self._window.winfo_pointerxy()  # This waits for the display server, so the change is on screen.


def _prompt(parent: tkinter.Tk, question: str, answer: str, corner: Point) -> str | None:
    window, text = tkinter.Toplevel(parent), tkinter.StringVar(parent, answer)
    answers: list[str] = []
    window.title(own_windows.PROMPT_TITLE)
    window.attributes("-topmost", True)
    window.geometry("+{}+{}".format(*corner))
    tkinter.Label(window, text=question).pack(padx=12, pady=(10, 0))
    entry = tkinter.Entry(window, textvariable=text, width=8, justify="center", font=("TkDefaultFont", 20))
    entry.pack(padx=12, pady=6)
    entry.select_range(0, "end")
    tkinter.Label(window, text=own_windows.PROMPT_HELP).pack(padx=12, pady=(0, 10))

    def take(_event: object) -> None:
        answers.append(text.get())
        window.destroy()

    for key in ("<Return>", "<KP_Enter>"):
        window.bind(key, take)
    window.bind("<Escape>", lambda _: window.destroy())
    timer = parent.after(1000 * own_windows.PROMPT_SECONDS, window.destroy)
    window.wait_visibility()
    entry.focus_force()
    window.wait_window()
    parent.after_cancel(timer)
    return answers[0] if answers else None


def pick_rectangle(backdrop: Frame) -> Rect | None:
    """One window covers all the monitors."""
    window, area, encoded = _open_window(), backdrop.screen_bounds, io.BytesIO()
    Image.fromarray(backdrop.pixels[..., ::-1]).save(encoded, "PPM")
    photo = tkinter.PhotoImage(data=encoded.getvalue())
    canvas = tkinter.Canvas(
        window, width=area.width, height=area.height, highlightthickness=0, cursor="crosshair"
    )
    canvas.pack()
    canvas.create_image(0, 0, image=photo, anchor="nw")
    canvas.create_text(
        24, 24, text=own_windows.PICKER_HELP, fill=own_windows.PICKER_COLOUR, font=("", 20), anchor="nw"
    )
    outline = canvas.create_rectangle(0, 0, 0, 0, outline=own_windows.PICKER_COLOUR, width=3)
    selection = own_windows.Selection(area)

    def drag(event: Any) -> None:
        rect = selection.drag((area.left + event.x, area.top + event.y)).moved(-area.left, -area.top)
        canvas.coords(outline, rect.left, rect.top, rect.right, rect.bottom)

    def release(event: Any) -> None:
        drag(event)
        selection.release((area.left + event.x, area.top + event.y))
        if selection.picked:
            window.quit()

    for sequence, handler in (("<Button-1>", drag), ("<B1-Motion>", drag), ("<ButtonRelease-1>", release)):
        canvas.bind(sequence, handler)
    for sequence in ("<Escape>", "<Button-2>", "<Button-3>"):
        window.bind(sequence, lambda _: window.quit())
    window.geometry(_geometry(area))
    window.deiconify()
    window.wait_visibility()
    window.focus_force()
    window.mainloop()
    window.destroy()
    return selection.picked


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


def _geometry(area: Rect) -> str:
    return f"{area.width}x{area.height}+{area.left}+{area.top}"
