"""Accepted words a second, once calibrated, beside plain pyautogui loops, and reaction times, in Chromium under Xvfb.

python -m tools.bench.entering [METHOD[:QUIRK]... | reactions]
"""

import json
import signal
import statistics
import subprocess
import sys
import time

import psutil

from tools.sandbox.browser import PracticeGame
from tools.sandbox.processes import ASSIST, wait_for
from tools.sandbox.virtual_desktop import VirtualDesktop

BOARD = "KLEN INRE WVET AMWO"  # an ordinary roll: its 100 best words average five letters
WORDS = "100"
_CALIBRATION_WORDS = "25"
CASES = (
    "type",
    "drag",
    "drag:busy",
    "drag:slow",
    "drag:lag",
    "drag:fade",
    "drag:unlit",
    "click",
    "click:lag",
    "click:fade",
    "click:unlit",
    "reactions",
)
# It says when the key went down: starting xdotool takes longer than some of what is measured.
_PRESS = """
import time
from assistant.desktop.x11.display import import_pyautogui
from assistant.desktop.x11.display import open_display
open_display()
gui = import_pyautogui()
for key in iter(input, ""):
    print(time.time(), flush=True)
    gui.press(key)
"""


def calibrate(desktop: VirtualDesktop, game: PracticeGame, *flags: str) -> None:
    """Play once, so that the game has a profile, and begin its round again."""
    desktop.run(*ASSIST, "capture", "--play", *flags)
    desktop.xdotool("key", "F5")
    wait_for(lambda: not game.server.record["accepted"], "a new round")
    game.record()


def rate(method: str, quirk: str, plain: bool) -> tuple[int, float]:
    with VirtualDesktop() as desktop:
        game = desktop.practice(board=BOARD, quirks=[quirk] if quirk not in ("", "busy") else [])
        if quirk == "busy":
            desktop.start(sys.executable, "-c", "while True: pass")
        if not plain:
            calibrate(desktop, game, "--input", method, "--limit", _CALIBRATION_WORDS)
        output = desktop.run(
            *ASSIST,
            "capture",
            "--json",
            "--restart",
            "--dry-run" if plain else "--play",
            "--input",
            method,
            "--limit",
            WORDS,
        ).stdout
        if plain:
            seconds = float(desktop.run(sys.executable, "-m", "tools.bench.plain_loop", input=output).stdout)
        else:
            seconds = json.loads(output)["seconds"]
        accepted = len(game.record()["accepted"])
        return accepted, accepted / seconds


def reactions() -> None:
    with VirtualDesktop(1920, 1080) as desktop:
        game, pipes = desktop.practice(), {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        finger = desktop.start(sys.executable, "-c", _PRESS, **pipes)

        def press(key: str) -> float:
            assert finger.stdin and finger.stdout
            print(key, file=finger.stdin, flush=True)
            return float(finger.stdout.readline())

        def watch(*flags: str) -> "subprocess.Popen[str]":
            process = desktop.start(
                *ASSIST, "watch", *flags, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE
            )
            assert process.stderr and "Watching" in process.stderr.readline()
            return process

        def delay(stamp: str, since: float) -> float:
            game.record()
            time.sleep(1.2)  # The page takes the first key after a quiet second for a new run.
            return float(max(0, game.server.record[stamp] - since * 1000))

        def await_more_words() -> None:
            game.await_words(len(game.server.record["accepted"]) + 8)

        def report(name: str, times: list[float]) -> None:
            print(
                f"{name}: median {statistics.median(times):.0f} ms, at most {max(times):.0f} ms, of {len(times)}"
            )

        watching, firsts = watch("--json", "--limit", "1"), []
        for _ in range(3):
            (desktop.home / "profiles.json").unlink(missing_ok=True)
            count, pressed = len(game.record()["accepted"]), press("f9")
            game.await_words(count + 1)
            firsts.append(delay("lastInput", pressed))
        report("F9 to the first word in a new game", firsts)
        watching.terminate()

        desktop.run(*ASSIST, "capture", "--play", "--limit", "4")
        watching, starts, stops = watch("--json"), [], []
        time.sleep(1)
        for _ in range(7):
            pressed = press("f9")
            await_more_words()
            stops.append(delay("lastInput", press("esc")))
            starts.append(delay("firstInput", pressed))
        report("F9 to the page's first key or press in a known game, 1920x1080", starts)
        report("Esc to the page's last key", stops)
        watching.terminate()

        for name, number in (("Ctrl-C", signal.SIGINT), ("SIGTERM", signal.SIGTERM)):
            stops = []
            for _ in range(3):
                playing = desktop.start(*ASSIST, "capture", "--play", "--input", "drag")
                await_more_words()
                sent = time.time()
                playing.send_signal(number)
                stops.append(delay("lastInput", sent))
            report(f"{name} to the button's release", stops)

        idle = psutil.Process(watch("--auto", "--json").pid)
        wait_for(lambda: idle.cpu_percent(2) < 20, "the first solve")
        print(f"watch --auto on an unchanged board: {idle.cpu_percent(20):.1f}% of a core")


def main() -> None:
    for case in sys.argv[1:] or CASES:
        if case == "reactions":
            reactions()
            continue
        method, _, quirk = case.partition(":")
        (ours, our_rate), (theirs, their_rate) = (rate(method, quirk, plain) for plain in (False, True))
        ratio = f"{our_rate / their_rate:.2f}x" if their_rate else "-"
        print(
            f"{case}: {ours} words at {our_rate:.1f}/s, plain loop {theirs} at {their_rate:.1f}/s: {ratio}",
            flush=True,
        )


if __name__ == "__main__":
    main()
