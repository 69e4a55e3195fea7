"""Runs the pipeline on a simulated desktop, as a front end would."""

from assistant.pipeline.events import ignore
from assistant.pipeline.play import play_round, prepare_to_play
from assistant.pipeline.scan import Purpose, identify, scan_screen
from assistant.pipeline.session import open_session
from assistant.pipeline.solve import solve_board
from assistant.play.interruptions import CancelToken
from assistant.settings.load import load_settings
from tests.simulation import page

INPUT_METHODS = ["type", "drag", "click"]


def session_with(restart=False, teach=False, trace=None, **overrides):
    return open_session(
        load_settings(overrides={"ocr": "builtin", **overrides}), restart=restart, teach=teach, trace=trace
    )


def play(desktop, cancel=None, on_event=ignore, **overrides):
    """The outcome of one play, once the game has had time to handle all that it was sent."""
    session, cancel = session_with(**overrides), cancel or CancelToken()
    prepare_to_play(session, desktop)
    scan = scan_screen(session, desktop, Purpose.PLAY, cancel, on_event)
    session, scan, recognition = identify(session, desktop, scan)
    solution = solve_board(session, scan.reading.board)
    result = play_round(desktop, scan, solution, recognition, cancel, on_event)
    desktop.clock.sleep(0.3)
    return result.outcome


def names(words):
    return [word.word for word in words]


def entered(outcome):
    return names(outcome.entered)


def drawing(monkeypatch, place, text_for, *colours):
    """Have the page show one more text, which depends on how the game stands."""
    draw = page.draw

    def with_the_text(view):
        image = draw(view).copy()
        page.write(image, place, text_for(view), *colours)
        return image

    monkeypatch.setattr(page, "draw", with_the_text)
