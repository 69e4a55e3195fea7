"""What is on the clipboard: an image's bytes, or text."""

import io
import os
from pathlib import Path
from urllib.parse import unquote, urlparse

from assistant.desktop import programs, system
from assistant.errors import BadInput, Missing

_EMPTY = "the clipboard holds no image and no text"
_TOOLS = {"x11": ("xclip", "xclip"), "wayland": ("wl-paste", "wl-clipboard")}  # program, package


def read_clipboard() -> bytes | Path | str:
    """An encoded image, a copied file, or text."""
    content = _linux() if system() in _TOOLS else _windows_or_macos()
    if isinstance(content, str) and not content.strip():
        raise BadInput(_EMPTY)
    return content


def require_tool() -> str:
    """The program that reads the clipboard here."""
    if system() not in _TOOLS:
        return "built in"
    programs.require(*_TOOLS[system()])
    return _TOOLS[system()][0]


def _linux() -> bytes | Path | str:
    paste: tuple[str, ...]
    listing: tuple[str, ...]
    if system() == "wayland":
        paste, listing = ("wl-paste", "--type"), ("wl-paste", "--list-types")
    elif os.environ.get("DISPLAY"):
        paste = ("xclip", "-selection", "clipboard", "-out", "-target")
        listing = (*paste, "TARGETS")
    else:
        raise Missing("there is no display (DISPLAY is not set), and so no clipboard")
    require_tool()
    try:
        kinds = programs.output(*listing).decode(errors="replace").split()
    except Missing as error:
        raise BadInput(_EMPTY) from error
    if images := [kind for kind in ("image/png", "image/jpeg", "image/webp", "image/bmp") if kind in kinds]:
        return programs.output(*paste, images[0])
    if "text/uri-list" in kinds:
        address = urlparse(
            programs.output(*paste, "text/uri-list").decode(errors="replace").split("\n")[0].strip()
        )
        if address.scheme == "file":
            return Path(unquote(address.path))
    texts = [
        kind for kind in ("UTF8_STRING", "text/plain;charset=utf-8", "text/plain", "STRING") if kind in kinds
    ]
    return programs.output(*paste, texts[0]).decode(errors="replace") if texts else ""


def _windows_or_macos() -> bytes | Path | str:
    import pyperclip
    from PIL import ImageGrab

    content = ImageGrab.grabclipboard()
    if isinstance(content, list):
        return Path(content[0]) if content else ""
    if content is None:
        return str(pyperclip.paste())
    encoded = io.BytesIO()
    content.save(encoded, "PNG", compress_level=0)
    return encoded.getvalue()
