"""Installing needs no compiler on any system and Python that we support. `dev.py lock` checks that."""

import os
import subprocess
import sys

import pytest

import dev
from tests.support import ROOT

PYTHONS = ["3.11", "3.12", "3.13", "3.14", "3.15"]
SYSTEMS = [
    "x86_64-pc-windows-msvc",
    "aarch64-pc-windows-msvc",
    "aarch64-apple-darwin",
    "x86_64-apple-darwin",
    "x86_64-manylinux_2_34",
    "aarch64-manylinux_2_34",
]
# PyYAML has no wheel for this one. The README asks for a later Python there.
UNSUPPORTED = [("aarch64-pc-windows-msvc", "3.11")]


def resolve(tmp_path, system, python, *requirements):
    wheels = ["--only-binary", ":all:", *(f"--no-binary={name}" for name in dev.SOURCE_ONLY)]
    target = ["--python-platform", system, "--python-version", python, "--target", tmp_path]
    command = [sys.executable, "-m", "uv", "pip", "install", "--dry-run", "--no-deps", *wheels, *target]
    env = os.environ | {"MACOSX_DEPLOYMENT_TARGET": "14.0"}
    return subprocess.run([*command, *requirements], env=env, capture_output=True, text=True)


@pytest.mark.full
@pytest.mark.parametrize(
    ("system", "python"),
    [(system, python) for system in SYSTEMS for python in PYTHONS if (system, python) not in UNSUPPORTED],
)
def test_each_locked_package_has_a_wheel(tmp_path, system, python):
    done = resolve(tmp_path, system, python, "-r", ROOT / "locks/product.txt", "-r", ROOT / "locks/build.txt")
    assert done.returncode == 0 and "opencv-python-headless" in done.stderr, done.stderr


@pytest.mark.full
def test_a_missing_wheel_is_noticed(tmp_path):
    done = resolve(tmp_path, "aarch64-apple-darwin", "3.12", "opencv-python-headless==5.1.0.95")
    assert done.returncode and "wheel" in done.stderr


def test_an_old_python_is_told_what_to_do(monkeypatch):
    """Apple's own Python is 3.9, which would fail on our annotations if it evaluated them."""
    assert all(isinstance(hint, str) for hint in dev.call.__annotations__.values())
    monkeypatch.setattr(sys, "version_info", (3, 9, 6))
    with pytest.raises(SystemExit, match=r"3\.11 or later.*uv run"):
        dev.main()
