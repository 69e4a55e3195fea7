"""The two ways in which back ends read the clipboard: by a helper program, or by Pillow."""

import io
from collections.abc import Sequence
from pathlib import Path
from urllib.parse import unquote, urlparse

from assistant.desktop import programs
from assistant.errors import DeviceError

_IMAGE_TYPES = ("image/png", "image/jpeg", "image/webp", "image/bmp")
_TEXT_TYPES = ("UTF8_STRING", "text/plain;charset=utf-8", "text/plain", "STRING")


def read_by_program(list_types: Sequence[str], paste: Sequence[str]) -> bytes | Path | str:
    """`list_types` is the command that names what is on offer, and `paste` takes one such name."""
    try:
        offered = programs.output(*list_types).decode(errors="replace").split()
    except DeviceError:  # Both programs fail when the clipboard is empty.
        return ""
    if images := [kind for kind in _IMAGE_TYPES if kind in offered]:
        return programs.output(*paste, images[0])
    if "text/uri-list" in offered:
        addresses = programs.output(*paste, "text/uri-list").decode(errors="replace")
        address = urlparse(addresses.split("\n")[0].strip())
        if address.scheme == "file":
            return Path(unquote(address.path))
    texts = [kind for kind in _TEXT_TYPES if kind in offered]
    return programs.output(*paste, texts[0]).decode(errors="replace") if texts else ""


def read_by_pillow() -> bytes | Path | str:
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
