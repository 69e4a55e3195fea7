import json
import subprocess
import sys
import time
from contextlib import ExitStack

import pytest

from tools.sandbox.processes import ASSIST, wait_for
from tools.sandbox.virtual_desktop import VirtualDesktop

# Prints whether a key or a button is down, and whether Caps Lock is on.
KEY_STATE = """
from assistant.desktop.x11.display import open_display
display = open_display()
mask = display.screen().root.query_pointer().mask
print(int(any(display.query_keymap()) or bool(mask & 0x1F00)), int(bool(mask & 2)))
"""
COVER = """
import sys, tkinter
window = tkinter.Tk()
window.overrideredirect(True)
window.geometry(sys.argv[1])
if sys.argv[2:]:
    photo = tkinter.PhotoImage(file=sys.argv[2])
    tkinter.Label(window, image=photo, borderwidth=0).pack()
window.update()
print("up", flush=True)
window.mainloop()
"""


def only_in_full(*values, **options):
    """A case that the simulated game covers in CI."""
    return pytest.param(*values, marks=pytest.mark.full, **options)


def pytest_itemcollected(item):
    item.add_marker(pytest.mark.e2e)
    if not any(map(item.get_closest_marker, ("wine", "gnome"))):
        item.add_marker(pytest.mark.needs("Xvfb", "openbox", "xdotool", "chromium", "xterm"))


class RunningCommand:
    """The real command, in the background."""

    def __init__(self, desktop, *arguments, **options):
        name = f"run-{time.monotonic_ns()}"
        self._out, self._err = desktop.home / f"{name}.out", desktop.home / f"{name}.err"
        with self._out.open("w") as out, self._err.open("w") as err:
            self.process = desktop.start(*ASSIST, *map(str, arguments), stdout=out, stderr=err, **options)

    @property
    def stdout(self):
        return self._out.read_text()

    @property
    def stderr(self):
        return self._err.read_text()

    @property
    def records(self):
        return [json.loads(line) for line in self.stdout.splitlines(keepends=True) if line.endswith("\n")]

    def await_record(self, number):
        wait_for(
            lambda: len(self.records) >= number or self.process.poll() is not None, f"record {number}", 120
        )
        assert len(self.records) >= number, self.stderr
        return self.records[number - 1]

    def result(self, code=0):
        assert self.process.wait(280) == code, self.stderr
        assert "Traceback" not in self.stderr
        return self.records[-1]


class UserDesktop(VirtualDesktop):
    def assist(self, *arguments, **options):
        return RunningCommand(self, *arguments, **options)

    def play(self, *arguments):
        return self.assist("capture", "--play", "--json", *arguments)

    def watch(self, *arguments, **options):
        running = self.assist("watch", *arguments, **options)
        wait_for(lambda: "Watching" in running.stderr or running.process.poll() is not None, "watch")
        assert running.process.poll() is None, running.stderr
        return running

    def configure(self, text):
        (self.home / "config.yaml").write_text(text)

    def terminal(self, first="true", geometry="24x6-0-0", *flags):
        """A terminal in focus, and the file that gets each key sent to it."""
        keys = self.home / f"keys-{time.monotonic_ns()}"
        script = f"stty -icanon -echo; {first}; cat > {keys}"
        window = self.window_of(self.start("xterm", "-geometry", geometry, *flags, "-e", "sh", "-c", script))
        self.activate(window)
        return window, keys

    def cover(self, geometry, *image):
        """A window that takes no focus."""
        process = self.start(sys.executable, "-c", COVER, geometry, *map(str, image), stdout=subprocess.PIPE)
        assert process.stdout.readline() == "up\n"
        return process

    def anything_held(self):
        return self._key_state()[0]

    def caps_lock_is_on(self):
        return self._key_state()[1]

    def _key_state(self):
        return [
            bool(int(flag)) for flag in self.run(sys.executable, "-c", KEY_STATE, check=True).stdout.split()
        ]


@pytest.fixture(scope="session")
def hosts():
    """Holds the desktop whose display and browser the tests borrow, while there is one."""
    yield (held := [])
    for host in held:
        host.cleanup.close()


@pytest.fixture
def desktop(request, hosts):
    """Each test has a home of its own. One that changes or ends the display asks for its own display too."""
    if own := request.node.get_closest_marker("own_display") or request.node.get_closest_marker("wine"):
        with UserDesktop(*own.args) as desktop:
            yield desktop
        return
    host, failures = hosts.pop() if hosts else VirtualDesktop(), request.session.testsfailed
    with ExitStack() as spoilt:
        # After a failure a key may still be down, so the next test gets a new display.
        spoilt.enter_context(host)
        with UserDesktop(host=host) as desktop:
            yield desktop
        if request.session.testsfailed == failures:
            spoilt.pop_all()
            hosts.append(host)


@pytest.fixture
def words(request):
    return request.config.getoption("--words")
