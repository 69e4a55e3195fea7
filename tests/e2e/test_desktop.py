"""The overlay, monitors, regions, the clipboard, `watch --auto` and `doctor`, on a real X server."""

import signal
import socket
import subprocess
import sys
import time

import numpy as np
import psutil
import pytest

from tests.e2e.conftest import KEY_STATE, only_in_full
from tests.support import PLAIN, PLAIN_FILE, picture
from tools.sandbox.processes import ProcessSandbox, end, wait_for

START, ARROW = (0x53, 0xC8, 0x00), (0x00, 0x3D, 0xFF)
BOARD = np.s_[150:620, 215:690]


def drawn(desktop, colour):
    return np.argwhere((desktop.screenshot()[BOARD] == colour).all(axis=2)) + np.array([150, 215])


def show(desktop, rows, left=100, top=100):
    file = desktop.home / f"{rows[0]}.png"
    picture(rows).save(file)
    return desktop.cover(f"+{left}+{top}", file)


def test_the_overlay_shows_the_path_and_takes_no_click(desktop):
    game, watch = desktop.practice(), desktop.watch("--overlay", "--json")
    desktop.xdotool("key", "F8")
    first = watch.await_record(1)
    wait_for(lambda: len(drawn(desktop, START)) and len(drawn(desktop, ARROW)), "the overlay")
    ring = drawn(desktop, START)
    left, top, width, _ = first["bounds"]
    start = (np.array(first["words"][0]["path"][0]) + 0.5) * width / 4 + (top, left)
    assert np.abs(ring.mean(axis=0) - start).max() < 10

    presses = game.record()["presses"]
    desktop.xdotool("mousemove", ring[0][1], ring[0][0], "click", 1, "key", "Escape", "mousemove", 5, 400)
    assert game.record()["presses"] == presses + 1 and desktop.xdotool("getwindowfocus") == game.window

    desktop.xdotool("key", "F7")
    wait_for(
        lambda: len(now := drawn(desktop, START)) and now.mean(axis=0)[1] < ring.mean(axis=0)[1] - 100,
        "the next word",
    )
    desktop.xdotool("key", "F6")
    wait_for(lambda: np.array_equal(drawn(desktop, START), ring), "the previous word")
    desktop.xdotool("key", "F8")
    assert watch.await_record(2)["words"] == first["words"] and watch.records[1]["status"] == "ok"

    desktop.xdotool("mousemove", 980, 638, "click", 1)
    wait_for(lambda: not len(drawn(desktop, ARROW)), "the overlay to go with its board")
    [child] = psutil.Process(watch.process.pid).children()
    watch.process.kill()
    wait_for(lambda: not child.is_running() or child.status() == "zombie", "the overlay's process to end")


def test_without_an_overlay_the_terminal_shows_steps(desktop):
    (desktop.home / "tkinter.py").write_text("raise ImportError")
    desktop.env["PYTHONPATH"] = str(desktop.home)
    desktop.practice()
    watch = desktop.watch("--overlay")
    assert "No overlay" in watch.stderr
    desktop.xdotool("key", "F8")
    wait_for(lambda: "1 of 1316" in watch.stdout, "the first page of grids")
    desktop.xdotool("key", "F7")
    wait_for(lambda: "9 of 1316" in watch.stdout, "the second page of grids")


def test_auto_notices_each_new_board_once(desktop):
    watch = desktop.watch("--auto", "--json")
    for number, rows in enumerate((["PERS", "LATG", "SINE", "TERS"], ["CATS", "DOGS", "HENS", "PIGS"]), 1):
        show(desktop, rows)
        assert watch.await_record(number)["rows"] == [list(row) for row in rows]
    desktop.cover("500x200+700+500")
    show(desktop, ["BRAN", "MEAL", "RICE", "CORN"])
    assert watch.await_record(3)["rows"][0] == list("BRAN")


@pytest.mark.needs("xrandr")
@pytest.mark.own_display(2000, 800)
def test_two_monitors(desktop):
    for name, place, output in (
        ("left", "1000/260x800/210+0+0", "screen"),
        ("right", "1000/260x800/210+1000+0", "none"),
    ):
        assert desktop.run("xrandr", "--setmonitor", name, place, output).returncode == 0
    game = desktop.practice("--window-position=1000,0", "--window-size=1000,800")
    assert desktop.assist("capture", "--json").result()["bounds"][0] > 1000
    desktop.assist("capture", "--json", "--monitor", 1).result(3)
    assert "this desktop has 2" in desktop.assist("capture", "--json", "--monitor", 3).result(2)["message"]
    result = desktop.play("--monitor", 2, "--input", "drag", "--limit", 4).result()
    assert result["entered"] == game.record()["accepted"] != []


def test_a_region_is_dragged_out_saved_and_used(desktop):
    show(desktop, ["PERS", "LATG", "SINE", "TERS"])
    show(desktop, ["CAT", "DOG", "HEN"], left=700)
    before = desktop.screenshot()
    picking = desktop.assist("region", "small", "--json")
    wait_for(lambda: desktop.screenshot()[120, 120].sum() < before[120, 120].sum(), "the frozen screen")
    desktop.xdotool(
        "mousemove", 1010, 410, "mousedown", 1, "mousemove", 800, 300, "mousemove", 710, 110, "mouseup", 1
    )
    assert picking.result()["regions"] == {"small": [710, 110, 300, 300]}
    assert desktop.assist("capture", "--json", "--region", "small").result()["rows"][0] == list("CAT")


@pytest.mark.needs("xclip")
def test_the_clipboard(desktop):
    def pasted(kind, file, code=0):
        owner = desktop.start("xclip", "-quiet", "-selection", "clipboard", "-target", kind, str(file))
        wait_for(
            lambda: (
                kind in desktop.run("xclip", "-selection", "clipboard", "-out", "-target", "TARGETS").stdout
            ),
            kind,
        )
        result = desktop.assist("capture", "--clipboard", "--json").result(code)
        end(owner)
        return result

    assert "no image and no text" in desktop.assist("capture", "--clipboard", "--json").result(2)["message"]
    assert pasted("image/png", PLAIN_FILE)["rows"] == PLAIN["rows"]
    (desktop.home / "text").write_text("Qu I\nT E\n")
    assert pasted("UTF8_STRING", desktop.home / "text")["total"] == 6
    (desktop.home / "copied").write_text(f"{PLAIN_FILE.as_uri()}\r\n")
    assert pasted("text/uri-list", desktop.home / "copied")["rows"] == PLAIN["rows"]


@pytest.mark.needs("xclip", "tesseract")
def test_doctor_passes_and_hears_each_key(desktop):
    doctor = desktop.assist("doctor", "--keys", "--json")
    for key, name in (("F8", "F8"), ("F9", "F9"), ("Escape", "ESC")):
        wait_for(lambda name=name: f"Press {name}" in doctor.stderr, name)
        desktop.xdotool("key", key)
    checks = doctor.result()["checks"]
    assert [check for check in checks if not check["ok"]] == [] and checks[-1]["name"] == "stop key"


def test_a_second_watch_says_that_the_keys_are_taken(desktop):
    desktop.watch()
    assert "has the f8 key" in desktop.assist("watch", "--json").result(1)["message"]


CLICKS = """
from assistant.desktop.choice import choose_backend
pointer = choose_backend().connect().pointer
for x in (100, 150, 200):
    pointer.move((x, 100))
    pointer.press()
    print("pressed", flush=True)
    pointer.release()
"""
CLICK_LOG = """
import tkinter
window = tkinter.Tk()
window.title("clicks")
window.geometry("400x300+0+0")
window.bind("<Button-1>", lambda event: print(event.x_root, flush=True))
window.mainloop()
"""


def click_while_the_window_manager_is_stopped(desktop):
    log = desktop.start(sys.executable, "-c", CLICK_LOG, stdout=subprocess.PIPE)
    desktop.activate(wait_for(lambda: desktop.xdotool("search", "--onlyvisible", "--name", "clicks"), "it"))
    desktop.manager.send_signal(signal.SIGSTOP)
    clicks = desktop.start(sys.executable, "-c", CLICKS, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    while (line := clicks.stdout.readline()) and line.strip() != "pressed":
        pass
    return clicks, log


@pytest.mark.parametrize("seconds", [0.2, only_in_full(2.5)])
@pytest.mark.own_display
def test_clicks_keep_their_places_while_the_window_manager_is_busy(desktop, seconds):
    _, log = click_while_the_window_manager_is_stopped(desktop)
    time.sleep(seconds)  # This is how long it is busy.
    desktop.manager.send_signal(signal.SIGCONT)
    assert [int(log.stdout.readline()) for _ in range(3)] == [100, 150, 200]


@pytest.mark.own_display
def test_no_more_clicks_are_sent_while_the_window_manager_hangs(desktop):
    clicks, log = click_while_the_window_manager_is_stopped(desktop)
    said = clicks.stdout.read()
    desktop.manager.send_signal(signal.SIGCONT)
    assert "the mouse button stays down" in said and "pressed" not in said.splitlines()
    assert int(log.stdout.readline()) == 100


def doctor_plays(desktop):
    doctor = desktop.assist("doctor", "--play", "--report", desktop.home / "report.txt")
    for name, key in (("F8", "F8"), ("F9", "F9"), ("ESC", "Escape")):
        wait_for(lambda name=name: f"Press {name}" in doctor.stderr, name)
        desktop.xdotool("key", key)
    return doctor


def test_doctor_plays_its_own_game_and_remembers_nothing(desktop):
    desktop.configure("game: wordhunt\nlanguage: de\nlimit: 1")
    desktop.set_default_browser("--window-position=0,0", "--window-size=1280,800")
    doctor = doctor_plays(desktop)
    assert doctor.process.wait(200) == 0, doctor.stdout
    passed = [line.split()[1] for line in doctor.stdout.splitlines() if line.startswith("ok")]
    assert passed[-5:] == ["board", "typing", "drags", "clicks", "hints"]
    assert (desktop.home / "report.txt").read_text().startswith("desktop: x11")
    assert doctor.stdout.count("took 5 of 5 words") == 3
    assert not (desktop.home / "profiles.json").exists() and not list(desktop.home.glob("cache/last-*"))


@pytest.mark.full
def test_doctor_leaves_another_game_alone_and_says_that_its_own_did_not_open(desktop):
    game, desktop.env["BROWSER"] = desktop.practice(), "true"
    doctor = doctor_plays(desktop)
    assert doctor.process.wait(200) == 1 and "no browser has opened the practice game" in doctor.stdout
    assert game.record()["keys"] == game.record()["presses"] == 0


@pytest.mark.parametrize(("family", "host"), [(256, socket.gethostname()), (65535, "")], ids=["ours", "any"])
def test_a_cookie_that_names_no_display_lets_us_in(family, host):
    """GDM writes one of each kind."""
    with ProcessSandbox() as sandbox:
        fields = host.encode(), b"", b"MIT-MAGIC-COOKIE-1", bytes(range(16))
        entry = family.to_bytes(2) + b"".join(len(field).to_bytes(2) + field for field in fields)
        (cookies := sandbox.home / "cookies").write_bytes(entry)
        server = sandbox.start(
            "Xvfb",
            "-displayfd",
            "1",
            "-auth",
            str(cookies),
            "-nolisten",
            "tcp",
            "-noreset",
            stdout=subprocess.PIPE,
        )
        sandbox.env["DISPLAY"] = f":{int(server.stdout.readline())}"
        connect = sys.executable, "-c", KEY_STATE + "import pyautogui"
        assert sandbox.run(*connect).returncode != 0
        sandbox.env["XAUTHORITY"] = str(cookies)
        assert sandbox.run(*connect).returncode == 0


CLOSED_OVERLAY = """
import tkinter
from assistant.desktop.choice import choose_backend
overlay = choose_backend().open_overlay()
overlay.idle(0.01)
print("idled", flush=True)
tkinter._default_root.destroy()
overlay.idle(0.01)
"""


def test_an_overlay_whose_window_is_closed_ends_rather_than_spins(desktop):
    overlay = desktop.start(sys.executable, "-c", CLOSED_OVERLAY, stdout=subprocess.PIPE)
    assert "idled" in overlay.stdout.read() and overlay.wait(10) == 1
