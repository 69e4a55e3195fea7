# /// script
# requires-python = ">=3.11"
# ///
"""Sets up .venv from the lock files, then runs the product or its checks. It needs only Python, or uv.

python dev.py run ARGUMENTS...     boggle-assist, from this checkout
python dev.py test [PYTEST...]     ruff, mypy and the tests, as CI runs them
python dev.py test --quick         the same, without the slow tests and those that need a system package
python dev.py test --full          the same, with the full matrix in a real browser
python dev.py test --gnome         only the tests in a headless GNOME; --wine, only those under Wine
python dev.py tool NAME ...        python -m tools.NAME
python dev.py lock [--upgrade]     write locks/ again from pyproject.toml, and check them
"""

# With this line an older Python can read the file, and so reach the message about its version.
from __future__ import annotations

import hashlib
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
SCRIPTS = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = SCRIPTS / "python"
LOCKS = {
    "build": ["--group", "build"],
    "product": ["pyproject.toml"],
    "development": ["pyproject.toml", "--group", "dev"],
    "training": ["pyproject.toml", "--group", "training"],
}
# These are plain Python, and have no wheel. Any other package without one would need a compiler.
SOURCE_ONLY = "mouseinfo pyautogui pygetwindow pyrect pyscreeze python3-xlib pytweening".split()
GET_UV = "Install uv (https://docs.astral.sh/uv/), and put `uv run` before dev.py"


def call(*command: object, cwd: Path | None = ROOT) -> None:
    if code := subprocess.run([str(part) for part in command], cwd=cwd).returncode:
        sys.exit(code)


def install(lock: str) -> None:
    """Does nothing when the same lock and project are installed already."""
    requirements, stamp = ROOT / "locks" / f"{lock}.txt", VENV / f"{lock}.installed"
    builders = ROOT / "locks" / "build.txt"
    files = b"".join(path.read_bytes() for path in (requirements, builders, ROOT / "pyproject.toml"))
    wanted = hashlib.sha256(files + bytes(ROOT)).hexdigest()
    if stamp.exists() and stamp.read_text() == wanted:
        return
    print(f"Installing the {lock} packages into {VENV.name}; this happens once.", file=sys.stderr, flush=True)
    create_environment()
    pip = (PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--no-deps")
    call(*pip, "--requirement", builders)
    wheels = ("--only-binary", ":all:", "--no-binary", ",".join(SOURCE_ONLY))
    call(*pip, "--no-build-isolation", "--use-pep517", *wheels, "--requirement", requirements)
    call(*pip, "--no-build-isolation", "--editable", ROOT)
    call(PYTHON, "-m", "compileall", "-q", "assistant", "solver")
    stamp.write_text(wanted)


def create_environment() -> None:
    if uv := os.environ.get("UV"):  # uv has started us, and needs no python3-venv.
        call(
            uv,
            "venv",
            "--quiet",
            "--no-project",
            "--seed",
            "--allow-existing",
            "--python",
            sys.executable,
            VENV,
        )
    elif subprocess.run([sys.executable, "-m", "venv", VENV]).returncode:
        sys.exit("This Python cannot make environments. On Debian and Ubuntu: sudo apt install python3-venv")


def test(arguments: list[str]) -> None:
    from tools.programs import install_missing

    quick = "--quick" in arguments
    arguments = [argument for argument in arguments if argument != "--quick"]
    desktops = [name for name in ("gnome", "wine") if f"--{name}" in arguments]
    if not quick:
        install_missing(desktops)
    install("development")
    for check in (["ruff", "check"], ["ruff", "format", "--check"], ["mypy"]):
        call(PYTHON, "-m", *check)
    pytest, on_every_core = (PYTHON, "-m", "pytest"), ("--numprocesses=auto", "--dist=worksteal")
    if quick:
        call(*pytest, *on_every_core, "-m", "not (needs or slow)", *arguments)
    elif arguments not in ([], ["--full"]):
        call(*pytest, *(["-m", " or ".join(desktops)] if desktops else []), *arguments)
    else:
        call(*pytest, *on_every_core, "-m", "not e2e", *arguments)
        # These play in real time and mostly wait, so they share the cores only with one another.
        call(*pytest, "--numprocesses=2", "--dist=worksteal", "-m", "e2e", *arguments)


def lock(arguments: list[str]) -> None:
    install("development")
    flags = "--quiet --universal --python-version 3.11 --generate-hashes --no-header --no-annotate".split()
    for name, sources in LOCKS.items():
        call(
            SCRIPTS / "uv",
            "pip",
            "compile",
            *sources,
            *flags,
            *arguments,
            "-o",
            f"locks/{name}.txt",
        )
    call(PYTHON, "-m", "pytest", "--quiet", "--full", "tests/test_install.py")


def main() -> None:
    if sys.version_info < (3, 11):  # noqa: UP036 (this file is the first that an older Python meets)
        sys.exit(f"boggle-assist needs Python 3.11 or later. {GET_UV}")
    if sys.maxsize < 2**32:
        sys.exit("boggle-assist needs a 64-bit Python")
    action, *arguments = sys.argv[1:] or [""]
    if action == "run":
        install("product")
        if os.name != "nt":  # so that signals reach the program itself
            os.execv(SCRIPTS / "boggle-assist", ["boggle-assist", *arguments])
        call(SCRIPTS / "boggle-assist", *arguments, cwd=None)
    elif action == "tool" and arguments:
        install("training" if arguments[0] == "reader.train" else "development")
        call(PYTHON, "-m", f"tools.{arguments[0]}", *arguments[1:])
    elif action in ("test", "lock"):
        (test if action == "test" else lock)(arguments)
    else:
        sys.exit(__doc__)


if __name__ == "__main__":
    try:
        main()
    except KeyboardInterrupt:
        sys.exit(130)
