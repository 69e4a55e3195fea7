"""The overlay's process. It reads one JSON request a line, and answers each when it is on screen."""

import base64
import io
import json
import queue
import signal
import sys
import threading

import numpy as np
from PIL import Image

from assistant.desktop.choice import choose_backend
from assistant.desktop.tk_window import open_window
from assistant.errors import UnavailableError
from assistant.overlay.client import READY

_POLL_MS = 25


def serve() -> None:
    backend = choose_backend()
    window = open_window(backend)
    import tkinter

    click_through = backend.click_through(window)
    label = tkinter.Label(
        window, borderwidth=0, highlightthickness=0, padx=0, pady=0, background=click_through.clear_colour
    )
    label.pack()
    photo = tkinter.PhotoImage()
    label.configure(image=photo)
    requests: queue.SimpleQueue[str] = queue.SimpleQueue()

    def listen() -> None:
        for line in sys.stdin:
            requests.put(line)
        requests.put("")

    def poll() -> None:
        while not requests.empty():
            if not (line := requests.get()):
                window.destroy()
                return
            if request := json.loads(line):
                left, top, width, height = request["area"]
                alpha = Image.open(io.BytesIO(base64.b64decode(request["png"]))).getchannel("A")
                photo.blank()
                photo.configure(width=width, height=height, data=request["png"])
                window.geometry(f"{width}x{height}+{left}+{top}")
                click_through.show(np.asarray(alpha) > 0)
            else:
                window.withdraw()
            window.update()
            window.winfo_pointerxy()  # This waits for the display server, so the change is on screen.
            print(READY, flush=True)
        window.after(_POLL_MS, poll)

    threading.Thread(target=listen, daemon=True).start()
    print(READY, flush=True)
    poll()
    window.mainloop()


if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is meant for our parent, which then ends us.
    try:
        serve()
    except UnavailableError as error:
        print(error, flush=True)
