"""Windows Python under Wine, for the Windows tests. It needs Debian's wine and wine64, and micromamba."""

import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
CACHE = Path.home() / ".cache" / "boggle-assist-wine"
PYTHON = CACHE / "python" / "python.exe"


def windows_path(path: Path) -> str:
    return "Z:" + str(path).replace("/", "\\")


def environment() -> dict[str, str]:
    return {
        "WINEPREFIX": str(CACHE / "prefix"),
        "WINEDEBUG": "-all",
        # Wine's own ucrtbase lacks functions that numpy needs.
        "WINEDLLOVERRIDES": "mscoree,mshtml=;ucrtbase=n,b",
        "WINEPATH": windows_path(CACHE / "python" / "Library" / "bin"),
        "PYTHONPATH": ";".join(map(windows_path, (ROOT, CACHE / "packages"))),
    }


def install() -> None:
    """Once: about 2 GB."""
    if not PYTHON.exists():
        create = [
            "micromamba",
            "create",
            "--yes",
            "--quiet",
            "--platform",
            "win-64",
            "--channel",
            "conda-forge",
        ]
        subprocess.run(
            [*create, "--prefix", PYTHON.parent, "python=3.11"],
            env=os.environ | {"CONDA_OVERRIDE_WIN": "10"},
            check=True,
        )
    target = [
        "--python-platform",
        "x86_64-pc-windows-msvc",
        "--python-version",
        "3.11",
        "--target",
        str(CACHE / "packages"),
    ]
    subprocess.run(
        [
            sys.executable,
            "-m",
            "uv",
            "pip",
            "install",
            "--quiet",
            *target,
            "-r",
            ROOT / "locks" / "product.txt",
        ],
        check=True,
    )


def configure(env: dict[str, str]) -> None:
    """Without these, a process starts out DPI aware, which would hide a mistake of ours."""
    scaling = [
        "reg",
        "add",
        r"HKCU\Control Panel\Desktop",
        "/v",
        "DpiScalingVer",
        "/t",
        "REG_DWORD",
        "/d",
        "4096",
        "/f",
    ]
    for command in (["winecfg", "-v", "win10"], scaling):
        subprocess.run(
            ["wine", *command], env=env, check=True, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
        )
