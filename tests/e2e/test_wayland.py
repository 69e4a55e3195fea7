"""Headless sway with a real browser, and a stand-in for the screenshot portal on a real bus."""

import json
import os
import pwd
import shutil
import subprocess
import threading
import time

import pytest
from jeepney import DBusAddress, HeaderFields, MessageType, message_bus, new_method_return, new_signal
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
def test_capture_and_typing_on_sway(sway):
    sway.start("wtype", "-s", "250000")  # a headless seat has no keyboard, and so no focus, without one
    server = sway.serve()
    game = PracticeGame(server, sway.browse("--ozone-platform=wayland", "--kiosk", server.url), "")
    wait_for(lambda: server.record.get("focused"), "the page")
    wait_for(lambda: sway.run(*ASSIST, "capture").returncode == 0, "the board")
    time.sleep(1)
    result = capture(sway, "--play", "--limit", 15)
    record = game.record()
    assert result["entered"] == record["accepted"] and (record["score"], record["rejected"]) == (165, [])
    assert "not dragged or clicked" in capture(sway, "--play", "--input", "drag", code=1)["message"]
    watch = sway.run(*ASSIST, "watch")
    assert watch.returncode == 1 and "shortcuts" in watch.stderr


@sway_programs
def test_the_clipboard_on_sway(sway):
    with PLAIN_FILE.open("rb") as image:
        sway.start("wl-copy", "--foreground", "--type", "image/png", stdin=image)
    wait_for(lambda: "image/png" in sway.run("wl-paste", "--list-types").stdout, "the copy")
    assert capture(sway, "--clipboard")["rows"] == PLAIN["rows"]


@pytest.mark.needs("dbus-daemon")
@pytest.mark.parametrize("refused", [0, 1])
def test_the_portal(refused):
    with BrowserSandbox() as sandbox:
        address = f"unix:path={sandbox.home}/bus"
        daemon = sandbox.start(
            "dbus-daemon", "--session", f"--address={address}", "--print-address", stdout=subprocess.PIPE
        )
        daemon.stdout.readline()
        sandbox.env |= {"DBUS_SESSION_BUS_ADDRESS": address, "XDG_SESSION_TYPE": "wayland", "PATH": ""}
        shot = sandbox.home / "a shot.png"
        shutil.copy(PLAIN_FILE, shot)
        with open_dbus_connection(address) as bus:
            bus.send_and_get_reply(message_bus.RequestName("org.freedesktop.portal.Desktop"))

            def answer():
                while (call := bus.receive(timeout=60)).header.message_type != MessageType.method_call:
                    pass
                sender = call.header.fields[HeaderFields.sender][1:].replace(".", "_")
                request = (
                    f"/org/freedesktop/portal/desktop/request/{sender}/{call.body[1]['handle_token'][1]}"
                )
                bus.send(new_method_return(call, "o", (request,)))
                emitter = DBusAddress(request, interface="org.freedesktop.portal.Request")
                bus.send(new_signal(emitter, "Response", "ua{sv}", (refused, {"uri": ("s", shot.as_uri())})))

            threading.Thread(target=answer, daemon=True).start()
            result = capture(sandbox, code=refused)
        assert (
            "--clipboard" in result["message"]
            if refused
            else (result["rows"], shot.exists()) == (PLAIN["rows"], False)
        )
        assert "none are sent" in capture(sandbox, "--play", code=1)["message"]
