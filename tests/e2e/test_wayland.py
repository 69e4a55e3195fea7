"""Headless sway with a real browser, and a stand-in for the screenshot portal on a real bus."""

import json
import os
import pwd
import shutil
import signal
import subprocess
import threading
from contextlib import suppress

import pytest
from jeepney import (
    DBusAddress,
    HeaderFields,
    MessageType,
    message_bus,
    new_error,
    new_method_return,
    new_signal,
)
from jeepney.io.blocking import open_dbus_connection

from tests.support import PLAIN, PLAIN_FILE
from tools.sandbox.browser import BrowserSandbox, PracticeGame
from tools.sandbox.processes import ASSIST, wait_for

sway_programs = pytest.mark.needs("sway", "grim", "wtype", "wl-paste")


@pytest.fixture
def sway():
    with BrowserSandbox() as sandbox:
        runtime, config = sandbox.home / "run", sandbox.home / "sway.conf"
        runtime.mkdir(0o700)
        config.write_text("xwayland disable\noutput * resolution 1280x800\ndefault_border none\n")
        sandbox.env |= {
            "XDG_RUNTIME_DIR": str(runtime),
            "WLR_BACKENDS": "headless",
            "WLR_RENDERER": "pixman",
            "WLR_LIBINPUT_NO_DEVICES": "1",
        }
        user = {}
        if os.geteuid() == 0:  # sway will not run as root
            user = {"user": "nobody", "group": pwd.getpwnam("nobody").pw_gid, "extra_groups": []}
            sandbox.home.chmod(0o755)
            shutil.chown(runtime, "nobody")
        sandbox.start("sway", "--config", str(config), **user)
        sandbox.env["SWAYSOCK"] = str(wait_for(lambda: next(runtime.glob("sway-ipc.*"), None), "sway"))
        sandbox.env["WAYLAND_DISPLAY"] = wait_for(
            lambda: next(runtime.glob("wayland-?"), None), "its socket"
        ).name
        wait_for(lambda: "1280" in sandbox.run("swaymsg", "-t", "get_outputs").stdout, "its output")
        yield sandbox


def capture(sandbox, *arguments, code=0):
    done = sandbox.run(*ASSIST, "capture", "--json", *map(str, arguments))
    assert done.returncode == code, done.stderr
    return json.loads(done.stdout)


@sway_programs
def test_capture_typing_drags_and_clicks_on_sway(sway):
    sway.start("wtype", "-s", "250000")  # a headless seat has no keyboard, and so no focus, without one
    server = sway.serve()
    game = PracticeGame(server, sway.browse("--ozone-platform=wayland", "--kiosk", server.url), "")
    wait_for(lambda: server.record.get("focused"), "the page")
    wait_for(lambda: sway.run(*ASSIST, "capture").returncode == 0, "the board")
    result = capture(sway, "--play", "--limit", 5)
    record = game.record()
    assert result["entered"] == record["accepted"] and (record["score"], record["rejected"]) == (55, [])
    for method in ("drag", "click"):
        more = capture(sway, "--play", "--input", method, "--limit", 3)
        assert game.record()["accepted"][-3:] == more["accepted"] and more["input"] == method
    assert game.record()["rejected"] == []
    watch = sway.run(*ASSIST, "watch")
    assert watch.returncode == 1 and "shortcuts" in watch.stderr


@sway_programs
def test_the_clipboard_on_sway(sway):
    with PLAIN_FILE.open("rb") as image:
        sway.start("wl-copy", "--foreground", "--type", "image/png", stdin=image)
    wait_for(lambda: "image/png" in sway.run("wl-paste", "--list-types").stdout, "the copy")
    assert capture(sway, "--clipboard")["rows"] == PLAIN["rows"]


@pytest.fixture
def portal():
    """A desktop with only the Screenshot portal. It answers with `codes`, and notes what it is asked."""
    with BrowserSandbox() as sandbox:
        address = f"unix:path={sandbox.home}/bus"
        daemon = sandbox.start(
            "dbus-daemon", "--session", f"--address={address}", "--print-address", stdout=subprocess.PIPE
        )
        daemon.stdout.readline()
        sandbox.env |= {"DBUS_SESSION_BUS_ADDRESS": address, "XDG_SESSION_TYPE": "wayland", "PATH": ""}
        sandbox.shot, sandbox.codes, sandbox.asked = sandbox.home / "a shot.png", [], []
        over = threading.Event()

        def answer(bus, call):
            if (member := call.header.fields[HeaderFields.member]) != "Screenshot":
                sandbox.asked += [member] * (member == "Close")
                bus.send(new_error(call, "org.freedesktop.DBus.Error.UnknownMethod"))
                return
            sender, options = call.header.fields[HeaderFields.sender][1:].replace(".", "_"), call.body[1]
            request = f"/org/freedesktop/portal/desktop/request/{sender}/{options['handle_token'][1]}"
            sandbox.asked.append("interactive" if options["interactive"][1] else "plain")
            bus.send(new_method_return(call, "o", (request,)))
            if (code := sandbox.codes.pop(0) if sandbox.codes else 0) is not None:
                shutil.copy(PLAIN_FILE, sandbox.shot)
                emitter = DBusAddress(request, interface="org.freedesktop.portal.Request")
                bus.send(
                    new_signal(emitter, "Response", "ua{sv}", (code, {"uri": ("s", sandbox.shot.as_uri())}))
                )

        def serve(bus):
            while not over.is_set():
                with suppress(TimeoutError):
                    if (call := bus.receive(timeout=0.1)).header.message_type == MessageType.method_call:
                        answer(bus, call)

        with open_dbus_connection(address) as bus:
            bus.send_and_get_reply(message_bus.RequestName("org.freedesktop.portal.Desktop"))
            (server := threading.Thread(target=serve, args=(bus,))).start()
            yield sandbox
            over.set()
            server.join()


@pytest.mark.needs("dbus-daemon")
class TestWithOnlyScreenshots:
    def test_a_board_is_read_and_its_file_removed(self, portal):
        assert (capture(portal)["rows"], portal.shot.exists()) == (PLAIN["rows"], False)

    def test_a_refusal_that_was_stored_is_asked_about_again(self, portal):
        portal.codes += [2, 0]
        assert capture(portal)["rows"] == PLAIN["rows"] and portal.asked[:2] == ["plain", "interactive"]

    def test_a_refusal_just_now_is_taken(self, portal):
        portal.codes.append(1)
        assert "--clipboard" in capture(portal, code=1)["message"] and portal.asked == ["plain"]

    def test_a_dialog_is_closed_when_we_leave(self, portal):
        portal.codes.append(None)
        running = portal.start(*ASSIST, "capture", stderr=subprocess.PIPE)
        assert "Allow the screenshot" in running.stderr.readline()
        running.send_signal(signal.SIGINT)
        assert running.wait(20) == 130 and portal.asked == ["plain", "Close"]

    def test_a_screen_with_no_board_is_not_flashed_through_a_countdown(self, portal):
        assert capture(portal, "--region", "0,0,40,40", code=3) and portal.asked == ["plain"]

    def test_nothing_is_played_or_polled(self, portal):
        assert "no keys or clicks can be sent" in capture(portal, "--play", code=1)["message"]
        assert "may flash the screen" in portal.run(*ASSIST, "watch", "--auto").stderr
        assert "keyboard settings" in portal.run(*ASSIST, "watch").stderr
