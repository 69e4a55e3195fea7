import io
import sys
import time
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import click

from assistant.cli import options
from assistant.cli.job import SCREEN, Job, play_exit_code
from assistant.desktop import connect
from assistant.errors import AssistError, BadInput, Exit, NoBoard
from assistant.frame import Frame
from assistant.scan import Scanner, chosen_region
from assistant.show import console
from assistant.solution import Solution
from assistant.vision.imagefile import decode_image, load_image
from assistant.vision.read import read_frame
from assistant.vision.reading import Reading
from solver import SolverError, Tile, parse_board
from solver.board import Position

CLIPBOARD = "clipboard"


@click.command("capture")
@click.argument("images", nargs=-1, metavar="[IMAGE]...", type=click.Path(readable=False))
@click.option("--play", is_flag=True, help="Also enter the words (the live screen only).")
@click.option("--dry-run", is_flag=True, help="Show what would be entered; send no key and no click.")
@options.entering
@options.screen
@click.option("--delay", metavar="S", help="Wait this long before capturing.")
@click.option("--clipboard", is_flag=True, help="Take the board from the clipboard: an image or text.")
@click.option("--fix", metavar="ROW,COL=TILE", multiple=True, help="Correct a tile, counting from 1.")
@click.option("--annotate", metavar="OUT.png", type=click.Path(), help="Draw what was read onto a picture.")
@click.option(
    "--paths", metavar="N", type=click.IntRange(0, 20), default=0, help="Draw the N best words there too."
)
@options.rules
@options.listing
@options.output
def command(
    images: tuple[str, ...],
    play: bool,
    dry_run: bool,
    clipboard: bool,
    fix: tuple[str, ...],
    annotate: str | None,
    paths: int,
    **given: Any,
) -> Exit:
    """Read the board on the screen, or in each image, and list its words.

    Nothing is sent to a game without --play. Esc, or the pointer in a screen corner, stops it.

    \b
    Examples:
      boggle-assist capture
      boggle-assist capture --play --limit 30
      boggle-assist capture --play --game wordhunt --order rate
      boggle-assist capture --dry-run shot.png --fix 2,3=Qu
    """
    play = play and not dry_run
    if play and (images or clipboard):
        raise BadInput("--play works on the live screen only; --dry-run shows what would be entered")
    if clipboard and images:
        raise BadInput("give images or --clipboard, not both")
    if paths and annotate is None:
        raise BadInput("--paths needs --annotate OUT.png")
    pictures: list[Path | None] = [None] * max(1, len(images))
    if annotate is not None:
        from assistant.show.annotate import targets

        pictures = [*targets(annotate, images)]
    capture = _Capture(Job.from_options(given), dict(map(_correction, fix)), dry_run, paths)
    codes: list[Exit] = []
    for source, picture in zip(images or [CLIPBOARD if clipboard else SCREEN], pictures, strict=True):
        if len(images) > 1 and not capture.job.as_json:
            console.aside(*[""] * bool(codes), f"== {console.plain(source)}", report=dry_run)
        try:
            if images:
                codes.append(capture.image(source, _load(source), picture))
            else:
                codes.append(capture.clipboard(picture) if clipboard else capture.screen(play, picture))
        except (AssistError, SolverError) as error:
            codes.append(capture.job.fail(source, error))
    return next((code for code in codes if code), Exit.DONE)


def _correction(text: str) -> tuple[Position, Tile]:
    place, equals, tile = text.partition("=")
    if not equals:
        raise BadInput(f"--fix {text}: write ROW,COL=TILE, as in --fix 2,3=Q")
    try:
        return options.position(place, "--fix"), Tile.parse(tile.strip())
    except SolverError as error:
        raise BadInput(f"--fix {text}: {error}") from error


def _load(source: str) -> Frame:
    return (
        decode_image(io.BytesIO(sys.stdin.buffer.read()), "standard input")
        if source == "-"
        else load_image(source)
    )


@dataclass(frozen=True)
class _Capture:
    job: Job
    fixes: dict[Position, Tile]
    dry_run: bool
    paths: int

    def image(self, source: str, frame: Frame, picture: Path | None) -> Exit:
        # A region in the settings is a place on the screen, which means nothing in an image.
        if self.job.settings.is_flag("region") and (region := chosen_region(self.job.settings)):
            if not region.clip(frame.bounds).area:
                raise BadInput(f"the region {region} is outside {source}, which is {frame.bounds}")
            frame = frame.crop(region)
        if not (reading := read_frame(frame, self.job.settings.ocr)):
            self._annotate(frame, None, None, picture)
            raise NoBoard(f"no board found in {source}. Try --region, or type the board into `solve`")
        reading = reading.fixed(self.fixes)
        solution = self.job.solve(reading.board)
        self._annotate(frame, reading, solution, picture)
        return self.job.show(source, solution, reading, self.dry_run)

    def clipboard(self, picture: Path | None) -> Exit:
        from assistant.desktop.clipboard import read_clipboard

        content = read_clipboard()
        if isinstance(content, Path):
            return self.image(CLIPBOARD, load_image(str(content)), picture)
        if isinstance(content, bytes):
            return self.image(CLIPBOARD, decode_image(io.BytesIO(content), "the clipboard"), picture)
        if picture or self.fixes:
            raise BadInput("the clipboard holds text, and --annotate and --fix need an image")
        try:
            board = parse_board(content)
        except SolverError as error:
            raise BadInput(f"the clipboard's text is not a board: {error}") from error
        return self.job.show(CLIPBOARD, self.job.solve(board), None, self.dry_run)

    def screen(self, play: bool, picture: Path | None) -> Exit:
        desktop = connect()
        scanner = Scanner(desktop, self.job.settings, console.remark)
        if play:
            from assistant.play.round import prepare

            prepare(desktop, self.job.rules.game)
        time.sleep(self.job.settings.delay)
        try:
            sighting = scanner.wait_for_board(to_play=play)
        except NoBoard:
            if picture:
                self._annotate(desktop.screen.grab(scanner.area()), None, None, picture)
            raise
        reading = sighting.reading.fixed(self.fixes)
        solution = self.job.solve(reading.board)
        self._annotate(sighting.frame, reading, solution, picture)
        if play:
            return play_exit_code(
                self.job.play(desktop, replace(sighting, reading=reading), solution), reading
            )
        return self.job.show(SCREEN, solution, reading, self.dry_run)

    def _annotate(
        self, frame: Frame, reading: Reading | None, solution: Solution | None, picture: Path | None
    ) -> None:
        if picture:
            from assistant.show.annotate import annotate

            annotate(
                frame, reading, self.job.view.wanted(solution)[: self.paths] if solution else [], picture
            )
