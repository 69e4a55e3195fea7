import io
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import click

from assistant.cli import exit_codes, options
from assistant.cli.exit_codes import ExitCode
from assistant.cli.output import annotate as annotation
from assistant.cli.output import console, messages
from assistant.cli.reporter import SCREEN, Reporter
from assistant.errors import AssistError, BadInputError
from assistant.frame import Frame
from assistant.memory.recognition import Recognition
from assistant.pipeline.connect import open_desktop
from assistant.pipeline.plan import make_plan
from assistant.pipeline.result import Result
from assistant.pipeline.scan import (
    NoBoardInFrameError,
    Purpose,
    choose_reader,
    identify,
    read_clipboard,
    scan_image,
    scan_screen,
)
from assistant.pipeline.session import Session
from assistant.pipeline.solve import Solution, solve_board
from assistant.tracking.scanner import ScanResult
from assistant.vision.imagefile import decode_image, load_image
from solver import SolverError, Tile
from solver.board import Position

CLIPBOARD = "clipboard"


@click.command("capture", cls=options.GroupedCommand)
@click.argument("images", nargs=-1, metavar="[IMAGE]...", type=click.Path(readable=False))
@click.option("--play", is_flag=True, help="Enter the words into the game for you.")
@click.option("--dry-run", is_flag=True, help="Show what would be entered; send no key and no click.")
@options.entering
@options.screen
@click.option("--delay", metavar="S", help="Wait this long before capturing.")
@click.option("--clipboard", is_flag=True, help="Take the board from the clipboard: an image or text.")
@options.fix
@click.option("--annotate", metavar="OUT.png", type=click.Path(), help="Draw what was read onto a picture.")
@click.option(
    "--paths", type=options.Between(0, 20), default=0, help="Draw the N best words in that picture too."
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
) -> ExitCode:
    """Read the board on the screen, or in each image, and list its words.

    Nothing is sent to a game without --play. Esc, or the pointer in a screen corner, stops it.

    \b
    Examples:
      boggle-assist capture
      boggle-assist capture --play --limit 30
      boggle-assist capture --play --game wordhunt --order rate
      boggle-assist capture --dry-run shot.png --fix 2,3=Qu
    """
    purpose = Purpose.DRY_RUN if dry_run else Purpose.PLAY if play else Purpose.LIST
    if purpose is Purpose.PLAY and (images or clipboard):
        raise BadInputError("--play works on the live screen only; --dry-run shows what would be entered")
    if (given["teach"] or given["trace"] is not None) and purpose is not Purpose.PLAY:
        raise BadInputError("--teach and --trace need --play")
    if clipboard and images:
        raise BadInputError("give images or --clipboard, not both")
    if paths and annotate is None:
        raise BadInputError("--paths needs --annotate OUT.png")
    sources = images or (CLIPBOARD if clipboard else SCREEN,)
    pictures = [None] * len(sources) if annotate is None else annotation.targets(annotate, images)
    settings = options.settings_from(given)
    choose_reader(settings)  # If Tesseract is missing, that is said once and not for each image.
    session = options.session_from(given, settings)
    reporter, corrections = Reporter(session, given), options.corrections(fix, session.rules.language)

    codes: list[ExitCode] = []
    for source, picture in zip(sources, pictures, strict=True):
        if len(images) > 1 and not reporter.as_json:
            console.info(*[""] * bool(codes), f"== {console.escape(source)}", report=dry_run)
        capture = _Capture(session, reporter, purpose, corrections, picture, paths)
        try:
            result = capture.run(source if images else None, clipboard)
        except (AssistError, SolverError) as error:
            reporter.fail(source, error)
            if purpose is Purpose.PLAY:
                reporter.notify(messages.describe(error))
            codes.append(exit_codes.for_error(error))
        else:
            reporter.show(source, result)
            if result.outcome and (result.outcome.error or not result.outcome.entered):
                reporter.notify(f"Play ended: {messages.why_it_ended(result.outcome)}")
            codes.append(exit_codes.for_result(result))
    return next((code for code in codes if code), ExitCode.DONE)


@dataclass(frozen=True)
class _Capture:
    """Takes one board through the pipeline's steps, and annotates its picture on the way."""

    session: Session
    reporter: Reporter
    purpose: Purpose
    corrections: dict[Position, Tile]
    picture: Path | None
    paths: int

    def run(self, image: str | None, clipboard: bool) -> Result:
        try:
            if image is not None:
                return self._from_image(_load(image), image)
            return self._from_clipboard() if clipboard else self._from_screen()
        except NoBoardInFrameError as error:
            if self.picture and error.frame:
                annotation.annotate(error.frame, None, [], self.picture)
            raise

    def _from_image(self, frame: Frame, name: str) -> Result:
        scan = scan_image(self.session, frame, name).corrected(self.corrections)
        return self._unplayed(self._solve(self.session, scan), scan)

    def _from_clipboard(self) -> Result:
        content = read_clipboard(self.session.rules.language)
        if isinstance(content, Frame):
            return self._from_image(content, CLIPBOARD)
        if self.picture or self.corrections:
            raise BadInputError("the clipboard holds text, and --annotate and --fix need an image")
        solution = solve_board(self.session, content.board, self.reporter.on_event, content.warnings)
        return self._unplayed(solution, None)

    def _from_screen(self) -> Result:
        from assistant.pipeline.play import play_round, prepare_to_play  # An image does without its 60 ms.

        cancel, on_event = self.reporter.cancel, self.reporter.on_event
        with open_desktop(cancel, on_event) as desktop:
            if self.purpose is Purpose.PLAY:
                prepare_to_play(self.session, desktop)
            scan = scan_screen(self.session, desktop, self.purpose, cancel, on_event)
            session, scan, recognition = identify(self.session, desktop, scan)
            scan = scan.corrected(self.corrections)
            solution = self._solve(session, scan)
            if self.purpose is Purpose.PLAY:
                return play_round(desktop, scan, solution, recognition, cancel, on_event)
            return self._unplayed(solution, scan, recognition)

    def _solve(self, session: Session, scan: ScanResult) -> Solution:
        solution = solve_board(session, scan.reading.board, self.reporter.on_event, reading=scan.reading)
        if self.picture:
            annotation.annotate(scan.frame, scan.reading, solution.listed[: self.paths], self.picture)
        return solution

    def _unplayed(
        self, solution: Solution, scan: ScanResult | None, recognition: Recognition | None = None
    ) -> Result:
        plan = make_plan(solution, scan, recognition) if self.purpose is Purpose.DRY_RUN else None
        return Result(solution, scan.reading if scan else None, plan)


def _load(image: str) -> Frame:
    if image == "-":
        return decode_image(io.BytesIO(sys.stdin.buffer.read()), "standard input")
    return load_image(image)
