"""The peer: a plain pyautogui loop over a dry run's plan, read from standard input. Prints its seconds."""

import json
import sys
import time

from assistant.desktop.x11.display import import_pyautogui, open_display

# A well-known bot's waits.
_A_TILE, _A_WORD = 0.030, 0.085
_DEFAULT_PAUSE = 0.1


def main() -> None:
    open_display()
    gui, record = import_pyautogui(), json.load(sys.stdin)
    method, started = record["input"], time.monotonic()
    for step in record["plan"]:
        if method == "type":
            gui.PAUSE = _DEFAULT_PAUSE
            gui.write(step["word"].lower())
            gui.press("enter")
            continue
        for index, point in enumerate(step["points"]):
            gui.moveTo(*point)
            if method == "click":
                gui.click()
            elif not index:
                gui.mouseDown()
            time.sleep(_A_TILE)
        if method == "click":
            gui.press("enter")
        else:
            gui.mouseUp()
        time.sleep(_A_WORD)
    print(time.monotonic() - started)


if __name__ == "__main__":
    main()
