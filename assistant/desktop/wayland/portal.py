"""A screenshot from the desktop portal, which is how GNOME and KDE allow one on Wayland."""

import os
from pathlib import Path
from urllib.parse import unquote, urlparse

from jeepney import DBusAddress, DBusErrorResponse, MatchRule, message_bus, new_method_call
from jeepney.io.blocking import open_dbus_connection
from jeepney.wrappers import unwrap_msg

from assistant.errors import DeviceError, NotAllowedError, Remedy

# This is long enough for a consent dialog. Some portals never answer after a refusal.
_ANSWER_SECONDS = 30
_PORTAL = DBusAddress(
    "/org/freedesktop/portal/desktop", "org.freedesktop.portal.Desktop", "org.freedesktop.portal.Screenshot"
)


def screenshot() -> bytes:
    token = f"boggle_assist_{os.getpid()}"
    try:
        with open_dbus_connection("SESSION") as bus:
            request = f"{_PORTAL.object_path}/request/{bus.unique_name[1:].replace('.', '_')}/{token}"
            rule = MatchRule(
                type="signal", interface="org.freedesktop.portal.Request", member="Response", path=request
            )
            bus.send_and_get_reply(message_bus.AddMatch(rule), timeout=5)
            options = {"handle_token": ("s", token), "interactive": ("b", False)}
            with bus.filter(rule) as answers:
                call = new_method_call(_PORTAL, "Screenshot", "sa{sv}", ("", options))
                unwrap_msg(bus.send_and_get_reply(call, timeout=_ANSWER_SECONDS))
                refused, results = bus.recv_until_filtered(answers, timeout=_ANSWER_SECONDS).body
        if refused:
            raise NotAllowedError(
                "the desktop refused the screenshot. Allow it when asked", Remedy.USE_CLIPBOARD
            )
        path = Path(unquote(urlparse(results["uri"][1]).path))
        image = path.read_bytes()
        path.unlink()  # The portal saved it for us alone, and we keep no screenshots.
    except (OSError, KeyError, DBusErrorResponse) as error:
        advice = "Install grim or your desktop's xdg-desktop-portal"
        message = f"this Wayland desktop gave no screenshot ({error}). {advice}"
        raise DeviceError(message, Remedy.USE_CLIPBOARD) from error
    return image
