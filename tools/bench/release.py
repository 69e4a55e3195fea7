"""Runs the reader of an earlier commit in a process of its own, as a peer for a benchmark."""

import io
import subprocess
import sys
import tarfile
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
# For each file name that it is sent, it answers with the milliseconds from that frame to its words.
_WORKER = """
import functools, inspect, sys, time
from assistant.pipeline.session import open_session
from assistant.pipeline.solve import solve_board
from assistant.settings.load import load_settings
from assistant.vision.imagefile import load_image
from assistant.vision.pipeline import read_frame

session, load = open_session(load_settings()), functools.cache(load_image)
names_the_game = "reading" in inspect.signature(solve_board).parameters
for line in sys.stdin:
    frame, started = load(line.strip()), time.perf_counter()
    reading = read_frame(frame)
    solve_board(session, reading.board, **{"reading": reading} if names_the_game else {})
    print((time.perf_counter() - started) * 1000, flush=True)
"""


@contextmanager
def reader_of(commit: str | None, env: dict[str, str]) -> Iterator[Callable[[Path], float]]:
    """With no commit, it is the code as it stands."""
    with tempfile.TemporaryDirectory() as folder:
        if commit:
            archive = subprocess.check_output(
                ["git", "archive", commit, "assistant", "solver", "config.yaml"], cwd=ROOT
            )
            with tarfile.open(fileobj=io.BytesIO(archive)) as files:
                files.extractall(folder, filter="data")
        with subprocess.Popen(
            [sys.executable, "-c", _WORKER],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
            cwd=folder if commit else ROOT,
            env=env,
        ) as worker:

            def milliseconds(file: Path) -> float:
                assert worker.stdout
                print(file, file=worker.stdin, flush=True)
                return float(worker.stdout.readline())

            yield milliseconds
