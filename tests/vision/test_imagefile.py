import struct
import sys
import zlib

import numpy as np
import pytest
from PIL import Image, ImageOps

from assistant.errors import BadInputError
from assistant.vision.imagefile import load_image
from assistant.vision.pipeline import read_frame
from tests.support import ROOT, picture, texts

ROWS = ["PERS", "LATG", "SINE", "BOKY"]


def turned(image, file):
    exif = Image.Exif()
    exif[0x0112] = 6
    image.rotate(90, expand=True).save(file, "JPEG", exif=exif)


def letters_alone(colour):
    def save(_, file):
        image = Image.new("RGB", (400, 400), colour)
        image.putalpha(
            ImageOps.invert(
                picture(ROWS, face="white", ink="black", onto=Image.new("RGB", (400, 400), "white")).convert(
                    "L"
                )
            )
        )
        image.save(file, "PNG")

    return save


SAVERS = {
    **{
        kind: lambda image, file, kind=kind: image.save(file, kind, quality=40)
        for kind in ("JPEG", "WEBP", "BMP", "GIF", "TIFF")
    },
    **{
        mode: lambda image, file, mode=mode: image.convert(mode).save(file, "PNG")
        for mode in ("L", "LA", "P", "RGBA")
    },
    "CMYK": lambda image, file: image.convert("CMYK").save(file, "JPEG"),
    "16-bit": lambda image, file: Image.fromarray(
        np.asarray(image.convert("L")).astype(np.uint16) * 257
    ).save(file, "PNG"),
    "turned": turned,
    "black on clear": letters_alone("black"),
    "white on clear": letters_alone("white"),
}


@pytest.mark.parametrize("kind", SAVERS)
def test_images_as_people_have_them(tmp_path, kind):
    file = tmp_path / "écran [1] 図.png"
    SAVERS[kind](picture(ROWS), file)
    reading = read_frame(load_image(str(file)))
    assert (texts(reading.board), reading.doubtful) == ([list(row) for row in ROWS], [])


def png_header(side):
    def chunk(body):
        return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))

    return (
        b"\x89PNG\r\n\x1a\n"
        + chunk(b"IHDR" + struct.pack(">IIBBBBB", side, side, 8, 2, 0, 0, 0))
        + chunk(b"IDAT")
    )


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "not an image"),
        (b"PERS LATG", "not an image"),
        (b"\0\0\0\x18ftypheic\0\0\0\0mif1heic", "not an image"),
        (png_header(100), "damaged"),
        (png_header(10_001), "more than 100 megapixels"),
        (png_header(40_000), "more than 100 megapixels"),
    ],
    ids=range(6),
)
def test_files_that_are_refused(tmp_path, content, message):
    (tmp_path / "shot.png").write_bytes(content)
    with pytest.raises(BadInputError, match=message):
        load_image(str(tmp_path / "shot.png"))


def test_heic_is_refused_plainly_where_its_reader_cannot_be_installed(monkeypatch):
    monkeypatch.setitem(sys.modules, "pi_heif", None)
    with pytest.raises(BadInputError, match="save it as JPEG"):
        load_image(str(ROOT / "tests/cli/cases/phone.heic"))
