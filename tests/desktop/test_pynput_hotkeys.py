"""The logic alone, with a fake pynput. The Wine tests use the real one."""

import sys
from types import SimpleNamespace
from unittest.mock import Mock

import pytest

from assistant.desktop.pynput_hotkeys import PynputHotkeys


@pytest.mark.parametrize(
    ("hotkey", "events", "presses"),
    [
        ("f9", "+f9 -f9 +f9 -f9", 2),
        ("f9", "+f9 +f9 +f9 -f9", 1),
        ("f9", "+ctrl_l +f9", 0),
        ("alt+ctrl+b", "+ctrl_l +alt_gr +b -b -alt_gr +b", 1),
        ("super+pageup", "+cmd +page_up", 1),
        ("esc", "*esc", 0),
    ],
)
def test_which_presses_count(monkeypatch, hotkey, events, presses):
    """A + is a press, a - a release, and a * a press that a program sent."""
    listener = Mock(return_value=Mock(["start", "wait", "stop", "canonical"], canonical=lambda key: key))
    monkeypatch.setitem(sys.modules, "pynput", SimpleNamespace(keyboard=SimpleNamespace(Listener=listener)))
    hotkeys, action = PynputHotkeys(), Mock()
    with hotkeys.bound(hotkey, action):
        for kind, name in ((event[0], event[1:]) for event in events.split()):
            key = SimpleNamespace(char=name) if len(name) == 1 else SimpleNamespace(name=name)
            listener.call_args.kwargs["on_release" if kind == "-" else "on_press"](key, kind == "*")
    hotkeys.close()
    assert action.call_count == presses and listener.return_value.stop.called
