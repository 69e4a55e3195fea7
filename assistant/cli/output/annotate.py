"""Draws what was found and read onto a copy of the frame."""

import io
from pathlib import Path

from PIL import Image, ImageDraw

from assistant.errors import BadInputError
from assistant.frame import Frame
from assistant.overlay.drawing import PATH_COLOURS, draw_label, draw_path
from assistant.vision.reading import Reading
from solver import Word
from solver.files import write_atomically

_FORMATS = {".png": "PNG", ".jpg": "JPEG", ".jpeg": "JPEG", ".webp": "WEBP", ".bmp": "BMP"}
_SURE, _DOUBTFUL = "#00873c", "#e00000"


def targets(out: str, images: tuple[str, ...]) -> list[Path]:
    """Where each image's picture goes. Several are numbered, and none may replace an input."""
    path = Path(out)
    if path.suffix.lower() not in _FORMATS:
        raise BadInputError(f"--annotate {out}: the name must end in one of {', '.join(_FORMATS)}")
    if not path.parent.is_dir():
        raise BadInputError(f"--annotate {out}: there is no folder {path.parent}")
    several = [path.with_stem(f"{path.stem}-{number}") for number in range(1, len(images) + 1)]
    paths = several if len(images) > 1 else [path]
    if clash := {each.resolve() for each in paths} & {Path(image).resolve() for image in images}:
        raise BadInputError(f"--annotate would overwrite the screenshot {clash.pop()}; choose another name")
    return paths


def annotate(frame: Frame, reading: Reading | None, words: list[Word], path: Path) -> None:
    picture = Image.fromarray(frame.pixels[..., ::-1])
    draw = ImageDraw.Draw(picture)
    if reading:
        _draw_paths(draw, reading, words)
        _draw_tiles(draw, reading)
        for index, word in enumerate(words):
            draw_label(draw, (8, 8 + index * 26), f"{word.word} {word.score}", 18, _colour(index))
    else:
        draw_label(draw, (8, 8), "no board found", 24, _DOUBTFUL)
    encoded = io.BytesIO()
    picture.save(encoded, _FORMATS[path.suffix.lower()])
    try:
        write_atomically(path, encoded.getvalue())
    except OSError as error:
        raise BadInputError(f"cannot write {path}: {error.strerror}") from error


def _draw_tiles(draw: ImageDraw.ImageDraw, reading: Reading) -> None:
    geometry = reading.geometry
    size = max(9, round(min(geometry.cell((0, 0))[2:]) / 6))
    for position, guess in reading.guesses.items():
        cell, text = geometry.cell(position).grown(-1), str(reading.board[position])
        doubtful = position in reading.doubtful
        colour = _DOUBTFUL if doubtful else _SURE
        draw.polygon(geometry.corners(position).ravel().tolist(), outline=colour, width=4 if doubtful else 2)
        if doubtful:
            text = " ".join(option for option, _ in guess.options[:2]) + "?"
        # Arrows pass through the corners and the middles of the sides.
        draw_label(draw, (cell.left + 0.22 * cell.width, cell.bottom - 1.3 * size - 2), text, size, colour)


def _draw_paths(draw: ImageDraw.ImageDraw, reading: Reading, words: list[Word]) -> None:
    pitch = min(reading.geometry.cell((0, 0))[2:])
    for index, word in enumerate(words):
        # Each path is set off a little, so that those along the same tiles all show.
        shift = (index - (len(words) - 1) / 2) * pitch * 0.3 / len(words)
        centres = [reading.geometry.centre(position) for position in word.path]
        draw_path(draw, [(x + shift, y + shift / 2) for x, y in centres], pitch, _colour(index))


def _colour(index: int) -> str:
    return PATH_COLOURS[index % len(PATH_COLOURS)]
