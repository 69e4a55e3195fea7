"""Reads text as people's editors save it, and writes files without the risk of leaving half of one."""

import os
import string
import unicodedata
import zlib
from os import PathLike
from pathlib import Path

from solver.errors import SolverError

MEGABYTE = 1_000_000

# Given a free choice, chardet takes short Western European files for other code pages.
_ENCODINGS = "ascii utf-8 utf-8-sig utf-16 utf-16-le utf-16-be utf-32 cp1252".split()
_DOS_END_OF_FILE = "\x1a"
# chardet expects prose: it takes a board that starts with BM for a bitmap, and a row of commas in UTF-16
# for the other byte order. So it is shown the same letter for all printable ASCII and for Ctrl-Z.
_MISLEADING = (string.printable + _DOS_END_OF_FILE).encode()
_SAME_LETTER = bytes.maketrans(_MISLEADING, b"e" * len(_MISLEADING))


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
    """Decode UTF-8, UTF-16, UTF-32 or Windows-1252, gzipped or not. `source` names the data in errors."""
    import chardet  # It is slow to import, and most runs read no file of the user's.

    if data.startswith(b"\x1f\x8b"):
        data = _gunzip(data, source, limit)
    if len(data) > limit:
        raise _too_large(source, limit)
    detected = chardet.detect(data.translate(_SAME_LETTER), include_encodings=_ENCODINGS, max_bytes=limit)
    # chardet names no encoding for a short text with a control character, such as an arrow key sends.
    text = data.decode(detected["encoding"] or "utf-8", errors="replace")
    if "\0" in text:
        raise SolverError(f"{source} is not a text file")
    return unicodedata.normalize("NFC", text.replace("\ufeff", "").rstrip(_DOS_END_OF_FILE))


def write_atomically(path: Path, data: bytes) -> None:
    """Leave either the old file or the whole new one, whenever the process dies."""
    path = path.resolve()  # A settings file may be a link into the user's dotfiles.
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{path.name}.{os.getpid()}.partial")
    try:
        with partial.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def _gunzip(data: bytes, source: object, limit: int) -> bytes:
    import gzip
    import io

    try:
        return gzip.GzipFile(fileobj=io.BytesIO(data)).read(limit + 1)
    except (OSError, EOFError, zlib.error) as error:
        raise SolverError(f"{source} is a damaged gzip file") from error


def _too_large(source: object, limit: int) -> SolverError:
    return SolverError(f"{source} is larger than {limit // MEGABYTE} MB")
