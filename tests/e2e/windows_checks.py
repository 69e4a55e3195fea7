"""Checks that must run inside Windows Python: `windows_checks.py NAME`, in a folder of its own.

`test_wine.py` runs each function whose name begins with `check_`.
"""

import atexit
import ctypes
import os
import queue
import shutil
import subprocess
import sys
import threading
import time
import tkinter
from contextlib import contextmanager, nullcontext
from ctypes import wintypes
from pathlib import Path
from unittest import TestCase
from unittest.mock import patch

from assistant.desktop import programs
from assistant.desktop.choice import choose_backend
from assistant.desktop.interface import ESCAPE, PlayerInput
from assistant.desktop.windows import keys
from assistant.desktop.windows.api import advapi32, kernel32, user32, windows_ctypes
from assistant.desktop.windows.sending import send_key
from assistant.errors import DeviceError, NotAllowedError
from assistant.settings.parsing import NAMED_KEYS
from solver.files import write_atomically

ASSIST = [sys.executable, "-m", "assistant"]
# These are from Microsoft's table of virtual keys.
CODES = {"esc": 27, "pause": 19, "home": 36, "end": 35, "pageup": 33, "pagedown": 34, "insert": 45}
CODES |= {f"f{number}": code for number, code in enumerate(range(0x70, 0x84), 1)}
PACKET = 0xE7
# Windows Python has no pytest.
raises = TestCase().assertRaisesRegex


@contextmanager
def holding(code):
    user32.keybd_event(code, 0, 0, 0)
    yield
    user32.keybd_event(code, 0, 2, 0)


def awaited(condition, seconds=30):
    deadline = time.monotonic() + seconds
    while not (found := condition()) and time.monotonic() < deadline:
        time.sleep(0.1)
    return found


class Recorder:
    """A window in focus that notes what it gets."""

    def __init__(self):
        self.window, self._events = tkinter.Tk(), []
        self.window.geometry("600x400+100+100")
        for kind in ("<Key>", "<ButtonPress>", "<ButtonRelease>", "<Motion>"):
            self.window.bind(kind, self._events.append)
        self.window.wait_visibility()
        self.window.focus_force()
        self.taken()

    def taken(self):
        self.window.after(300, self.window.quit)
        self.window.mainloop()
        events, self._events[:] = self._events[:], []
        return events


def check_each_monitor_keeps_its_own_dpi_and_pyautogui_is_not_used(desktop):
    desktop.open_input()
    level = ctypes.c_int()
    ctypes.windll.shcore.GetProcessDpiAwareness(None, ctypes.byref(level))
    assert level.value == 2 and "pyautogui" not in sys.modules


def check_every_named_hotkey_hears_keys_that_software_sends(desktop):
    recorder, presses = Recorder(), queue.SimpleQueue()
    for name in NAMED_KEYS:
        with desktop.hotkeys.bound(name, lambda name=name: presses.put(name)):
            send_key(CODES[name], 0)
            assert presses.get(timeout=5) == name
    assert recorder.taken() == []
    with desktop.hotkeys.bound("ctrl+b", lambda: presses.put("b")):
        desktop.keyboard.tap("b")
        with holding(keys.CTRL):
            desktop.keyboard.tap("b")
        assert presses.get(timeout=5) == "b" and presses.empty()
    assert [event.keysym for event in recorder.taken()].count("b") == 1


def check_a_hotkey_is_free_as_soon_as_it_is_unbound(desktop):
    recorder, presses = Recorder(), []
    for _ in range(50):
        with desktop.hotkeys.bound("esc", lambda: presses.append(1), with_modifiers=True):
            pass
        desktop.keyboard.tap([ESCAPE])
    with holding(keys.SHIFT):
        desktop.keyboard.tap([ESCAPE])
    assert [event.keysym for event in recorder.taken()].count("Escape") == 51 and not presses


def check_a_clash_is_an_error_but_not_one_with_a_modifier(desktop):
    presses = queue.SimpleQueue()
    assert user32.RegisterHotKey(None, 1, 0, CODES["f8"]) and user32.RegisterHotKey(None, 2, 2, CODES["esc"])
    with raises(DeviceError, "has the f8 key; choose another"), desktop.hotkeys.bound("f8", print):
        pass
    with desktop.hotkeys.bound("esc", lambda: presses.put(1), with_modifiers=True), holding(keys.SHIFT):
        desktop.keyboard.tap([ESCAPE])
        assert presses.get(timeout=5)


def check_a_held_hotkey_is_known_and_does_not_repeat(desktop):
    with (
        patch.object(user32, "RegisterHotKey", wraps=user32.RegisterHotKey) as register,
        desktop.hotkeys.bound("f9", lambda: None),
    ):
        with holding(CODES["f9"]):
            assert desktop.hotkeys.held()
        with holding(CODES["f8"]):
            assert not desktop.hotkeys.held()
    # Wine ignores MOD_NOREPEAT, so only the request can be checked.
    assert register.call_args.args[2] == 0x4000


def check_a_hotkey_lets_the_prompts_process_take_the_focus(desktop):
    """Wine lets any process take it, so only the request can be checked. -1 is ASFW_ANY."""
    allowed = queue.SimpleQueue()
    with (
        patch.object(user32, "AllowSetForegroundWindow", wraps=user32.AllowSetForegroundWindow) as allow,
        desktop.hotkeys.bound("f2", lambda: allowed.put([call.args for call in allow.call_args_list])),
    ):
        send_key(CODES["f2"], 0)
        assert allowed.get(timeout=5) == [(-1,)]


def check_an_overlay_counts_as_a_window_only_while_it_takes_clicks(desktop):
    """Its styles are NVIDIA's. Wine lets no click through a clear pixel, so a hole stands in for those."""
    recorder = Recorder()
    game, create = desktop.focus(), user32.CreateWindowExW
    create.restype = wintypes.HWND
    styles = 0x08080088, "Static", None, wintypes.DWORD(0x94000100)
    overlay = wintypes.HWND(create(*styles, 0, 0, 800, 600, None, None, None, None))
    user32.SetLayeredWindowAttributes(overlay, 0, 255, 2)
    recorder.taken()
    assert [each.id for each in desktop.windows()][:2] == [overlay.value, game]
    user32.SetWindowRgn(overlay, ctypes.windll.gdi32.CreateRectRgn(0, 0, 1, 1), True)
    recorder.taken()
    listed = [each.id for each in desktop.windows()]
    assert listed[0] == game and overlay.value not in listed
    user32.SetWindowLongW(overlay, -20, 0x00080088)  # Now it could take the focus.
    assert overlay.value in [each.id for each in desktop.windows()]


def check_play_is_refused_only_if_the_game_alone_is_an_administrator(desktop):
    """Wine makes every process an administrator, so its answer is changed for the ordinary ones."""
    show = "import tkinter; w = tkinter.Tk(); w.wait_visibility(); w.focus_force(); w.mainloop()"
    game = subprocess.Popen([sys.executable, "-c", show])
    atexit.register(game.kill)  # It holds our output, so a failure would otherwise hang.
    assert awaited(
        lambda: any((each.pid, each.id) == (game.pid, desktop.focus()) for each in desktop.windows())
    )
    ask = advapi32.GetTokenInformation

    def answer(token, kind, value, *sizes):
        assert ask(token, kind, value, *sizes) and value._obj.value == 1
        value._obj.value = opened.call_args.args[2] in administrators

    for administrators in ({game.pid}, {game.pid, os.getpid()}, {os.getpid()}, set()):
        is_refused = administrators == {game.pid}
        with (
            patch.object(kernel32, "OpenProcess", wraps=kernel32.OpenProcess) as opened,
            patch.object(advapi32, "GetTokenInformation", answer),
            raises(NotAllowedError, "runs as administrator") if is_refused else nullcontext(),
            desktop.keyboard.prepared_for(set()),
        ):
            pass


def check_a_window_is_named_after_its_program(desktop):
    Recorder()
    [window] = [each for each in desktop.windows() if each.id == desktop.focus()]
    assert window.names[0] == "python.exe", window.names


def check_every_pixel_can_be_reached(desktop):
    for monitor in desktop.screen.monitors():
        for step in range(max(monitor.width, monitor.height)):
            point = monitor.left + step % monitor.width, monitor.top + step % monitor.height
            desktop.pointer.move(point)
            assert desktop.pointer.position() == point, (point, desktop.pointer.position())
    print(min(monitor.left for monitor in desktop.screen.monitors()))


def check_a_move_is_a_mouse_event(desktop):
    """A low-level hook hears events, but not a cursor that is merely placed."""
    heard = queue.SimpleQueue()
    with desktop.listening(heard.put):
        time.sleep(1)
        desktop.pointer.move((321, 234))
        assert heard.get(timeout=5) == PlayerInput("move", (321, 234))


def check_a_press_lands_where_we_aimed(desktop):
    recorder, pointer = Recorder(), desktop.pointer
    pointer.move((300, 300))
    user32.SetCursorPos(340, 320)
    pointer.press()
    pointer.release()
    presses = [event for event in recorder.taken() if event.type.name == "ButtonPress"]
    assert [(event.x_root, event.y_root) for event in presses] == [(300, 300)]


def check_swapped_buttons(desktop):
    """Wine does not swap them back as Windows does, so the window sees the physical button."""
    recorder, pointer = Recorder(), desktop.pointer
    pointer.move((300, 300))
    for is_swapped, button in ((False, 1), (True, 3)):
        recorder.taken()
        try:
            user32.SwapMouseButton(is_swapped)
            pointer.press()
        finally:
            user32.SwapMouseButton(False)
        pointer.release()
        assert [event.num for event in recorder.taken() if event.type.name != "Motion"] == [button, button]


def check_refused_input_is_an_error(desktop):
    pointer, keyboard = desktop.pointer, desktop.keyboard
    with patch.object(user32, "SendInput", return_value=0):
        for action in (
            pointer.press,
            pointer.release,
            lambda: pointer.move((9, 9)),
            lambda: keyboard.tap("aж"),
        ):
            with raises(DeviceError, "Windows refused"):
                action()


def check_an_input_method_is_off_while_we_type(desktop):
    """Wine has no input method, so a stand-in answers at the window where one would."""
    recorder, state = Recorder(), {"is_open": 1, "obeys": True}

    @windows_ctypes.WINFUNCTYPE(
        wintypes.LPARAM, wintypes.HWND, wintypes.UINT, wintypes.WPARAM, wintypes.LPARAM
    )
    def stand_in(_, message, request, value):
        if (message, request) == (0x283, 6) and state["obeys"]:
            state["is_open"] = value
        return {1: 9, 5: state["is_open"]}.get(request, 0) if message == 0x283 else 0

    window = ctypes.windll.imm32.ImmGetDefaultIMEWnd(recorder.window.winfo_id())
    assert user32.SetWindowLongPtrW(window, -4, stand_in)
    for obeys, code in ((True, ord("A")), (False, PACKET)):
        state["obeys"] = obeys
        with desktop.keyboard.prepared_for({"a"}), patch.object(user32, "SendInput", return_value=2) as send:
            assert state["is_open"] != obeys
            desktop.keyboard.tap("a")
        assert state["is_open"] and (send.call_args.args[1][0].details.key.wVk or PACKET) == code


def check_the_listener_hears_letters_but_not_shortcuts(desktop):
    Recorder()
    heard = queue.SimpleQueue()
    with desktop.listening(heard.put):
        time.sleep(1)
        with holding(keys.CTRL):
            desktop.keyboard.tap("c")
            time.sleep(0.5)
        typed = ["a", "ж", "backspace", "enter"]
        desktop.keyboard.tap(typed)
        assert [heard.get(timeout=5).key for _ in typed] == typed


def check_the_listener_hears_again_after_a_stall(desktop):
    """Wine never removes a late hook as Windows does, so this check removes them itself."""
    from pynput._util.win32 import SystemHook

    Recorder()
    heard = queue.SimpleQueue()
    with desktop.listening(heard.put):
        time.sleep(1)
        hooks = list(SystemHook._HOOKS.values())
        assert len(hooks) == 2 and all(SystemHook._UnhookWindowsHookEx(each._hook) for each in hooks)
        ctypes.PyDLL("kernel32").Sleep(400)  # No other thread of Python runs during such a call.
        time.sleep(1)
        desktop.keyboard.tap("a")
        desktop.pointer.move((321, 234))
        assert {heard.get(timeout=5) for _ in hooks} == {
            PlayerInput("key", key="a"),
            PlayerInput("move", (321, 234)),
        }
    assert awaited(lambda: not SystemHook._HOOKS, 5)


def check_caps_lock_is_restored_after_a_kill(desktop):
    """Wine does not report a Caps Lock that a program has pressed, so that key is a fake."""
    from assistant.desktop.windows import sending

    with (
        patch.object(sending, "send_key") as press,
        patch.object(sending, "has_caps_lock", lambda: press.call_count % 2 == 0),
        desktop.keyboard.prepared_for(set()),
    ):
        for _ in range(2):
            sending.WindowsKeyboard().restore()  # as the next copy would
        assert [call.args[0] for call in press.call_args_list] == [keys.CAPS_LOCK] * 2


def check_the_text_size_of_windows_enlarges_the_zoom(desktop):
    import winreg

    Recorder()
    with winreg.CreateKey(winreg.HKEY_CURRENT_USER, r"Software\Microsoft\Accessibility") as key:
        winreg.SetValueEx(key, "TextScaleFactor", 0, winreg.REG_DWORD, 150)
        try:
            assert {window.zoom for window in desktop.windows()} == {1.5}
        finally:
            winreg.DeleteValue(key, "TextScaleFactor")


def check_the_zoom_is_the_monitors_even_for_a_window_that_ignores_dpi(desktop):
    """Wine's monitor has 96 DPI, so a stand-in answers for a finer one."""

    def answer(monitor, kind, across, down):
        assert ask(monitor, kind, across, down) == 0
        across._obj.value = down._obj.value = 192

    Recorder()
    ask = ctypes.windll.shcore.GetDpiForMonitor
    with patch.object(ctypes.windll.shcore, "GetDpiForMonitor", answer):
        assert user32.GetDpiForWindow(wintypes.HWND(desktop.focus())) == 96
        assert {window.zoom for window in desktop.windows()} == {2}


def check_only_names_of_files_are_expanded(_):
    from assistant.cli.main import _expanded_for_windows as expanded

    os.mkdir("empty")
    os.chdir("empty")
    Path("a.txt").touch()
    assert expanded(["capture", "--contains", "*", "*"]) == ["capture", "--contains", "*", "a.txt"]
    assert expanded(["solve", "*", "A*", "*.txt", "*.png"]) == ["solve", "*", "A*", "a.txt", "*.png"]


def check_a_closed_pipe_ends_quietly(_):
    for arguments in (["solve", "PERS", "LATG", "SINE", "TERS", "--all"], ["--help"]):
        reading, writing = os.pipe()
        os.close(reading)
        done = subprocess.run([*ASSIST, *arguments], stdout=writing, stderr=subprocess.PIPE)
        assert done.returncode == 0 and b"Error" not in done.stderr, done


def check_the_console_obeys_colour_codes(_):
    code = (
        "import atexit, ctypes, pathlib, sys; from assistant.cli.main import main;"
        "kernel32, mode = ctypes.windll.kernel32, ctypes.c_ulong(); console = kernel32.GetStdHandle(-11);"
        "assert kernel32.SetConsoleMode(console, 3); sys.argv[1:] = ['roll'];"
        "atexit.register(lambda: kernel32.GetConsoleMode(console, ctypes.byref(mode))"
        " and pathlib.Path('mode').write_text(str(mode.value))); main()"
    )
    subprocess.run([sys.executable, "-c", code], creationflags=subprocess.CREATE_NEW_CONSOLE, check=True)
    assert Path("mode").read_text() == "7"


def check_a_console_that_cannot_obey_gets_no_codes(_):
    from assistant.cli.output import console
    from assistant.desktop.windows.streams import prepared_output

    with open(os.devnull, "w") as stream:
        prepared_output(stream)
        assert console.paint("word", fg=console.RED) != "word"
        with (
            patch.object(stream, "isatty", return_value=True),
            patch.object(kernel32, "GetConsoleMode", return_value=1),
            patch.object(kernel32, "SetConsoleMode", return_value=0),
        ):
            prepared_output(stream)
    with patch("click.echo") as echo:
        console.status(console.paint("word", fg=console.RED))
    assert echo.call_args.args[0].split() == ["word"]


def check_a_helper_program_gets_no_console_window(_):
    ask = "import ctypes; print(ctypes.windll.kernel32.GetConsoleWindow())"
    kernel32.FreeConsole()
    assert programs.output(sys.executable, "-c", ask).strip() == b"0"


def check_a_file_is_replaced_once_another_program_lets_go(_):
    path = Path("settings").absolute()
    path.write_text("old")
    with path.open() as held:
        with raises(PermissionError, "WinError"):
            write_atomically(path, b"never")
        threading.Timer(0.3, held.close).start()
        write_atomically(path, b"new")
    assert path.read_text() == "new" and not list(Path().glob("*.partial"))


def check_tesseract_is_found_for_one_user(desktop):
    program = Path("Programs", "Tesseract-OCR", "tesseract.exe").absolute()
    os.environ["LOCALAPPDATA"] = os.getcwd()
    assert desktop.backend.find_program("tesseract") is None
    program.parent.mkdir(parents=True)
    program.touch()
    assert desktop.backend.find_program("tesseract") == str(program)


def check_the_shortcut_starts_its_command(desktop):
    backend, record, arguments = (
        desktop.backend,
        Path("started é").absolute(),
        ["two words", 'a "quote"', "ñ"],
    )
    code = (
        "import ctypes, pathlib, sys; console = ctypes.windll.kernel32.GetConsoleWindow();"
        "pathlib.Path(sys.argv[1]).write_text(ascii([console, *sys.argv[2:]]))"
    )
    backend.add_launcher([sys.executable, "-c", "the one to replace"])
    shortcut = backend.add_launcher([sys.executable, "-c", code, str(record), *arguments])
    assert shortcut.parts[-3:] == ("Start Menu", "Programs", "Boggle Assist.lnk"), shortcut
    os.startfile(shortcut)
    assert awaited(lambda: record.exists() and record.read_text()) == ascii([0, *arguments])
    assert not awaited(message_box, 2)
    assert backend.remove_launcher() and not shortcut.exists() and not backend.remove_launcher()


def message_box():
    """The text of the launcher's message, which is then closed. None if there is none."""
    box, text = user32.FindWindowW("#32770", "Boggle Assist"), ctypes.create_unicode_buffer(2000)
    if not (box and user32.IsWindowVisible(box)):
        return None
    user32.GetDlgItemTextW(box, 0xFFFF, text, len(text))
    user32.SendMessageW(box, 0x10, 0, 0)
    return text.value


def check_a_shortcut_that_cannot_start_shows_why(desktop):
    for arguments, reason in (
        (["-c", "import żółw"], "No module named 'żółw'"),
        (["-m", "assistant", "app", "--port", "none"], "--port"),
    ):
        os.startfile(desktop.backend.add_launcher([sys.executable, *arguments]))
        shown = awaited(message_box, 60)
        assert "Boggle Assist could not run" in shown and reason in shown, shown
    desktop.backend.remove_launcher()


def check_a_pythonw_that_would_open_a_console_is_passed_over(desktop):
    """The environment is as an old uv makes it. Once it is gone, only another Python can say so."""
    scripts = Path("Scripts").absolute()
    scripts.mkdir()
    for name in ("python.exe", "pythonw.exe"):
        shutil.copy(sys.executable, scripts / name)
    shortcut = desktop.backend.add_launcher([str(scripts / "python.exe")])
    shutil.rmtree(scripts)
    assert str(Path(sys.base_prefix, "pythonw.exe")).encode() in shortcut.read_bytes()
    os.startfile(shortcut)
    assert str(scripts / "python.exe") in awaited(message_box)
    desktop.backend.remove_launcher()


def check_a_command_runs_with_no_standard_streams(_):
    """A shortcut that an earlier version made starts the app in this way."""
    code = (
        "import sys; from assistant.cli.main import main; sys.stdin = sys.stdout = sys.stderr = None; main()"
    )
    subprocess.run([sys.executable, "-c", code, "roll"], check=True)


if __name__ == "__main__":
    with choose_backend().connect() as connected:
        globals()[sys.argv[1]](connected)
