import io
import json
import logging
import os
import signal
import subprocess
import sys
import tempfile

import cv2
import pytest
from hypothesis import settings

from assistant.cli import main
from assistant.desktop import choice
from tests.simulation import reading_cache
from tests.simulation.desktop import SimulatedDesktop
from tests.support import SHARED
from tools.programs import NEEDED, is_installed
from tools.sandbox.processes import ASSIST, private_environment

collect_ignore = [] if sys.platform == "linux" else ["e2e"]

# A background job ignores Ctrl-C, and the programs that we start would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=150)
settings.load_profile("seeded")


def pytest_configure():
    reading_cache.install()
    # Each core has a worker of its own, so more threads would only wait for each other.
    cv2.setNumThreads(1)


def pytest_addoption(parser):
    parser.addoption("--words", type=int, default=8, help="how many words each game is played for")
    parser.addoption("--full", action="store_true", help="run the full matrix too, which CI leaves out")
    parser.addoption("--wine", action="store_true", help="run the Windows tests under Wine")
    parser.addoption("--gnome", action="store_true", help="run the tests in a headless GNOME")


def pytest_collection_modifyitems(config, items):
    """Some tests run only when their option is given."""
    unwanted = [marker for marker in ("wine", "gnome", "full") if not config.getoption(marker)]
    left_out = [item for item in items if any(map(item.get_closest_marker, unwanted))]
    config.hook.pytest_deselected(items=left_out)
    items[:] = [item for item in items if item not in left_out]


def pytest_runtest_setup(item):
    wanted = [name for marker in item.iter_markers("needs") for name in marker.args]
    if missing := [NEEDED.get(name, name) for name in wanted if not is_installed(name)]:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"not installed: {', '.join(missing)}")
    if item.get_closest_marker("shared") and not SHARED.is_dir():
        pytest.skip("the measuring material in ../shared is absent")


@pytest.fixture(autouse=True)
def home(request, tmp_path_factory, monkeypatch):
    """No test sees the settings or the desktop of whoever runs it."""
    folder = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("BOGGLE_ASSIST_HOME", str(folder))
    # Play takes its lock in the temporary folder. An end-to-end test's sandbox has one of its own.
    if not request.node.get_closest_marker("e2e"):
        monkeypatch.setattr(tempfile, "tempdir", str(folder))
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "XDG_SESSION_TYPE", "SWAYSOCK", "DBUS_SESSION_BUS_ADDRESS"):
        monkeypatch.delenv(name, raising=False)
    return folder


@pytest.fixture
def simulated(monkeypatch):
    """A simulated desktop, which commands in this process take for the real one."""
    desktop = SimulatedDesktop()
    monkeypatch.setattr(choice, "BACKENDS", [desktop.backend])
    return desktop


def _checked(done, code):
    assert "Traceback" not in done.stderr
    assert code in (done.returncode, None), done.stderr
    if "--json" in done.args:
        done.records = [json.loads(line) for line in done.stdout.splitlines()]
        done.record = done.records[0]
    return done


def _as_bytes(stdin):
    return stdin.encode() if isinstance(stdin, str) else stdin


@pytest.fixture
def assist(capsys):
    """Runs the command line in this process, which is quicker than a new one, and checks its exit code."""

    def run(*arguments, code=0, stdin=b"", env=None, cwd=None):
        arguments, logger = list(map(str, arguments)), logging.getLogger("assistant")
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(_as_bytes(stdin))))
            patch.setattr(logger, "handlers", [])
            patch.chdir(cwd or ".")
            for name, value in (env or {}).items():
                patch.setenv(name, value)
            returned = main.run(arguments)
        logger.setLevel(logging.NOTSET)
        return _checked(subprocess.CompletedProcess(arguments, returned, *capsys.readouterr()), code)

    return run


@pytest.fixture
def assist_process(home):
    """Runs the real command with no display, and checks its exit code."""

    def run(*arguments, code=0, stdin=b""):
        command = [*ASSIST, *map(str, arguments)]
        done = subprocess.run(
            command, input=_as_bytes(stdin), capture_output=True, env=private_environment(home)
        )
        done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode()
        return _checked(done, code)

    return run
