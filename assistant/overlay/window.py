"""The overlay's process. It reads one JSON request a line, and answers each when it is on screen."""

import base64
import json
import queue
import signal
import sys
import threading

from assistant.desktop.choice import choose_backend
from assistant.errors import UnavailableError
from assistant.geometry import Rect
from assistant.overlay.client import READY

# It looks for requests this often, which is too soon for a player to notice a delay.
_POLL_SECONDS = 0.025


def serve() -> None:
    window = choose_backend().open_overlay()
    # A thread reads the requests, because the main one must keep the window drawn meanwhile.
    requests: queue.SimpleQueue[str] = queue.SimpleQueue()

    def listen() -> None:
        for line in sys.stdin:
            requests.put(line)
        requests.put("")

    threading.Thread(target=listen, daemon=True).start()
    print(READY, flush=True)
    while True:
        while requests.empty():
            window.idle(_POLL_SECONDS)
        if not (line := requests.get()):
            return
        answer = None
        if "ask" in (request := json.loads(line)):
            answer = window.ask(*request["ask"])
        elif request:
            window.show(base64.b64decode(request["png"]), Rect(*request["area"]))
        else:
            window.hide()
        print(READY, json.dumps(answer), flush=True)


if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is meant for our parent, which then ends us.
    try:
        serve()
    except UnavailableError as error:
        print(error.problem, error.advice, sep="\t", flush=True)
