"""Versioned JSON files that the commands keep for the user."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from assistant.errors import BadInputError
from assistant.settings.folders import config_dir
from solver.files import MEGABYTE, read_bytes, write_atomically

VERSION = 1
_LARGEST_FILE = 50 * MEGABYTE


@dataclass(frozen=True)
class Store:
    """A file of the form {"version": 1, NAME: {...}}. `types.StoredFiles` says what it may hold."""

    name: str

    @property
    def path(self) -> Path:
        return config_dir() / f"{self.name}.json"

    def changed_at(self) -> int:
        """A number that differs once the file has been written."""
        return self.path.stat().st_mtime_ns if self.path.exists() else 0

    def read(self) -> dict[str, Any]:
        if not self.path.exists():
            return {}
        from assistant.settings.validation import validate_stored

        try:
            document = json.loads(read_bytes(self.path, _LARGEST_FILE))
            if not isinstance(document, dict) or set(document) != {"version", self.name}:
                raise ValueError(f'it must hold "version" and "{self.name}", and nothing else')
            if document["version"] != VERSION:
                raise ValueError(f"version {document['version']!r} needs a newer boggle-assist")
            return validate_stored(self.name, document[self.name])
        except UnicodeDecodeError as error:
            raise BadInputError(f"{self.path} is not in UTF-8; save it as that, or move it away") from error
        except ValueError as error:
            raise BadInputError(f"{self.path} cannot be read ({error}); mend it or move it away") from error

    @contextmanager
    def editing(self) -> Iterator[dict[str, Any]]:
        """Read, change and write back. A file that cannot be read stays as it is."""
        from filelock import FileLock

        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with FileLock(self.path.with_name(f".{self.name}.lock"), timeout=10):
                content = self.read()
                yield content
                document = json.dumps({"version": VERSION, self.name: content}, indent=2, ensure_ascii=False)
                write_atomically(self.path, f"{document}\n".encode())
        except OSError as error:
            raise BadInputError(f"cannot write {self.path}: {error.strerror or error}") from error
