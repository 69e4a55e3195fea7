"""Describes this computer for a bug report, and leaves out whatever is private."""

import os
import platform
from importlib import metadata
from pathlib import Path

import yaml

from assistant.desktop.choice import choose_backend
from assistant.doctor.findings import Finding
from assistant.errors import BadInputError

_PACKAGES = (
    "boggle-assist mss numpy opencv-python-headless pillow pyautogui pytesseract pipewire-capture pyobjc-core"
).split()
# These checks name and quote the player's own files.
_PRIVATE = ("settings", "word list")


def facts() -> dict[str, object]:
    """The system and the versions."""
    versions = {
        name: next((each.version for each in metadata.distributions(name=name)), None) for name in _PACKAGES
    }
    return {
        "desktop": choose_backend().name,
        "platform": platform.platform(),
        "python": platform.python_version(),
        **{name: os.environ.get(name) for name in ("XDG_SESSION_TYPE", "XDG_CURRENT_DESKTOP")},
        "versions": versions,
    }


def write_report(path: str, findings: list[Finding]) -> None:
    checks = {finding.name: _public(finding) for finding in findings}
    try:
        Path(path).write_bytes(
            yaml.safe_dump(facts() | {"checks": checks}, sort_keys=False, encoding="utf-8")
        )
    except OSError as error:
        raise BadInputError(f"cannot write the report {path}: {error.strerror}") from error


def _public(finding: Finding) -> str:
    verdict = "ok" if finding.ok else "failed"
    if finding.name in _PRIVATE:
        return verdict
    # An error may quote a path, in which Python doubles each backslash.
    return f"{verdict}; " + finding.detail.replace("\\\\", "\\").replace(str(Path.home()), "~")
