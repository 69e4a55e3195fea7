"""Sets up .venv from the lock files, then runs the product or its checks. It needs only Python.

python dev.py run ARGUMENTS...     boggle-assist, from this checkout
python dev.py test [PYTEST...]     ruff, mypy and every test
python dev.py test --quick         the same, without the slow tests and those that need a system package
python dev.py tool NAME ...        python -m tools.NAME
python dev.py lock [--upgrade]     write locks/ again from pyproject.toml
"""

import hashlib
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
SCRIPTS = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = SCRIPTS / "python"
LOCKS = {"product": [], "development": ["--group", "dev"]}


def call(*command: object, cwd: Path | None = ROOT) -> None:
    if code := subprocess.run([str(part) for part in command], cwd=cwd).returncode:
        sys.exit(code)


def install(lock: str) -> None:
    """Does nothing when the same lock and project are installed already."""
    requirements, stamp = ROOT / "locks" / f"{lock}.txt", VENV / f"{lock}.installed"
    wanted = hashlib.sha256(
        requirements.read_bytes() + (ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)
    ).hexdigest()
    if stamp.exists() and stamp.read_text() == wanted:
        return
    print(f"Installing the {lock} packages into {VENV.name}; this happens once.", file=sys.stderr, flush=True)
    if subprocess.run([sys.executable, "-m", "venv", VENV]).returncode:
        sys.exit("This Python cannot make environments. On Debian and Ubuntu: sudo apt install python3-venv")
    pip = (PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--no-deps")
    call(*pip, "--use-pep517", "--requirement", requirements)
    call(*pip, "--editable", ROOT)
    call(PYTHON, "-m", "compileall", "-q", "assistant", "solver")
    stamp.write_text(wanted)


def test(arguments: list[str]) -> None:
    from tools.programs import install_missing

    quick = "--quick" in arguments
    arguments = [argument for argument in arguments if argument != "--quick"]
    if not quick:
        install_missing()
    install("development")
    for check in (["ruff", "check"], ["ruff", "format", "--check"], ["mypy"]):
        call(PYTHON, "-m", *check)
    pytest, on_every_core = (PYTHON, "-m", "pytest"), ("--numprocesses=auto", "--dist=worksteal")
    if quick:
        call(*pytest, *on_every_core, "-m", "not (needs or slow)", *arguments)
    elif arguments:
        call(*pytest, *arguments)
    else:
        call(*pytest, *on_every_core, "-m", "not e2e")
        # These play in real time, so nothing else may keep the cores busy.
        call(*pytest, "-m", "e2e")


def lock(arguments: list[str]) -> None:
    install("development")
    flags = "--quiet --universal --python-version 3.11 --generate-hashes --no-header --no-annotate".split()
    for name, groups in LOCKS.items():
        call(
            SCRIPTS / "uv",
            "pip",
            "compile",
            "pyproject.toml",
            *groups,
            *flags,
            *arguments,
            "-o",
            f"locks/{name}.txt",
        )


def main() -> None:
    if sys.version_info < (3, 11):  # noqa: UP036 (this file is the first that an older Python meets)
        sys.exit("boggle-assist needs Python 3.11 or later")
    action, *arguments = sys.argv[1:] or [""]
    if action == "run":
        install("product")
        if os.name != "nt":  # so that signals reach the program itself
            os.execv(SCRIPTS / "boggle-assist", ["boggle-assist", *arguments])
        call(SCRIPTS / "boggle-assist", *arguments, cwd=None)
    elif action == "tool" and arguments:
        install("development")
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
