"""The application in the user's Applications folder. It needs no PyObjC."""

import os
import plistlib
import subprocess
import sys

import pytest
from PIL import Image

from assistant.desktop.macos.backend import MacBackend

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="it runs a shell script")

# This stands in for macOS's `open`. Terminal runs a file whose name ends in .command.
OPEN = """#!/bin/sh
case "$1 $2 $3" in "-a Terminal "*.command) TERM_PROGRAM=Apple_Terminal exec "$3";; esac
exit 1
"""


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    (tmp_path / "open").write_text(OPEN)
    (tmp_path / "open").chmod(0o755)
    monkeypatch.setenv("PATH", f"{tmp_path}:{os.environ['PATH']}")
    monkeypatch.setenv("HOME", str(tmp_path / "it's home"))
    monkeypatch.delenv("TERM_PROGRAM", raising=False)
    return tmp_path / "it's home"


def info_of(bundle):
    return plistlib.loads((bundle / "Contents/Info.plist").read_bytes())


def click(bundle):
    """The process's output is what Terminal shows."""
    program = bundle / "Contents/MacOS" / info_of(bundle)["CFBundleExecutable"]
    pipe = subprocess.PIPE
    return subprocess.Popen([program], stdin=pipe, stdout=pipe, stderr=subprocess.STDOUT, text=True)


def test_it_is_added_replaced_run_by_terminal_and_removed(home):
    backend, awkward = MacBackend(), "it's $HOME; `a b`"
    assert not backend.remove_launcher()
    backend.add_launcher(["false"])
    say = "import os, sys; print(os.environ['TERM_PROGRAM'], sys.argv[1])"
    bundle = backend.add_launcher([sys.executable, "-c", say, awkward])
    assert bundle == home / "Applications/Boggle Assist.app"
    assert info_of(bundle)["LSArchitecturePriority"][0] == "arm64"
    with Image.open(bundle / "Contents/Resources" / info_of(bundle)["CFBundleIconFile"]) as icon:
        assert icon.format == "ICNS"
    terminal = click(bundle)
    assert terminal.communicate()[0] == f"Apple_Terminal {awkward}\n" and terminal.returncode == 0
    assert backend.remove_launcher() and not bundle.exists()


def test_a_failed_start_stays_in_view_until_enter_is_pressed():
    terminal = click(MacBackend().add_launcher(["/moved/python"]))
    assert "/moved/python" in terminal.stdout.readline() and "Press Enter" in terminal.stdout.readline()
    with pytest.raises(subprocess.TimeoutExpired):
        terminal.wait(0.3)
    terminal.communicate("\n", timeout=10)
