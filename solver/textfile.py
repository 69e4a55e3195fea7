"""Reads text as people's editors and spreadsheets save it."""

import codecs
import unicodedata
import zlib
from os import PathLike

from solver.errors import SolverError

MEGABYTE = 1_000_000


def read_bytes(path: str | PathLike[str], limit: int) -> bytes:
    try:
        with open(path, "rb") as file:
            if file.seekable() and file.seek(0, 2) > limit:
                raise _too_large(path, limit)
            if file.seekable():
                file.seek(0)
            return file.read(limit + 1)
    except OSError as error:
        raise SolverError(f"cannot read {path}: {error.strerror}") from error


def read_text(path: str | PathLike[str], limit: int = MEGABYTE) -> str:
    return decode(read_bytes(path, limit), path, limit)


def decode(data: bytes, source: object, limit: int = MEGABYTE) -> str:
    """Decode UTF-8, UTF-16, UTF-32 or Windows Latin-1, gzipped or not."""
    if data.startswith(b"\x1f\x8b"):
        data = _gunzip(data, source, limit)
    if len(data) > limit:
        raise _too_large(source, limit)
    try:
        text = data.decode(_unicode_encoding(data))
    except UnicodeDecodeError:
        text = data.decode("cp1252", errors="replace")
    if "\0" in text:
        raise SolverError(f"{source} is not a text file")
    return unicodedata.normalize("NFC", text.replace("\ufeff", "").rstrip("\x1a"))


def _unicode_encoding(data: bytes) -> str:
    if data.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return "utf-32"
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    # With no BOM, UTF-16 shows by the zero half of each ASCII character, always on one side.
    even, odd = data[0:4096:2].count(0), data[1:4096:2].count(0)
    if max(even, odd) > 4 * min(even, odd):
        return "utf-16-le" if odd > even else "utf-16-be"
    return "utf-8"


def _gunzip(data: bytes, source: object, limit: int) -> bytes:
    import gzip
    import io

    try:
        return gzip.GzipFile(fileobj=io.BytesIO(data)).read(limit + 1)
    except (OSError, EOFError, zlib.error) as error:
        raise SolverError(f"{source} is a damaged gzip file") from error


def _too_large(source: object, limit: int) -> SolverError:
    return SolverError(f"{source} is larger than {limit // MEGABYTE} MB")
