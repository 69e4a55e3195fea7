"""Reads tiles with the Tesseract program, a whole board in one call."""

import os
import re
import shutil
import sys
import tempfile
from pathlib import Path

import cv2
import numpy as np
from PIL import Image

from assistant.errors import Missing
from assistant.frame import Pixels
from assistant.geometry import Rect
from assistant.vision.found import Found
from assistant.vision.lattice import Lattice
from assistant.vision.network import Guess
from assistant.vision.patches import rescale
from assistant.vision.reading import SURE
from solver.board import Position

INSTALL = {
    "win32": "winget install UB-Mannheim.TesseractOCR",
    "darwin": "brew install tesseract",
}.get(sys.platform, "sudo apt install tesseract-ocr")

_LETTER_HEIGHT = 32
_ANCHOR = "EN"
# A whitelist would erase these answers rather than correct them.
_LOOKALIKES = str.maketrans("|1![]0$5", "lllllOSS")
_TILE = re.compile(r"-?[A-Z]{1,4}|[A-Z]{1,4}-|[A-Z]/[A-Z]")
# Tesseract shares some of the network's confusions, so it only confirms a clear favourite.
_WORTH_CONFIRMING = 0.7


def program() -> str | None:
    folder = Path(os.environ.get("PROGRAMFILES", ""), "Tesseract-OCR")
    return shutil.which("tesseract") or (
        shutil.which(folder / "tesseract.exe") if sys.platform == "win32" else None
    )


def require() -> str:
    if path := program():
        return path
    raise Missing(f"Tesseract is not installed. Install it ({INSTALL}), or use --ocr builtin")


def read_all(pixels: Pixels, found: Found) -> dict[Position, Guess]:
    """Tesseract's letters. Its own confidence says little, so doubt is where the network differs."""
    lettered = [position for position, guess in found.guesses.items() if guess.options]
    guesses = dict(found.guesses)
    for position, text in _read(pixels, found, lettered).items():
        ours = found.guesses[position]
        if text == ours.text and position not in found.grid.strangers:
            guesses[position] = Guess(((text, max(SURE, ours.confidence)),))
        else:
            halved = tuple((other, share / 2) for other, share in ours.options if other != text)
            guesses[position] = Guess(((text, 0.5), *halved) if text else halved)
    return guesses


def second_opinion(pixels: Pixels, found: Found) -> dict[Position, Guess]:
    """The network's letters, with those doubtful ones made sure that Tesseract reads alike."""
    guesses = dict(found.guesses)
    close = [
        position
        for position, guess in guesses.items()
        # It has no accents in English, so it would vote against every one.
        if _WORTH_CONFIRMING <= guess.confidence < SURE and all(text.isascii() for text, _ in guess.options)
    ]
    if not close or not program():
        return guesses
    try:
        texts = _read(pixels, found, close)
    except Missing:
        return guesses
    for position, text in texts.items():
        if text == guesses[position].text:
            guesses[position] = Guess(((text, SURE), *guesses[position].options[1:]))
    return guesses


def _read(pixels: Pixels, found: Found, positions: list[Position]) -> dict[Position, str]:
    pages = [
        _line(_glyph(pixels, found.grid.lattice, position), found.small_letters) for position in positions
    ]
    texts = recognise(pages)
    return {at: _tile_in(text, found.small_letters) for at, text in zip(positions, texts, strict=True)}


def recognise(pages: list[Pixels]) -> list[str]:
    """The text of each one-line image. Starting Tesseract costs more than reading, hence one TIFF."""
    import pytesseract

    pytesseract.pytesseract.tesseract_cmd = require()
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "tiles.tif")
        path.write_bytes(cv2.imencodemulti(".tif", pages)[1].tobytes())
        try:
            texts: list[str] = pytesseract.image_to_string(str(path), config="--psm 7", timeout=30).split(
                "\f"
            )
        except (RuntimeError, OSError, UnicodeError) as error:
            raise Missing(f"Tesseract failed: {error}. Install it again, or use --ocr builtin") from error
    return (texts + [""] * len(pages))[: len(pages)]


def _glyph(pixels: Pixels, lattice: Lattice, position: Position) -> Pixels:
    """The tile's letters as white on black, without its edges and corner marks."""
    size = lattice.letter_height
    area = Rect.around(
        *lattice.centre(position), min(lattice.pitch[0], 3 * size), min(lattice.pitch[1], 1.9 * size)
    )
    tile = rescale(pixels[area.slices], _LETTER_HEIGHT / size)
    height, width = tile.shape[:2]
    middle = np.s_[max(0, height // 2 - 20) : height // 2 + 20, max(0, width // 2 - 22) : width // 2 + 22]
    ink = np.abs(tile - np.median(tile[middle].reshape(-1, 3), axis=0)).max(axis=2)
    ink = np.clip(ink * 255 / max(1, ink[middle][6:-6, 8:-8].max()), 0, 255).astype(np.uint8)
    _, labels, boxes, _ = cv2.connectedComponentsWithStats((ink > 120).astype(np.uint8))
    keep = [
        label
        for label, (left, top, wide, tall, _) in enumerate(boxes.tolist())
        if label and left > 0 and left + wide < width and tall < 1.5 * _LETTER_HEIGHT
        if top < height / 2 + 5
        and top + tall > height / 2 - (20 if abs(left + wide / 2 - width / 2) < 6 else 0)
    ]
    glyph: Pixels = ink * cv2.dilate(np.isin(labels, keep).astype(np.uint8), np.ones((3, 3), np.uint8))
    return glyph


def _line(glyph: Pixels, small_letters: bool) -> Pixels:
    """Tesseract often drops a lone letter, so the tile goes inside a made-up word."""
    from PIL import ImageDraw, ImageFont

    image = Image.new("L", (3 * _LETTER_HEIGHT, glyph.shape[0]))
    text, font = _ANCHOR.lower() if small_letters else _ANCHOR, ImageFont.load_default(1.4 * _LETTER_HEIGHT)
    ImageDraw.Draw(image).text(
        (4, (glyph.shape[0] + _LETTER_HEIGHT) / 2), text, 255, font, anchor="ls", stroke_width=0.6
    )
    parts = [
        np.pad(_trimmed(part), ((0, 0), (2, 3))) for part in (np.asarray(image), glyph, np.asarray(image))
    ]
    return np.asarray(255 - np.pad(np.hstack(parts), 10))


def _trimmed(ink: Pixels) -> Pixels:
    columns = np.flatnonzero(ink.any(axis=0))
    return ink[:, columns[0] : columns[-1] + 1] if len(columns) else ink


def _tile_in(line: str, small_letters: bool) -> str:
    if not (inner := re.fullmatch(f"(?i){_ANCHOR}(.+){_ANCHOR}", "".join(line.split()))):
        return ""
    text = inner[1].translate(_LOOKALIKES)
    text = (text.replace("I", "l") if small_letters else text.replace("l", "I")).upper()
    # It hedges between cases with both: "Cc".
    return (text[0] if len(set(text)) == 1 else text) if _TILE.fullmatch(text) else ""
