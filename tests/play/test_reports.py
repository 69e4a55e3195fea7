"""What play says of a round in the simulated game, and the trace that it saves."""

import json
import zipfile

import cv2
import numpy as np
import pytest

from assistant.errors import BadInputError
from assistant.pipeline.wording import left_out, why_it_ended
from assistant.play.outcome import EndReason
from tests.simulation import page
from tests.simulation.desktop import SimulatedDesktop
from tests.simulation.game import ORDINARY, ROWS
from tests.simulation.rounds import entered, play


@pytest.mark.parametrize("quirks", [[], ["thousands"], ["rolling"]], ids=str)
def test_the_games_own_points_are_reported_for_this_play_alone(quirks):
    desktop = SimulatedDesktop(quirks=quirks)
    first, before = play(desktop, limit=5), desktop.game.score
    second = play(desktop, limit=4)
    assert (first.game_points, second.game_points) == (before, desktop.game.score - before)
    assert (first.points, second.points) == (55, 44)


@pytest.mark.parametrize(("quirks", "points"), [(["thousands"], 30_000), (["scoreless"], 30)], ids=str)
def test_play_ends_at_the_games_points_or_else_at_ours(quirks, points):
    desktop = SimulatedDesktop(quirks=quirks)
    outcome = play(desktop, points=points)
    assert (outcome.end, outcome.end.is_stop, len(desktop.game.accepted)) == (EndReason.POINTS, False, 3)


def test_words_that_were_left_out_are_counted_with_their_cause():
    outcome = play(SimulatedDesktop(rows=ORDINARY, quirks=["penalty"], tier="common"))
    assert outcome.end is EndReason.DONE and "every word" not in why_it_ended(outcome)
    assert left_out(outcome) == [
        f"Left out {len(outcome.held_back)} words that this game is likely to refuse."
    ]
    assert left_out(play(SimulatedDesktop(), limit=2, max_length=3))[0].endswith("because play ended first.")


def test_a_trace_has_each_step_and_nothing_of_other_windows(home):
    desktop, red = SimulatedDesktop(), (0, 0, 255)
    desktop.open_window(np.full((120, 400, 3), red, np.uint8), 560, 150)
    outcome = play(desktop, limit=3, trace=str(path := home / "trace.zip"))
    with zipfile.ZipFile(path) as archive:
        steps = [json.loads(line) for line in archive.read("steps.jsonl").splitlines()]
        data = [archive.read(name) for name in archive.namelist() if name.endswith(".jpg")]
    assert [step["Send"]["word"][0] for step in steps if "Send" in step] == entered(outcome)
    assert data and path.stat().st_size < 200_000
    for picture in (cv2.imdecode(np.frombuffer(each, np.uint8), cv2.IMREAD_COLOR) for each in data):
        assert picture.shape[1] == page.WIDTH and not (np.abs(picture - np.array(red)).sum(axis=2) < 40).any()


def test_a_trace_that_cannot_be_written_is_refused_before_any_key(home):
    desktop = SimulatedDesktop()
    with pytest.raises(BadInputError, match="cannot write the trace"):
        play(desktop, trace=str(home / "absent" / "trace.zip"))
    assert desktop.sent == []


def test_tiles_that_are_still_being_shuffled_are_waited_for():
    desktop = SimulatedDesktop(rows=ORDINARY)
    for step in range(1, 12):
        rows = [row[step % 4 :] + row[: step % 4] for row in ORDINARY] if step < 11 else ROWS
        desktop.clock.after(0.08 * step, lambda rows=rows: setattr(desktop.game, "rows", tuple(rows)))
    assert entered(play(desktop, limit=2)) == desktop.game.accepted != [] and not desktop.game.rejected
