"""Lets the user drag out a rectangle on a frozen picture of the screen."""

from typing import Any

import cv2

from assistant.desktop.backend import Backend
from assistant.desktop.tk_window import open_window
from assistant.frame import Frame
from assistant.geometry import Point, Rect
from assistant.overlay.drawing import START

# A smaller rectangle is a slip of the hand.
_SMALLEST = 20


def pick_region(backend: Backend, frame: Frame) -> Rect | None:
    """None if the user gives up, with Esc or the right button."""
    window = open_window(backend)
    import tkinter

    area = frame.placement.rect_to_screen(frame.bounds)
    dimmed = cv2.convertScaleAbs(cv2.resize(frame.pixels, (area.width, area.height)), alpha=0.7)
    photo = tkinter.PhotoImage(data=cv2.imencode(".ppm", dimmed)[1].tobytes())
    canvas = tkinter.Canvas(
        window, width=area.width, height=area.height, highlightthickness=0, cursor="crosshair"
    )
    canvas.pack()
    canvas.create_image(0, 0, image=photo, anchor="nw")
    canvas.create_text(
        24, 24, text="Drag round the board. Esc cancels.", fill=START, font=("", 20), anchor="nw"
    )
    outline = canvas.create_rectangle(0, 0, 0, 0, outline=START, width=3)
    corners: list[Point] = []
    picked: list[Rect] = []

    def drag(event: Any) -> None:
        corners[1:] = [(event.x, event.y)]
        canvas.coords(outline, *corners[0], *corners[-1])

    def release(event: Any) -> None:
        drag(event)
        xs, ys = zip(*corners, strict=True)
        rect = Rect.between(area.left + min(xs), area.top + min(ys), area.left + max(xs), area.top + max(ys))
        corners.clear()
        if min(rect.width, rect.height) >= _SMALLEST:
            picked.append(rect.clip(area))
            window.quit()

    for sequence, handler in (("<Button-1>", drag), ("<B1-Motion>", drag), ("<ButtonRelease-1>", release)):
        canvas.bind(sequence, handler)
    for sequence in ("<Escape>", "<Button-2>", "<Button-3>"):
        window.bind(sequence, lambda _: window.quit())
    window.geometry(f"{area.width}x{area.height}+{area.left}+{area.top}")
    window.deiconify()
    window.wait_visibility()
    window.focus_force()
    window.mainloop()
    window.destroy()
    return picked[0] if picked else None
