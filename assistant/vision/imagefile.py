"""Loads an image file, whatever its name says that it is."""

import io
import warnings
from pathlib import Path

import cv2
import numpy as np
from PIL import Image, ImageOps, UnidentifiedImageError

from assistant.errors import BadInputError
from assistant.frame import Frame, Pixels

MOST_PIXELS = 100_000_000
# Named, so that Pillow never hands a file to an outside program such as Ghostscript.
_FORMATS: tuple[str, ...] = ("PNG", "JPEG", "GIF", "BMP", "PPM", "WEBP", "TIFF", "AVIF")
_HEIC_BRANDS = (b"ftypheic", b"ftypheix", b"ftyphevc", b"ftypheim", b"ftypheis", b"ftypmif1", b"ftypmsf1")


def load_image(name: str) -> Frame:
    try:
        with Path(name).open("rb") as file:
            return decode_image(file if file.seekable() else io.BytesIO(file.read()), name)
    except OSError as error:
        raise BadInputError(f"cannot read {name}: {error.strerror}") from error


def decode_image(file: io.BufferedReader | io.BytesIO, name: str) -> Frame:
    formats = _FORMATS
    if file.read(12)[4:] in _HEIC_BRANDS:
        formats = (*_FORMATS, _heif(name))
    file.seek(0)
    too_large = BadInputError(
        f"{name} has more than {MOST_PIXELS // 10**6} megapixels; crop it or scale it down"
    )
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(file, formats=formats) as image:
            if image.width * image.height > MOST_PIXELS:
                raise too_large
            ImageOps.exif_transpose(image, in_place=True)
            return Frame(to_pixels(image))
    except Image.DecompressionBombError:
        raise too_large from None
    except (OSError, ValueError, SyntaxError, EOFError, RuntimeError) as error:
        if isinstance(error, UnidentifiedImageError):
            raise BadInputError(
                f"{name} is not an image; give a screenshot or a photo "
                "(PNG, JPEG, HEIC, WebP, BMP, GIF, TIFF or AVIF)"
            ) from error
        raise BadInputError(f"{name} is a damaged image: {error}") from error


def _heif(name: str) -> str:
    """Pillow's name for the format. Its plug-in is slow to import, and few pictures need it."""
    try:
        from pi_heif import register_heif_opener
    except ImportError as error:
        raise BadInputError(
            f"{name} is in HEIC, which this Python has no reader for; save it as JPEG"
        ) from error
    register_heif_opener()
    return "HEIF"


def to_pixels(image: Image.Image) -> Pixels:
    if image.mode.startswith(("I", "F")):
        deep = np.asarray(image)
        image = Image.fromarray(
            cv2.convertScaleAbs(deep.astype(np.float32), alpha=255 / max(255, deep.max()))
        )
    if image.has_transparency_data:
        image = _flatten(image.convert("RGBA"))
    if image.mode != "RGB":
        image = image.convert("RGB")
    return np.frombuffer(image.tobytes("raw", "BGR"), np.uint8).reshape(image.height, image.width, 3)


def _flatten(image: Image.Image) -> Image.Image:
    """Lay a transparent image on black or on white, whichever contrasts with its visible parts."""
    alpha = image.getchannel("A")
    least, most = alpha.getextrema()
    if least == most:  # Some screenshots are transparent all over by mistake.
        return image
    brightness = cv2.mean(np.asarray(image.convert("L")), np.asarray(alpha))[0]
    ground = Image.new("RGB", image.size, "black" if brightness > 127 else "white")
    ground.paste(image, mask=alpha)
    return ground
