"""The entry in the system's menu, and the app as that starts it."""

import json
import os
import shutil
import subprocess
import sys
from urllib.request import urlopen

import pytest

from assistant.cli.exit_codes import ExitCode
from assistant.desktop import linux
from assistant.desktop.x11.backend import X11Backend
from tools.sandbox.processes import ASSIST, ProcessSandbox, wait_for


@pytest.fixture(autouse=True)
def menu(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    return tmp_path / "applications"


def test_it_is_added_and_removed(assist, menu):
    linux.ensure_desktop_entry(linux.APP_ID)
    assert assist("launcher", "--remove", "--json").record == {"removed": False}
    assert "is in the menu" in assist("launcher").stdout
    linux.ensure_desktop_entry(linux.APP_ID)
    [entry] = menu.iterdir()
    assert "NoDisplay=false" in entry.read_text() and sys.executable in entry.read_text()
    assert assist("launcher", "--remove", "--json").record == {"removed": True} and not entry.exists()


def test_a_menu_that_cannot_be_written_is_reported(assist, menu):
    menu.touch()
    assert "the launcher cannot be written" in assist("launcher", code=1).stderr


@pytest.mark.needs("gio")
def test_the_desktop_passes_on_odd_arguments_as_they_are(tmp_path):
    odd, seen = ["a b", 'q"uote', "$HOME `x`", "back\\slash", "100%f", "é"], tmp_path / "seen"
    code = f"import json, sys; open({str(seen)!r}, 'w').write(json.dumps(sys.argv[1:]))"
    subprocess.run(
        ["gio", "launch", X11Backend().add_launcher([sys.executable, "-c", code, *odd])], check=True
    )
    assert json.loads(wait_for(lambda: seen.exists() and seen.read_text(), "the launch")) == odd


def launch(command, folder, message_program="zenity"):
    """Start it as the desktop does, on a system with that one program for messages. Returns what it shows."""
    (folder / message_program).write_text(f'#!/bin/sh\necho "$@" > {folder}/shown\n')
    (folder / message_program).chmod(0o755)
    for program in ("sh", "tail"):
        (folder / program).symlink_to(shutil.which(program))
    gio = [shutil.which("gio"), "launch", X11Backend().add_launcher(command)]
    # What is started inherits this pipe, so the call returns only when all of it has ended.
    subprocess.run(gio, env=os.environ | {"PATH": str(folder)}, stdout=subprocess.PIPE, check=True)
    return (folder / "shown").read_text() if (folder / "shown").exists() else None


@pytest.mark.needs("gio")
@pytest.mark.parametrize("message_program", ["zenity", "kdialog", "notify-send", "xmessage"])
def test_a_start_that_fails_shows_why(tmp_path, message_program):
    shown = launch([sys.executable, "-c", "import lost_library"], tmp_path, message_program)
    assert "Boggle Assist could not run" in shown and "No module named 'lost_library'\n(exit code 1)" in shown


@pytest.mark.needs("gio")
def test_a_notification_that_nothing_shows_gives_way_to_a_window(tmp_path):
    (tmp_path / "notify-send").symlink_to(shutil.which("false"))
    assert "could not run" in launch(["/moved/python"], tmp_path, "xmessage")


@pytest.mark.needs("gio")
def test_a_python_that_has_been_moved_is_named(tmp_path):
    assert "/moved/python" in launch(["/moved/python"], tmp_path)


@pytest.mark.needs("gio")
@pytest.mark.parametrize("code", [ExitCode.DONE, ExitCode.STOPPED, ExitCode.INTERRUPTED])
def test_an_app_that_was_told_to_end_shows_nothing(tmp_path, code):
    warn_and_end = f"import os; os.write(2, b'a warning'); open('{tmp_path}/ran', 'w'); os._exit({code})"
    assert launch([sys.executable, "-c", warn_and_end], tmp_path) is None and (tmp_path / "ran").exists()


@pytest.mark.parametrize("ending", ["quit", "kill"])
@pytest.mark.slow
def test_a_second_start_finds_the_first_for_as_long_as_that_runs(ending):
    with ProcessSandbox() as sandbox:

        def start():
            process = sandbox.start(*ASSIST, "app", "--reuse", "--no-open", "--json", stdout=subprocess.PIPE)
            return process, json.loads(process.stdout.readline())["url"]

        (first, url), (second, same) = start(), start()
        assert (second.wait(20), same) == (0, url)
        assert (sandbox.home / "cache" / "app-address").stat().st_mode & 0o077 == 0
        if ending == "quit":
            urlopen(f"{url}quit", b"null").close()
        else:
            first.kill()
        assert first.wait(20) == (0 if ending == "quit" else -9) and start()[1] != url


@pytest.mark.parametrize(
    ("manager", "advice"),
    [
        ("apt", "sudo apt install python3-tk"),
        ("dnf", "sudo dnf install python3-tkinter"),
        ("pacman", "sudo pacman -S tk"),
        ("emerge", "your system's package for tk"),
    ],
)
def test_each_linux_is_told_of_its_own_package(tmp_path, monkeypatch, manager, advice):
    (tmp_path / manager).touch(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    assert X11Backend().how_to_install("tk") == advice


@pytest.mark.parametrize("command", ["app", "practice"])
@pytest.mark.slow
def test_what_the_browser_prints_stays_out_of_our_output(command):
    with ProcessSandbox() as sandbox:
        opened = sandbox.home / "opened"
        sandbox.env["BROWSER"] = f"sh -c 'echo noise; echo noise >&2; echo %s > {opened}'"
        process = sandbox.start(*ASSIST, command, "--json", stdout=subprocess.PIPE, stderr=subprocess.PIPE)
        url = wait_for(lambda: opened.exists() and opened.read_text().strip(), "the browser")
        process.terminate()
        out, err = process.communicate()
        assert json.loads(out)["url"] == url and "noise" not in err
