import json
import os
import signal
import subprocess
import sys

import pytest
from hypothesis import settings

from tools.programs import NEEDED, is_installed
from tools.stage import ASSIST, private_environment

collect_ignore = [] if sys.platform == "linux" else ["e2e"]

# A background job ignores Ctrl-C, and the programs that we start would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=150)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--words", type=int, default=25, help="how many words each game is played for")
    parser.addoption("--wine", action="store_true", help="run the Windows tests under Wine")


def pytest_collection_modifyitems(config, items):
    if not config.getoption("--wine"):
        config.hook.pytest_deselected(items=[item for item in items if item.get_closest_marker("wine")])
        items[:] = [item for item in items if not item.get_closest_marker("wine")]


def pytest_runtest_setup(item):
    wanted = [name for marker in item.iter_markers("needs") for name in marker.args]
    if missing := [NEEDED.get(name, name) for name in wanted if not is_installed(name)]:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"not installed: {', '.join(missing)}")


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """No test sees the settings or the desktop of whoever runs it."""
    folder = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("BOGGLE_ASSIST_HOME", str(folder))
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "XDG_SESSION_TYPE", "SWAYSOCK", "DBUS_SESSION_BUS_ADDRESS"):
        monkeypatch.delenv(name, raising=False)
    return folder


@pytest.fixture
def assist(home):
    """Runs the real command with no display, and checks its exit code."""

    def run(*arguments, code=0, stdin=b"", env=None, cwd=None):
        done = subprocess.run(
            [*ASSIST, *map(str, arguments)],
            input=stdin.encode() if isinstance(stdin, str) else stdin,
            capture_output=True,
            env=private_environment(home) | (env or {}),
            cwd=cwd,
        )
        done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode()
        assert "Traceback" not in done.stderr or "--verbose" in arguments
        assert done.returncode == code, done.stderr
        if "--json" in arguments:
            done.records = [json.loads(line) for line in done.stdout.splitlines()]
            done.record = done.records[0]
        return done

    return run
