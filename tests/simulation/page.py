"""Draws the simulated game's window. Colours are blue, green and red."""

from functools import cache, lru_cache

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from assistant.geometry import Rect
from tests.support import picture, pixels

WIDTH, HEIGHT, PITCH = 700, 530, 52
BOARD_CORNER = (40, 130)
TEXT_BOX, SUBMIT_BUTTON = Rect(20, 420, 200, 32), Rect(230, 420, 70, 32)
CLEAR_BUTTON, NEW_BUTTON = Rect(310, 420, 60, 32), Rect(380, 420, 100, 32)
OK_BUTTON, OTHER_BUTTON = Rect(470, 196, 36, 26), Rect(390, 196, 66, 26)
RESTING, HOVERED, CHOSEN = (228, 244, 251), (200, 225, 240), (70, 190, 255)
DIMMED, WRONG, _PALE = (150, 160, 165), (120, 120, 255), (140, 140, 140)
_BACKGROUND, _WHITE, _INK, _GREEN = (0x8F, 0x70, 0x56), (255, 255, 255), (32, 32, 32), (120, 220, 120)
_HINTS = {"foreign": "Nachricht", "finnish": "Kirjoita sana"}
_ADDRESS_BAR, _CHAT_BOX, _ALERT = Rect(10, 48, 340, 30), Rect(560, 300, 130, 32), Rect(300, 130, 220, 100)


@lru_cache(maxsize=16)
def draw(view):
    image = _background(view.quirks).copy()
    write(image, _ADDRESS_BAR, view.address or "", _WHITE)
    if "silent" in view.quirks:
        write(image, Rect(20, 92, 160, 28), f"Your words: {view.tries}")
    elif "clipped" in view.quirks:
        write(image, Rect(20, 92, 140, 28), str(view.found)[0])
    elif not view.quirks & {"scoreless", "ranked"}:
        write(image, Rect(20, 92, 140, 28), f"{view.score:,} points")
        write(image, Rect(20, 460, 320, 28), view.message)
    players = [*zip(view.rivals, ("Ann", "Bob", "Cyd"), strict=False), (view.score, "You")]
    for rank, (score, name) in enumerate(sorted(players, reverse=True) if view.rivals else ()):
        write(image, Rect(400, 140 + 28 * rank, 80, 28), name)
        write(image, Rect(490, 140 + 28 * rank, 60, 28), str(score))
    if view.clock is not None:
        place = Rect(400, 50, 80, 28) if "high clock" in view.quirks else Rect(200, 92, 80, 28)
        write(image, place, f"{view.clock // 60}:{view.clock % 60:02}")
    if "tries" in view.quirks:
        write(image, Rect(320, 92, 140, 28), f"Played: {view.tries}")
    if "rearranged" in view.quirks:
        write(image, TEXT_BOX, "          New game", _WHITE)
    elif not view.quirks & {"boxless", "clicks"}:
        box = text_box(view.quirks, view.found)
        hint = next((_HINTS[each] for each in view.quirks & _HINTS.keys()), "Type a word")
        hint *= "unhinted" not in view.quirks
        write(image, box, view.echo or hint, _WHITE, None if view.echo else _PALE)
        if "underlined" in view.quirks:
            write(image, box, view.echo)
            image[box.bottom - 1, box.left : box.right] = _WHITE
        if view.has_focus and not view.echo:
            image[box.top + 6 : box.bottom - 6, box.left + 4] = _INK
    if "display" in view.quirks:
        write(image, Rect(300, 200, 150, 32), view.echo, _WHITE)
    if "late label" in view.quirks and not view.echo:
        write(image, SUBMIT_BUTTON, "", _GREEN)
    if view.chat is not None:
        hint = "Message" * ("labelled chat" in view.quirks)
        write(image, _CHAT_BOX, view.chat or hint, _WHITE, None if view.chat else _PALE)
    left, top = view.corner
    for index, (letter, face) in enumerate(zip("".join(view.rows), view.faces, strict=True)):
        row, column = divmod(index, len(view.rows[0]))
        tile = _tile(letter, (170, 170, 170) if "grey" in view.showing else face, "faint" in view.quirks)
        image[Rect(left + column * PITCH, top + row * PITCH, PITCH, PITCH).slices] = tile
    board = Rect(left, top, len(view.rows[0]) * PITCH, len(view.rows) * PITCH)
    if "popup" in view.showing:
        write(image, board.grown(-8), "Enjoying it?", _WHITE)
    if "toast" in view.showing:
        write(image, Rect.around(*board.centre, 90, 22), "Well done", _GREEN)
    if "alert" in view.showing:
        write(image, _ALERT, "That is no word.", _WHITE)
        button, label = (
            (OTHER_BUTTON.grown(6, 0), "Aceptar") if "spanish" in view.quirks else (OK_BUTTON, "OK")
        )
        write(image, button, label, _GREEN)
    if "suggestions" in view.showing:
        write(image, Rect(20, 184, 230, 130), "plaster", _WHITE)
    if "question" in view.showing:
        write(image, _ALERT, "Spend 50 coins?", _WHITE)
        write(image, OTHER_BUTTON, "Keep" if "no cancel" in view.quirks else "Cancel", _GREEN)
        write(image, OK_BUTTON, "OK", _GREEN)
    return image


def text_box(quirks, found):
    if "suggestions" in quirks:
        return Rect(20, 150, 200, 32)
    return TEXT_BOX.moved(0, -9 * min(found, 7) * ("moving box" in quirks))


@cache
def _background(quirks):
    image = np.full((HEIGHT, WIDTH, 3), _INK if "dark" in quirks else _BACKGROUND, np.uint8)
    image[:86] = 220
    buttons = ((SUBMIT_BUTTON, "Submit"), (CLEAR_BUTTON, "Clear"), (NEW_BUTTON, "New game"))
    for button, label in buttons["buttonless" in quirks :]:
        write(image, button, "   @" if "icons" in quirks else label, _GREEN)
    return image


@cache
def _tile(letter, face, faint):
    tile = pixels(picture([letter], PITCH, face=(RESTING if faint else face)[::-1], corner=(0, 0))).copy()
    if faint and face == CHOSEN:
        tile[[4, -5], 4:-4] = tile[4:-4, [4, -5]] = (0, 120, 225)
    return tile


def write(image, area, text, ground=None, ink=None):
    image[area.slices] = _label(area[2:], text, ground, ink or (_INK if ground else _WHITE))


@lru_cache(maxsize=256)
def _label(size, text, ground, ink):
    label = Image.new("RGB", size, ground or _BACKGROUND)
    ImageDraw.Draw(label).text((6, size[1] // 2), text, ink, _font(), anchor="lm")
    return np.asarray(label)


@cache
def _font():
    return ImageFont.load_default(16)
