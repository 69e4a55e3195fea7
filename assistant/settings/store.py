"""Versioned JSON files that the commands keep for the user."""

import json
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from assistant.errors import BadInputError
from assistant.settings.folders import config_dir
from solver.files import MEGABYTE, read_bytes, remove_partial_files, write_atomically

_LARGEST_FILE = 50 * MEGABYTE


@dataclass(frozen=True)
class Store:
    """A file of the form {"version": N, NAME: {...}}. `types.StoredFiles` says what it may hold."""

    name: str
    # Each turns the content of one version, from 1, into that of the next.
    upgrades: tuple[Callable[[Any], Any], ...] = ()
    is_secret: bool = False  # Then only its owner may read it.

    @property
    def version(self) -> int:
        return len(self.upgrades) + 1

    @property
    def path(self) -> Path:
        return config_dir() / f"{self.name}.json"

    def read(self) -> dict[str, Any]:
        if not self.path.exists():
            return {}
        from assistant.settings.validation import validate_stored

        try:
            document = json.loads(read_bytes(self.path, _LARGEST_FILE))
            version = document.get("version", 1) if isinstance(document, dict) else 1
            if not isinstance(version, int | float) or version < 1 or version % 1:
                raise ValueError(f"its version must be a number, such as {self.version}, with no quotes")
            if version > self.version:
                raise BadInputError(f"{self.path} is of version {version}, which needs a newer boggle-assist")
            if not isinstance(document, dict) or set(document) != {"version", self.name}:
                raise ValueError(f'it must hold "version" and "{self.name}", and nothing else')
            content = document[self.name]
            for upgrade in self.upgrades[int(version) - 1 :]:
                content = upgrade(content)
            return validate_stored(self.name, content)
        except RecursionError as error:
            raise BadInputError(f"{self.path} is nested too deeply; mend it or move it away") from error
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
                remove_partial_files(Path(os.path.realpath(self.path)).parent, self.path.name, older_than=0)
                content = self.read()
                yield content
                document = json.dumps(
                    {"version": self.version, self.name: content}, indent=2, ensure_ascii=False
                )
                write_atomically(self.path, f"{document}\n".encode(), 0o600 if self.is_secret else None)
        except OSError as error:
            raise BadInputError(f"cannot write {self.path}: {error.strerror or error}") from error
