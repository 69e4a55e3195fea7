import ast
import doctest
import json
import shutil
import subprocess
import sys

import pytest

from tests.support import PLAIN, PLAIN_FILE, ROOT

# Each part may import those before it, and no other.
LAYERS = [
    "solver",
    "assistant.errors",
    "assistant.geometry",
    "assistant.frame",
    "assistant.settings",
    "assistant.desktop",
    "assistant.vision",
    "assistant.solution",
    "assistant.hints",
    "assistant.scan",
    "assistant.lookout",
    "assistant.changes",
    "assistant.play",
    "assistant.show",
    "assistant.practice",
    "assistant.cli",
    "assistant.__main__",
    "tools",
]
SYSTEM_LIBRARIES = {"mss", "pyautogui", "pynput", "Xlib", "Quartz", "AppKit", "ctypes", "jeepney"}


def imports():
    for path in [*ROOT.glob("solver/**/*.py"), *ROOT.glob("assistant/**/*.py")]:
        importer = ".".join(path.relative_to(ROOT).with_suffix("").parts)
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Import | ast.ImportFrom):
                base = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
                yield from ((importer, base + alias.name) for alias in node.names)


def layer(module):
    return next(index for index, name in enumerate(LAYERS) if f"{module}.".startswith(f"{name}."))


def test_imports_flow_one_way():
    ours = [pair for pair in imports() if pair[1].startswith(("solver", "assistant", "tools"))]
    assert len(ours) > 300
    assert [pair for pair in ours if layer(pair[0]) < layer(pair[1])] == []
    assert [pair for pair in ours if pair[0].startswith("assistant.vision") and "desktop" in pair[1]] == []


def test_only_the_desktop_package_touches_the_system():
    users = {importer.split(".")[1] for importer, name in imports() if name.split(".")[0] in SYSTEM_LIBRARIES}
    assert users == {"desktop"}


def test_the_librarys_manual_is_true():
    results = doctest.testfile(str(ROOT / "docs" / "library.md"), module_relative=False, encoding="utf-8")
    assert results.attempted > 5 and not results.failed


@pytest.mark.needs("git")
@pytest.mark.timeout(900)
@pytest.mark.parametrize("source", ["wheel", "git"])
def test_installed_outside_the_checkout_it_solves_a_fixture(tmp_path, source):
    def run(*command):
        done = subprocess.run(list(map(str, command)), cwd=tmp_path, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return done.stdout

    uv, copy = (sys.executable, "-m", "uv"), tmp_path / "copy"
    shutil.copytree(ROOT, copy, ignore=shutil.ignore_patterns(".*", "__pycache__", "fixtures"))
    if source == "wheel":
        run(*uv, "build", "--wheel", "--python", sys.executable, "--out-dir", "dist", copy)
        [wanted] = (tmp_path / "dist").glob("*.whl")
    else:
        git = (
            "git",
            "-C",
            copy,
            "-c",
            "user.name=test",
            "-c",
            "user.email=test@localhost",
            "-c",
            "commit.gpgsign=false",
        )
        for step in (["init"], ["add", "."], ["commit", "-m", "All"]):
            run(*git, *step)
        wanted = f"git+{copy.as_uri()}"
    run(*uv, "venv", "--python", sys.executable, "env")
    run(*uv, "pip", "install", "--python", "env", wanted)
    shutil.rmtree(copy)
    [command] = (tmp_path / "env").glob("*/boggle-assist*")
    assert json.loads(run(command, "capture", "--dry-run", "--json", PLAIN_FILE))["rows"] == PLAIN["rows"]
    assert list((tmp_path / "env").glob("**/assistant/practice/page/index.html"))
