"""Draws what was found and read onto a copy of the frame."""

import io
from pathlib import Path

from PIL import Image, ImageDraw, ImageOps

from assistant.errors import BadInputError
from assistant.frame import Frame
from assistant.overlay.drawing import PATH_COLOURS, draw_label, draw_word, word_label
from assistant.vision.reading import Reading
from solver import Word
from solver.files import write_atomically

_FORMATS = {".png": "PNG", ".jpg": "JPEG", ".jpeg": "JPEG", ".webp": "WEBP", ".bmp": "BMP"}
_SURE, _DOUBTFUL = "#00873c", "#e00000"
# Further words are drawn on copies of the board that are this wide, each under its label.
_COPY_WIDTH, _LABEL_HEIGHT = 300, 28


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
        others = [_small_board(picture, reading, word, index) for index, word in enumerate(words[1:], 1)]
        for word in words[:1]:
            _draw_word(draw, reading, word, 0)
            draw_label(draw, (8, 8), word_label(word), 18, _colour(0))
        _draw_tiles(draw, reading)
        picture = _with_rows_below(picture, others)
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


def _draw_word(draw: ImageDraw.ImageDraw, reading: Reading, word: Word, index: int) -> None:
    draw_word(draw, word, reading.geometry.centre, min(reading.geometry.cell((0, 0))[2:]), _colour(index))


def _small_board(picture: Image.Image, reading: Reading, word: Word, index: int) -> Image.Image:
    """Several paths on one board would be a tangle."""
    copy, bounds = picture.copy(), reading.geometry.bounds
    _draw_word(ImageDraw.Draw(copy), reading, word, index)
    board = copy.crop((bounds.left, bounds.top, bounds.right, bounds.bottom))
    board = board.resize((_COPY_WIDTH, round(_COPY_WIDTH * bounds.height / bounds.width)))
    board = ImageOps.expand(board, (4, _LABEL_HEIGHT, 4, 4), "black")
    draw_label(ImageDraw.Draw(board), (8, 4), word_label(word), 16, _colour(index))
    return board


def _with_rows_below(picture: Image.Image, boards: list[Image.Image]) -> Image.Image:
    if not boards:
        return picture
    (width, height), per_row = boards[0].size, max(1, picture.width // boards[0].width)
    rows = -(-len(boards) // per_row)
    whole = Image.new("RGB", (max(picture.width, width), picture.height + rows * height))
    whole.paste(picture)
    for index, board in enumerate(boards):
        whole.paste(board, (index % per_row * width, picture.height + index // per_row * height))
    return whole


def _colour(index: int) -> str:
    return PATH_COLOURS[index % len(PATH_COLOURS)]
