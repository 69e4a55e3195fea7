"""A model of what macOS does with our calls. `pyobjc` checks each call, and then hands it to a method here.

It follows Apple's documentation and other people's reports, so it cannot show that a real Mac agrees.
"""

import io
import runpy
import time
from collections import defaultdict, namedtuple
from contextlib import redirect_stdout
from importlib.util import find_spec

from assistant.geometry import Rect
from tests.desktop.macos.pyobjc import Misuse, Ref, strict_module

Place, Size = namedtuple("Place", "x y"), namedtuple("Size", "width height")

MAIN = Rect(0, 0, 1440, 900)
# Some keys of three layouts, by their codes. The French key 33 is a dead one.
LAYOUTS = {
    "US": {0: "a", 11: "b", 12: "q", 13: "w", 6: "z", 49: " "},
    "French": {0: "q", 11: "b", 12: "a", 13: "z", 6: "w", 19: "é", 33: "", 49: " "},
    "Russian": {0: "ф", 11: "и", 12: "й", 49: " "},
}


class Mac:
    def __init__(self, metadata):
        self.modules = {name: strict_module(name, metadata, self) for name in metadata.names}
        self.quartz, self.appkit, self.ax = (
            self.modules[each] for each in ("Quartz", "AppKit", "HIServices")
        )
        self.may_capture = self.is_trusted = self.allows_taps = True
        self.dialogs, self.applications, self.session = [], {}, {}
        self.displays, self.windows = [MAIN], []
        # The process that has the keys, the active one, and each process's own focused window.
        self.key_pid = self.active_pid = None
        self.focused, self.full_screen = {}, False
        # A process's main window, where that is not its focused one, and the role of the focused one.
        self.main, self.role = {}, "AXWindow"
        self.system_wide_error, self.hung, self.timeout = 0, set(), None
        self.layout, self.layout_reads, self._is_in_child = "US", 0, False
        self.flags, self.keys_down, self.pointer = 0, set(), Place(0, 0)
        self.taps, self.delivered = [], []
        self.pasteboard, self.panels, self.events, self.passed_on = {}, [], [], []

    # What a test does

    def open(self, owner, pid, bounds, level=0, focus=False):
        """In front of the others. Returns its number."""
        values = {
            "Number": len(self.windows) + 1,
            "OwnerName": owner,
            "OwnerPID": pid,
            "Layer": level,
            "Bounds": dict(zip(("X", "Y", "Width", "Height"), map(float, bounds), strict=True)),
        }
        self.windows.insert(0, {f"kCGWindow{name}": value for name, value in values.items()})
        if focus:
            self.key_pid = self.active_pid = pid
            self.focused[pid] = bounds
        return values["Number"]

    def key(self, code, *modifiers, down=True, repeat=False):
        """Whether the application got it."""
        (self.keys_down.add if down else self.keys_down.discard)(code)
        event = self.CGEventCreate(None)
        event.kind = self.quartz.kCGEventKeyDown if down else self.quartz.kCGEventKeyUp
        event.flags = sum(getattr(self.quartz, f"kCGEventFlagMask{name}") for name in modifiers)
        event.fields[self.quartz.kCGKeyboardEventKeycode] = code
        event.fields[self.quartz.kCGKeyboardEventAutorepeat] = int(repeat)
        # As from a remapper or an on-screen keyboard.
        event.fields[self.quartz.kCGEventSourceUnixProcessID] = 77
        return self.CGEventPost(None, event)

    def mouse(self, kind, point):
        event = self.CGEventCreateMouseEvent(None, getattr(self.quartz, f"kCGEvent{kind}"), point, 0)
        return self.CGEventPost(None, event)

    def turn_off_taps(self):
        for tap in list(self.taps):
            tap.is_on = False
            tap.callback(None, self.quartz.kCGEventTapDisabledByTimeout, None, None)

    def queue(self, kind, point=(0, 0), code=None):
        """An event for our own windows."""
        kind = getattr(self.appkit, f"NSEventType{kind}")
        self.events.append(self.appkit.NSEvent(kind=kind, code=code, place=Place(*point)))

    def run_child(self, _python, *arguments):
        self._is_in_child, self.layout_reads = True, self.layout_reads + 1
        with redirect_stdout(io.StringIO()) as output:
            runpy.run_path(find_spec(arguments[-1]).origin, run_name="__main__")
        self._is_in_child = False
        return output.getvalue().encode()

    # Permissions, displays and windows

    def CGPreflightScreenCaptureAccess(self):
        return self.may_capture

    def CGRequestScreenCaptureAccess(self):
        self.dialogs.append("Screen Recording")
        return False

    def AXIsProcessTrusted(self):
        return self.is_trusted

    def AXIsProcessTrustedWithOptions(self, options):
        if options[self.ax.kAXTrustedCheckOptionPrompt] and not self.is_trusted:
            self.dialogs.append("Accessibility")
        return self.is_trusted

    def URLForApplicationWithBundleIdentifier_(self, _workspace, identifier):
        return (
            self.appkit.NSURL(file=self.applications[identifier]) if identifier in self.applications else None
        )

    def CGSessionCopyCurrentDictionary(self):
        return self.session

    def CGGetActiveDisplayList(self, _most):
        return 0, tuple(range(len(self.displays))), len(self.displays)

    def CGDisplayBounds(self, number):
        return Place(*map(float, self.displays[number][:2])), Size(*map(float, self.displays[number][2:]))

    def CGWindowListCopyWindowInfo(self, options, _relative_to):
        assert options & self.quartz.kCGWindowListOptionOnScreenOnly
        return self.windows

    # Accessibility

    def AXUIElementCreateSystemWide(self):
        return Ref("AXUIElement", pid=None)

    def AXUIElementCreateApplication(self, pid):
        return Ref("AXUIElement", pid=pid)

    def AXUIElementSetMessagingTimeout(self, element, seconds):
        if element.pid is None:
            self.timeout = seconds

    def AXUIElementGetPid(self, element):
        return 0, element.pid

    def AXUIElementCopyAttributeValue(self, element, name):
        assert self.is_trusted and self.timeout
        pid, bounds = element.pid, getattr(element, "bounds", self.focused.get(element.pid))
        if (
            error := self.system_wide_error
            if pid is None
            else self.ax.kAXErrorCannotComplete * (pid in self.hung)
        ):
            return error, None
        value = {
            "AXFocusedApplication": self.key_pid and Ref("AXUIElement", pid=self.key_pid),
            "AXFrontmost": pid == self.active_pid,
            "AXFocusedWindow": bounds and Ref("AXUIElement", pid=pid),
            "AXMainWindow": bounds and Ref("AXUIElement", pid=pid, bounds=self.main.get(pid, bounds)),
            "AXRole": self.role,
            "AXPosition": bounds
            and Ref("AXValue", kind=self.ax.kAXValueTypeCGPoint, value=Place(*bounds[:2])),
            "AXSize": bounds and Ref("AXValue", kind=self.ax.kAXValueTypeCGSize, value=Size(*bounds[2:])),
            "AXFullScreen": self.full_screen,
        }[name]
        return self.ax.kAXErrorNoValue * (value is None), value

    def AXValueGetValue(self, boxed, kind):
        return (True, boxed.value) if kind == boxed.kind else (False, None)

    # The keyboard layout

    def CFPreferencesAppSynchronize(self, _application):
        return True

    def CFPreferencesCopyAppValue(self, _key, _application):
        return self.layout

    def CGEventCreateKeyboardEvent(self, source, code, _down):
        self._use_text_input_system()
        event = self.CGEventCreate(source)
        event.text = getattr(source, "accent", "") + LAYOUTS[self.layout].get(code, "\x10")
        source.accent = "" if event.text else "^"
        return event

    def CGEventKeyboardGetUnicodeString(self, event, _longest):
        self._use_text_input_system()
        return len(event.text), event.text

    def _use_text_input_system(self):
        if not self._is_in_child:
            raise Misuse("the text input system was called where the thread may not be the main one")

    # Events

    def CGEventSourceCreate(self, _state):
        return Ref("CGEventSource")

    def CGEventSourceSetLocalEventsSuppressionInterval(self, _source, seconds):
        assert seconds == 0

    def CGEventSourceFlagsState(self, _state):
        return self.flags

    def CGEventSourceKeyState(self, _state, code):
        return code in self.keys_down

    def CGEventSourceCounterForEventType(self, _state, _kind):
        return 500

    def CGEventCreate(self, _source):
        return Ref("CGEvent", kind=0, flags=self.flags, place=self.pointer, text="", fields=defaultdict(int))

    def CGEventCreateMouseEvent(self, source, kind, point, _button):
        event = self.CGEventCreate(source)
        event.kind, event.place = kind, Place(*map(float, point))
        return event

    def CGEventSetType(self, event, kind):
        event.kind = kind

    def CGEventSetFlags(self, event, flags):
        event.flags = flags

    def CGEventGetFlags(self, event):
        return event.flags

    def CGEventSetIntegerValueField(self, event, field, value):
        event.fields[field] = value

    def CGEventGetIntegerValueField(self, event, field):
        return event.fields[field]

    def CGEventKeyboardSetUnicodeString(self, event, length, text):
        event.text = text.encode("utf-16-le")[: 2 * length].decode("utf-16-le")

    def CGEventGetLocation(self, event):
        return event.place

    def CGEventPost(self, _where, event):
        """The pointer is not moved, as if the system were late with that."""
        for tap in self.taps:
            if tap.is_on and tap.is_in_run_loop and tap.mask >> event.kind & 1:
                result = tap.callback(None, event.kind, event, None)
                if result is None and tap.options != self.quartz.kCGEventTapOptionListenOnly:
                    return False
        self.delivered.append(event)
        return True

    # Taps

    def CGEventTapCreate(self, _where, _place, options, mask, callback, _context):
        if not self.allows_taps:
            return None
        tap = Ref(
            "CFMachPort", options=options, mask=mask, callback=callback, is_on=True, is_in_run_loop=False
        )
        self.taps.insert(0, tap)
        return tap

    def CGEventTapEnable(self, tap, is_on):
        tap.is_on = is_on

    def CFMachPortCreateRunLoopSource(self, _allocator, tap, _order):
        return Ref("CFRunLoopSource", tap=tap)

    def CFMachPortInvalidate(self, tap):
        self.taps.remove(tap)

    def CFRunLoopGetCurrent(self):
        return Ref("CFRunLoop")

    def CFRunLoopAddSource(self, _loop, source, _mode):
        source.tap.is_in_run_loop = True

    def CFRunLoopRunInMode(self, _mode, seconds, _return_early):
        time.sleep(seconds)

    # The clipboard

    def stringForType_(self, _board, kind):
        return self.pasteboard.get(kind)

    dataForType_ = stringForType_

    def URLWithString_(self, url, address):
        url.file = address
        return url

    def filePathURL(self, url):
        return self.appkit.NSURL(file=self.pasteboard["files"][url.file])

    def path(self, url):
        return url.file

    # Our own windows

    def setActivationPolicy_(self, _application, policy):
        self.policy = policy

    def initWithContentRect_styleMask_backing_defer_(self, panel, frame, style, _backing, _defer):
        vars(panel).update(frame=frame, style=style, is_shown=False, is_key=False, view=self.appkit.NSView())
        self.panels.append(panel)
        return panel

    def setFrame_display_(self, panel, frame, _display):
        panel.frame = frame

    def orderFrontRegardless(self, panel):
        panel.is_shown = True

    def makeKeyAndOrderFront_(self, panel, _sender):
        can = vars(panel.__class__).get("canBecomeKeyWindow")
        panel.is_shown = True
        panel.is_key = can(panel) if can else bool(panel.style & self.appkit.NSWindowStyleMaskTitled)

    def makeFirstResponder_(self, _panel, field):
        self.field = field

    def orderOut_(self, panel, _sender):
        panel.is_shown = panel.is_key = False

    def setContentView_(self, panel, view):
        panel.view = view

    def contentView(self, panel):
        return panel.view

    def addSubview_(self, view, child):
        vars(view).setdefault("children", []).append(child)

    def stringValue(self, field):
        return field.got["textFieldWithString_"]

    def nextEventMatchingMask_untilDate_inMode_dequeue_(self, _application, _mask, until, _mode, _dequeue):
        if not self.events:
            time.sleep(until.got["dateWithTimeIntervalSinceNow_"])
            return None
        event = self.events.pop(0)
        assert event.code is None or any(panel.is_key for panel in self.panels), "the game got the key"
        return event

    def sendEvent_(self, _application, event):
        self.passed_on.append(event)
        if letter := LAYOUTS[self.layout].get(event.code):
            self.field.got["textFieldWithString_"] = letter

    def type(self, event):
        return event.kind

    def keyCode(self, event):
        assert event.code is not None, "AppKit raises for the key code of a mouse event"
        return event.code

    def CGEvent(self, event):
        return Ref("CGEvent", place=event.place)
