"""A connection to the desktop portals, which ask the user before they let a program do anything."""

import queue
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from itertools import count
from typing import Any

from jeepney import DBusAddress, DBusErrorResponse, MatchRule, Message, message_bus, new_method_call
from jeepney.io.common import RouterClosed
from jeepney.io.threading import open_dbus_router
from jeepney.wrappers import unwrap_msg

from assistant.desktop.clock import Clock
from assistant.desktop.linux import ensure_desktop_entry
from assistant.errors import DeviceError, NotAllowedError

# The codes with which a request is answered.
GRANTED, DECLINED = 0, 1

_NAME, _PATH = "org.freedesktop.portal.Desktop", "/org/freedesktop/portal/desktop"
_FAILURES = (OSError, DBusErrorResponse, RouterClosed)
# The first call starts the portals, which takes a while on a desktop that has just come up.
_CALL_SECONDS = 25
# A request that is not answered quickly has opened a dialog, and the user gets much longer to answer that.
_QUICK_SECONDS, _DIALOG_SECONDS = 1.0, 120
_POLL_SECONDS = 0.1
# A dialog that was answered may hide the board for this much longer.
_FADE_SECONDS = 0.6
# The portal refuses the name of a new desktop entry, with this error, until it has noticed the file.
_REFUSED, _NOTICE_SECONDS = "org.freedesktop.portal.Error.Failed", 5

# Values by name, each with its D-Bus type.
Options = dict[str, tuple[str, Any]]


class Portal:
    """Closing it ends every session that it has made. Any thread may use it."""

    def __init__(self, app_id: str | None = None) -> None:
        """`app_id` names our desktop entry, under which the user's answers are remembered."""
        self._cleanup, self._numbers = ExitStack(), count()
        try:
            self._router = self._cleanup.enter_context(open_dbus_router("SESSION", enable_fds=True))
        except (KeyError, *_FAILURES) as error:
            raise DeviceError("this desktop has no session bus, and so no portals") from error
        if app_id:
            self._register(app_id)

    def close(self) -> None:
        with suppress(*_FAILURES):
            self._cleanup.close()

    def has(self, portal: str) -> bool:
        try:
            self._send(_PATH, "org.freedesktop.DBus.Properties", "Get", "ss", _interface(portal), "version")
        except DeviceError:
            return False
        return True

    def call(self, portal: str, method: str, signature: str, *body: Any) -> Any:
        return self._send(_PATH, _interface(portal), method, signature, *body)

    def call_another(self, name: str, path: str, method: str) -> Any:
        """A method of another service on the bus, whose interface has the service's name."""
        return self._exchange(new_method_call(DBusAddress(path, name, name), method))

    def create_session(self, portal: str) -> str:
        options = {"session_handle_token": ("s", f"boggle_assist_{next(self._numbers)}")}
        code, results = self.request(portal, "CreateSession", "", options=options)
        if code != GRANTED:
            raise DeviceError(f"the desktop's {portal} portal does not work")
        return str(results["session_handle"])

    def close_session(self, session: str) -> None:
        with suppress(DeviceError):  # The desktop may have closed it already.
            self._send(session, _interface("Session"), "Close", "")

    def request(
        self,
        portal: str,
        method: str,
        signature: str,
        *body: Any,
        options: Options | None = None,
        on_dialog: Callable[[], None] = lambda: None,
    ) -> tuple[int, dict[str, Any]]:
        """The answer's code and its values. `on_dialog` is called again and again while a dialog is open."""
        token, sender = f"boggle_assist_{next(self._numbers)}", self._router.unique_name[1:].replace(".", "_")
        path, options = f"{_PATH}/request/{sender}/{token}", {"handle_token": ("s", token), **(options or {})}
        with self.signals("Request", "Response", path) as answers:
            self.call(portal, method, signature + "a{sv}", *body, options)
            try:
                code, results = _await(answers, on_dialog).body
            except BaseException:
                with suppress(DeviceError):  # Otherwise the dialog would outlive us.
                    self._send(path, _interface("Request"), "Close", "")
                raise
        return code, plain(results)

    @contextmanager
    def signals(self, portal: str, member: str | None, path: str = _PATH) -> Iterator["queue.Queue[Any]"]:
        rule = MatchRule(type="signal", interface=_interface(portal), member=member, path=path)
        with self._router.filter(rule, queue=queue.Queue()) as signals:
            self._exchange(message_bus.AddMatch(rule))
            try:
                yield signals
            finally:
                with suppress(DeviceError):
                    self._exchange(message_bus.RemoveMatch(rule))

    def _register(self, app_id: str) -> None:
        """If this fails, as it does where the portal is too old for it, the portal guesses who we are."""

        def is_settled() -> bool:
            try:
                self._send(_PATH, "org.freedesktop.host.portal.Registry", "Register", "sa{sv}", app_id, {})
            except DeviceError as error:
                return _REFUSED not in str(error)
            return True

        Clock().wait_until(is_settled, _NOTICE_SECONDS * ensure_desktop_entry(app_id), _POLL_SECONDS)

    def _send(self, path: str, interface: str, method: str, signature: str, *body: Any) -> Any:
        address = DBusAddress(path, _NAME, interface)
        return self._exchange(new_method_call(address, method, signature or None, body))

    def _exchange(self, message: Message) -> Any:
        try:
            return unwrap_msg(self._router.send_and_get_reply(message, timeout=_CALL_SECONDS))
        except _FAILURES as error:
            raise DeviceError(f"the desktop's portal failed: {str(error) or 'it gave no answer'}") from error


def plain(options: Options) -> dict[str, Any]:
    return {name: value for name, (_, value) in options.items()}


def _interface(portal: str) -> str:
    return f"org.freedesktop.portal.{portal}"


def _await(answers: "queue.Queue[Any]", on_dialog: Callable[[], None]) -> Any:
    def is_answered() -> bool:
        on_dialog()
        return not answers.empty()

    with suppress(queue.Empty):
        return answers.get(timeout=_QUICK_SECONDS)
    if not Clock().wait_until(is_answered, _DIALOG_SECONDS, _POLL_SECONDS):
        raise NotAllowedError(
            "the desktop's dialog was not answered", advice="Try again. It may lie behind another window"
        )
    time.sleep(_FADE_SECONDS)
    return answers.get()
