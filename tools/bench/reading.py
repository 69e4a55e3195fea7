"""The reader beside the last release, Tesseract and a bare import of OpenCV: python -m tools.bench.reading"""

import io
import statistics
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path

import cv2
import numpy as np

from assistant.cli.exit_codes import ExitCode
from assistant.frame import Frame
from assistant.vision.imagefile import decode_image, load_image
from assistant.vision.pipeline import read_frame
from assistant.vision.recognise.tesseract import Tesseract
from solver import solve
from tools.bench.release import reader_of
from tools.bench.timing import cold_ms, median_ms, process
from tools.pages.render import NO_BOARD_EVERY, render
from tools.sandbox.processes import ASSIST, ProcessSandbox
from tools.sandbox.virtual_desktop import VirtualDesktop

FIXTURES = Path(__file__).resolve().parents[2] / "fixtures"
RELEASE = "2ee5ffe"


def to_words(frame: Frame) -> None:
    reading = read_frame(frame)
    assert reading
    solve(reading.board)


def doubled(frame: Frame) -> Frame:
    return Frame(cv2.resize(frame.pixels, None, fx=2, fy=2))


def report_no_board(peer: Callable[[], object]) -> None:
    """A frame with no board is searched at every scale, so it is the slowest kind."""
    seeds = range(NO_BOARD_EVERY, 41 * NO_BOARD_EVERY, NO_BOARD_EVERY)
    pages = [decode_image(io.BytesIO(image), "a page") for image, _ in render(seeds, for_training=False)]
    frames = [page for page in pages if page.pixels.shape[:2] == (1080, 1920)]
    frames.append(Frame(np.random.default_rng(0).integers(0, 256, (1080, 1920, 3), np.uint8)))
    theirs, *times = median_ms(peer, *(partial(read_frame, frame) for frame in frames), repeats=3)
    for name, ms in ((f"median of {len(frames)}", statistics.median(times)), ("slowest", max(times))):
        print(f"1920x1080 with no board, {name}: {ms:.0f} ms, {ms / theirs:.2f} of Tesseract")
    worst = frames[times.index(max(times))].pixels
    walls = [Frame(np.tile(worst, (down, across, 1))) for down, across in ((1, 1), (2, 2), (2, 6))]
    small, *large = median_ms(*(partial(read_frame, wall) for wall in walls), repeats=3)
    print(
        f"the slowest, tiled to 4 and 12 times the pixels: {large[0] / small:.1f}x, {large[1] / small:.1f}x"
    )
    with VirtualDesktop() as desktop:
        peaks = []
        for wall in walls:
            cv2.imwrite(str(path := desktop.home / "wall.png"), wall.pixels)
            peaks.append(f"{process([*ASSIST, 'capture', path], desktop.env, ExitCode.NO_BOARD)[1]:.0f}")
        print(f"peak memory for those three: {', '.join(peaks)} MB")


def report_beside_the_release(frames: list[Frame]) -> None:
    """The two take turns, so that a busy moment slows both."""
    with (
        ProcessSandbox() as sandbox,
        reader_of(None, sandbox.env) as ours,
        reader_of(RELEASE, sandbox.env) as theirs,
    ):
        ratios = []
        for number, frame in enumerate(frames):
            cv2.imwrite(str(file := sandbox.home / f"{number}.png"), frame.pixels)
            now, then = map(
                statistics.median, zip(*((ours(file), theirs(file)) for _ in range(15)), strict=True)
            )
            ratios.append(now / then)
            print(f"page {number}: {now:.0f} ms, and {then:.0f} ms at {RELEASE}")
    print(f"frame to words, with the game named: {statistics.median(ratios):.2f} of the time at {RELEASE}")


def main() -> None:
    with VirtualDesktop(1920, 1080) as desktop:
        desktop.practice(board="KLEN INRE WVET AMWO")
        game = Frame(desktop.screenshot())
    pages = [load_image(str(file)) for file in sorted(FIXTURES.glob("*.png"))]
    frames = [game, *(page for page in pages if page.bounds == game.bounds and read_frame(page))]
    report_beside_the_release(frames)
    reading = read_frame(game)
    assert reading
    grey = cv2.cvtColor(game.pixels, cv2.COLOR_BGR2GRAY)
    tiles = [grey[reading.geometry.lattice.cell(position).grown(-18).slices] for position in reading.guesses]

    works = [partial(to_words, frame) for frame in (*frames, *map(doubled, frames))]
    peer = partial(Tesseract("tesseract").read_lines, tiles)
    theirs, *times = median_ms(peer, *works, repeats=11)
    full_hd, large = times[: len(frames)], times[len(frames) :]
    print(f"one Tesseract call on {len(tiles)} cut tiles: {theirs:.0f} ms")
    for name, ms in (
        ("the practice game", full_hd[0]),
        (f"median of {len(frames)} pages", statistics.median(full_hd)),
        ("slowest", max(full_hd)),
    ):
        print(f"1920x1080 frame to words, {name}: {ms:.0f} ms, {ms / theirs:.2f} of Tesseract")
    print(
        f"4K: {large[0]:.0f} ms for the game; at most {max(b / a for a, b in zip(full_hd, large, strict=True)):.1f}x 1080p"
    )

    with VirtualDesktop() as desktop:
        for name, frame in (("1080p", game), ("4k", doubled(game))):
            cv2.imwrite(str(desktop.home / f"{name}.png"), frame.pixels)
        capture = [*ASSIST, "capture", "--ocr", "builtin"]
        ours, bare = cold_ms(
            [*capture, desktop.home / "1080p.png"],
            [sys.executable, "-c", "import cv2"],
            env=desktop.env,
            repeats=11,
        )
        print(f"cold capture IMAGE: {ours:.0f} ms, import cv2 {bare:.0f} ms: {ours / bare:.1f}x")
        print(
            f"peak memory for a 4K image: {process([*capture, desktop.home / '4k.png'], desktop.env)[1]:.0f} MB"
        )
    report_no_board(peer)


if __name__ == "__main__":
    main()
