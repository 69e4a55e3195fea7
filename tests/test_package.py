import doctest
import json
import shutil
import subprocess
import sys

import pytest

from tests.support import PLAIN, PLAIN_FILE, ROOT


def test_the_librarys_manual_is_true():
    results = doctest.testfile(str(ROOT / "docs" / "library.md"), module_relative=False, encoding="utf-8")
    assert results.attempted > 5 and not results.failed


@pytest.mark.slow
@pytest.mark.needs("git")
@pytest.mark.timeout(900)
@pytest.mark.parametrize("source", ["wheel", pytest.param("git", marks=pytest.mark.full)])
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
