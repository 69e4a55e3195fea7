"""Reads text as people's editors save it, and writes files without the risk of leaving half of one."""

import io
import logging
import os
import stat
import time
import unicodedata
import zlib
from contextlib import suppress
from os import PathLike
from pathlib import Path

from solver.errors import SolverError

MEGABYTE = 1_000_000

_DOS_END_OF_FILE = "\x1a"
# Windows' errors for a denied access and a sharing violation. A file that is open gives either.
_FILE_IN_USE = (5, 32)
# In seconds. A scanner lets go within the first few, and nobody should wait long for a file that stays open.
_RETRY_PAUSES = (0.01, 0.02, 0.05, 0.1, 0.2, 0.4, 0.8)

# Without a handler, bs4 would print a complaint of its own about an empty file or a bad byte.
logging.getLogger("bs4").addHandler(logging.NullHandler())


def read_bytes(path: str | PathLike[str], limit: int) -> bytes:
    try:
        with open(path, "rb") as file:
            return _within(limit, file.read(limit + 1), path)
    except OSError as error:
        raise SolverError(f"cannot read {path}: {error.strerror}") from error


def read_text(path: str | PathLike[str], limit: int = MEGABYTE) -> str:
    return decode(read_bytes(path, limit), path, limit)


def decode(data: bytes, source: object, limit: int = MEGABYTE) -> str:
    """Decode UTF-8, UTF-16, UTF-32 or Windows-1252, gzipped or not. `source` names the data in errors."""
    return text_and_encoding(unpacked(data, source, limit), source)[0]


def unpacked(data: bytes, source: object, limit: int) -> bytes:
    if data.startswith(b"\x1f\x8b"):
        import gzip

        try:
            data = gzip.GzipFile(fileobj=io.BytesIO(data)).read(limit + 1)
        except (OSError, EOFError, zlib.error) as error:
            raise SolverError(f"{source} is a damaged gzip file") from error
    return _within(limit, data, source)


def _within(limit: int, data: bytes, source: object) -> bytes:
    if len(data) > limit:
        raise SolverError(f"{source} is larger than {limit // MEGABYTE} MB")
    return data


def text_and_encoding(data: bytes, source: object) -> tuple[str, str]:
    from bs4 import UnicodeDammit  # It is slow to import, and most runs read no file of the user's.

    decoded = UnicodeDammit(data, user_encodings=["utf-8", "cp1252"])
    text, encoding = decoded.unicode_markup, decoded.original_encoding
    if text is None or encoding is None or "\0" in text:
        raise SolverError(f"{source} is not a text file; if it should be one, save it as UTF-8")
    text = text.replace("\ufeff", "").rstrip(_DOS_END_OF_FILE)
    return unicodedata.normalize("NFC", text), encoding


def write_atomically(path: Path, data: bytes, mode: int | None = None) -> None:
    """Leave either the old file or the whole new one, whenever the process dies."""
    try:
        # A settings file may be a link into the user's dotfiles. A loop of links is an OSError.
        path = Path(os.path.realpath(path, strict=True))
        mode = mode or stat.S_IMODE(path.stat().st_mode)
    except FileNotFoundError:
        path = Path(os.path.realpath(path))
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{path.name}.{os.getpid()}.partial")
    try:
        with partial.open("wb") as file:
            if mode is not None:
                partial.chmod(mode)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        _replace(partial, path)
    finally:
        partial.unlink(missing_ok=True)


def _replace(partial: Path, path: Path) -> None:
    """Windows refuses while another program, such as a virus scanner, has either file open."""
    for pause in _RETRY_PAUSES:
        try:
            partial.replace(path)
            return
        except PermissionError as error:
            if getattr(error, "winerror", None) not in _FILE_IN_USE:
                raise
            time.sleep(pause)
    partial.replace(path)


def remove_partial_files(folder: Path, names: str, older_than: float) -> None:
    """Clear up after writers that were killed. `names` is a glob, and `older_than` is in seconds."""
    for partial in folder.glob(f".{names}.[0-9]*.partial"):
        with suppress(OSError):
            if not older_than or time.time() - partial.stat().st_mtime > older_than:
                partial.unlink()
