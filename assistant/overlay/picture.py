"""The overlay's picture: one word's path over the board, and the next words beside it."""

from PIL import Image, ImageDraw

from assistant.geometry import Rect, enclosing
from assistant.overlay.drawing import PATH_COLOURS, START, draw_path, font
from assistant.vision.reading import Reading
from solver import Word

_PANEL = "#1c2333"
_MARGIN = 10


def overlay_picture(
    reading: Reading, words: list[Word], footer: str, monitors: list[Rect]
) -> tuple[Image.Image, Rect]:
    """An image that is clear wherever nothing is drawn, and its place on the desktop."""
    board = reading.screen_bounds
    cell = reading.screen_cell((0, 0))
    pitch = min(cell.width, cell.height)
    size = min(36, max(15, pitch // 5))
    lines = [*(f"{word.word}  {word.score}" for word in words), footer]
    sizes = [*[size] * len(words), size * 3 // 4]
    width = max(round(font(each).getlength(line)) for line, each in zip(lines, sizes, strict=True))
    spacing = size * 3 // 2
    monitor = max(monitors, key=lambda each: each.clip(board).area)
    panel = _beside(board.grown(_MARGIN), width + 2 * _MARGIN, len(lines) * spacing + _MARGIN, monitor)

    area = enclosing([board, panel] if panel else [board])
    picture = Image.new("RGBA", (area.width, area.height))
    draw = ImageDraw.Draw(picture)
    centres = [reading.screen_cell(position).centre for position in words[0].path]
    draw_path(draw, [(x - area.left, y - area.top) for x, y in centres], pitch, PATH_COLOURS[0])
    if panel:
        left, top = panel.left - area.left, panel.top - area.top
        draw.rectangle((left, top, left + panel.width, top + panel.height), _PANEL)
        for index, (line, each) in enumerate(zip(lines, sizes, strict=True)):
            draw.text(
                (left + _MARGIN, top + _MARGIN + index * spacing),
                line,
                "white" if index else START,
                font(each),
            )
    return picture, area


def _beside(board: Rect, width: int, height: int, monitor: Rect) -> Rect | None:
    """A place of this size next to the board and on its monitor, if there is room."""
    top = max(monitor.top, min(board.top, monitor.bottom - height))
    left = max(monitor.left, min(board.left, monitor.right - width))
    corners = (board.right, top), (board.left - width, top), (left, board.bottom), (left, board.top - height)
    places = [Rect(*corner, width, height) for corner in corners]
    return next((place for place in places if place.clip(monitor) == place), None)
