"""Gets a board from the screen, an image or the clipboard."""

import io
import logging
import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import Enum, auto
from pathlib import Path

from assistant.desktop.capabilities import Capability
from assistant.desktop.choice import choose_backend
from assistant.desktop.interface import Desktop
from assistant.errors import (
    AssistError,
    BadInputError,
    CancelledError,
    NoBoardError,
    NotInstalledError,
    Remedy,
    UnsupportedError,
)
from assistant.frame import Frame
from assistant.geometry import enclosing
from assistant.memory.history import PlayHistory
from assistant.memory.recognition import Recognition, recognise
from assistant.pipeline.events import Event, OnEvent, ignore
from assistant.pipeline.session import Session, blocking, reopened
from assistant.play.interruptions import CancelToken
from assistant.settings.regions import region_in_force
from assistant.settings.schema import DEFAULT, Settings
from assistant.tracking.scanner import Scanner, ScanResult
from assistant.vision.imagefile import decode_image, load_image
from assistant.vision.pipeline import TileReader, builtin_reader, read_frame
from assistant.vision.reading import Reading
from assistant.vision.recognise.tesseract import Tesseract
from solver import SolverError
from solver.game import presets
from solver.notation.parse import ParsedBoard, read_board
from solver.words.language import Language

log = logging.getLogger(__name__)

# A wait looks again after this many seconds, which a person who switches windows does not notice.
_RETRY_SECONDS = 0.15
# A person has picked a window in the switcher within this many seconds.
_SETTLE_SECONDS = 1.0
# A game that shuffles its tiles changes them at least this often, in seconds.
_SHUFFLE_STEP = 0.12
# Play waits this long for that to end.
_SHUFFLE_SECONDS = 3.0


class Purpose(Enum):
    """What a board is wanted for, which decides where on the screen to look."""

    LIST = auto()  # the largest board anywhere
    DRY_RUN = auto()  # the board in the focused window, or else the largest anywhere
    PLAY = auto()  # the board in the focused window


@dataclass(frozen=True)
class CountingDown(Event):
    """No usable board is in view yet, so the player should switch to the game."""

    seconds_left: int
    to_play: bool  # Then a board in view is not enough: its window must have the focus.


class NoBoardInFrameError(NoBoardError):
    """It has the frame that was searched, so that the user can be shown it."""

    def __init__(self, message: str, remedy: Remedy, frame: Frame | None) -> None:
        super().__init__(message, remedy)
        self.frame = frame


def choose_reader(settings: Settings) -> TileReader:
    """Raises if the settings ask for Tesseract and it is not installed."""
    backend = choose_backend()
    if settings.ocr != "builtin" and (program := backend.find_program("tesseract")):
        tesseract = Tesseract(program)
        return tesseract.read_all if settings.ocr == "tesseract" else tesseract.second_opinion
    if settings.ocr == "tesseract":
        advice = f"Install it ({backend.how_to_install('tesseract')})"
        raise NotInstalledError("Tesseract is not installed", Remedy.USE_BUILTIN_READER, advice)
    return builtin_reader


def scan_image(session: Session, frame: Frame, name: str) -> ScanResult:
    """`name` is what errors call the image."""
    # A region in a settings file is a place on the screen, which means nothing in an image.
    if region := region_in_force(session.settings) if session.settings.is_overridden("region") else None:
        if not region.clip(frame.bounds).area:
            raise BadInputError(f"the region {region} is outside {name}, which is {frame.bounds}")
        frame = frame.crop(region)
    reading = read_picture(session, frame, name)
    # With a region, the user has said where the board ends.
    return ScanResult(frame, replace(reading, may_be_cut_off=False) if region else reading)


def read_picture(session: Session, frame: Frame, name: str) -> Reading:
    """The whole of it, whatever region is in force."""
    if not (reading := read_frame(frame, choose_reader(session.settings), session.rules.language)):
        raise NoBoardInFrameError(f"no board found in {name}", Remedy.CROP_OR_TYPE_THE_BOARD, frame)
    return reading


def read_clipboard(language: Language) -> Frame | ParsedBoard:
    """The clipboard's image, the image file that was copied, or its text as a board."""
    content = choose_backend().read_clipboard()
    if isinstance(content, Path):
        return load_image(str(content))
    if isinstance(content, bytes):
        return decode_image(io.BytesIO(content), "the clipboard")
    if not content.strip():
        raise BadInputError("the clipboard holds no image and no text")
    try:
        return read_board(content, language)
    except SolverError as error:
        raise BadInputError(f"the clipboard's text is not a board: {error}") from error


def open_scanner(session: Session, desktop: Desktop) -> Scanner:
    return Scanner(desktop, session.settings, choose_reader(session.settings))


def scan_screen(
    session: Session, desktop: Desktop, purpose: Purpose, cancel: CancelToken, on_event: OnEvent = ignore
) -> ScanResult:
    """Wait for the settings' delay, then find the board. Cancelling raises `CancelledError`."""
    _sleep(desktop, session.settings.delay, cancel)
    scanner = open_scanner(session, desktop)
    # Where nothing tells, a terminal may well be covering the game.
    expect_switch = purpose is Purpose.PLAY or not desktop.backend.can(Capability.FOCUS)
    return wait_for_board(scanner, purpose, cancel, on_event, expect_switch)


def identify(
    session: Session, desktop: Desktop, scan: ScanResult
) -> tuple[Session, ScanResult, Recognition | None]:
    """Recognise the game on the screen. If it has its own region or letters, it is scanned again."""
    recognition = recognise(desktop, scan)
    start_afresh_with_the_score(desktop, scan, recognition)
    own = session_for(session, recognition)
    if own.settings.region != session.settings.region:
        scan = open_scanner(own, desktop).scan() or scan
    elif not own.rules.language.is_read_like(session.rules.language):
        scan = open_scanner(own, desktop).scan(focused_only=scan.in_focus) or scan
    return own, scan, recognition


def start_afresh_with_the_score(desktop: Desktop, scan: ScanResult, recognition: Recognition | None) -> None:
    """A score that has gone back to nought, or far down, is that of a new round on the same board."""
    calibration = recognition and recognition.profile.calibration
    place = calibration and calibration.score
    if not (place and (last := (history := PlayHistory(scan.reading.board)).score())):
        return
    from assistant.play.counter import number_at  # Reading an image does without it.

    place = place.moved(*scan.reading.screen_bounds[:2])
    now = number_at(desktop.screen, place, enclosing(desktop.screen.monitors()))
    if now is not None and 2 * now < last:
        log.debug("the score has fallen from %d to %d, so this is a new round", last, now)
        history.save(frozenset(), 0)


def session_for(session: Session, recognition: Recognition | None) -> Session:
    """With what the game's profile says."""
    if not recognition:
        return session
    return blocking(_with_its_choices(session, recognition), recognition.profile.blocked)


def _with_its_choices(session: Session, recognition: Recognition) -> Session:
    """The profile's game and language count only where neither a flag nor a settings file names one."""
    profile, given, changes = recognition.profile, session.given, {}
    if profile.game in (*presets(), *given.games) and given.sources["game"] == DEFAULT:
        changes["game"] = profile.game
    if profile.language and given.sources["language"] == DEFAULT and not given.words:
        changes["language"] = profile.language
        changes |= {"dictionary": profile.dictionary} if profile.dictionary and not given.dictionary else {}
    if not (changes := {key: value for key, value in changes.items() if value != getattr(given, key)}):
        return session
    try:
        log.debug("the profile gives these settings: %s", ", ".join(changes))
        return reopened(session, changes, f"profile {recognition.number}")
    except (AssistError, SolverError) as error:
        raise BadInputError(f"profile {recognition.number}: {error}", Remedy.FORGET_THE_PROFILE) from error


def wait_for_board(
    scanner: Scanner,
    purpose: Purpose,
    cancel: CancelToken,
    on_event: OnEvent,
    expect_switch: bool = False,
    give_up: Callable[[], bool] = lambda: False,
) -> ScanResult:
    """Scan, and go on scanning for the countdown if the player is likely to switch to the game.

    That is likely if a terminal has the focus, or if the caller says so. After the countdown any board is
    returned, even one that cannot be played, so that its words can be listed.
    """
    clock = scanner.desktop.clock
    deadline, announced = clock.now() + scanner.settings.countdown, None
    shuffled_by = clock.now() + _SHUFFLE_SECONDS
    knows_focus, last = scanner.desktop.backend.can(Capability.FOCUS), None
    while True:
        scan = None if purpose is Purpose.LIST else scanner.scan(focused_only=True)
        while purpose is Purpose.PLAY and _is_being_shuffled(scanner, scan, shuffled_by, cancel):
            scan = scanner.scan(focused_only=True)
        if not scan and purpose is not Purpose.PLAY:
            scan = scanner.scan()
        # With no focus to go by, a board that is still on its way may be a preview in the window switcher.
        place = scan.reading.screen_bounds if scan else None
        is_settled, last = knows_focus or not announced or place == last, place
        if scan and is_settled and not scan.partly_hidden and (scan.in_focus or purpose is not Purpose.PLAY):
            return scan
        left = math.ceil(deadline - clock.now())
        if left <= 0 or give_up() or not (expect_switch or announced or scanner.terminal_in_focus()):
            break
        try:
            scanner.desktop.require_polling()
        except UnsupportedError:
            break
        if left != announced:
            on_event(CountingDown(left, purpose is Purpose.PLAY and knows_focus))
            announced = left
        _sleep(scanner.desktop, _RETRY_SECONDS if knows_focus or not scan else _SETTLE_SECONDS, cancel)
    log.debug("no longer waiting for a whole board in focus")
    if scan := scan or (scanner.scan() if purpose is Purpose.PLAY else None):
        return scan
    raise NoBoardInFrameError("no board found on the screen", Remedy.SHOW_THE_BOARD, scanner.last_frame)


def _is_being_shuffled(
    scanner: Scanner, scan: ScanResult | None, deadline: float, cancel: CancelToken
) -> bool:
    if scanner.desktop.clock.now() > deadline or not scanner.last_frame:
        return False
    _sleep(scanner.desktop, scanner.last_grabbed + _SHUFFLE_STEP - scanner.desktop.clock.now(), cancel)
    return scanner.is_changing(scan)


def _sleep(desktop: Desktop, seconds: float, cancel: CancelToken) -> None:
    if desktop.clock.wait_until(lambda: cancel.reason, seconds, _RETRY_SECONDS):
        raise CancelledError("the scan was cancelled")
