import gc
import json

import numpy as np
import psutil

from assistant.cli.guide import Guide
from assistant.cli.job import Job
from assistant.cli.resident import Resident
from assistant.errors import Missing
from assistant.settings.load import load_settings
from assistant.settings.rules import load_rules
from assistant.show.listing import View
from assistant.solution import Filter
from solver.dice import roll
from tests.fakes import FakeDesktop
from tests.support import picture, pixels


class Failing(FakeDesktop):
    failing = False

    def grab(self, area):
        if self.failing:
            raise Missing("the screen could not be captured")
        return super().grab(area)


def test_a_thousand_solves_with_blank_screens_and_errors_keep_memory_flat(capfd):
    """The loop and the reader are real; the screen is not."""
    settings = load_settings(flags={"ocr": "builtin"})
    job = Job(settings, load_rules(settings), View(), Filter(), as_json=True, restart=False)
    desktop = Failing(np.zeros((600, 800, 3), np.uint8))
    resident, memory, right = Resident(desktop, job, Guide(job), auto=True), {}, 0
    for turn in range(1000):
        rows = str(roll(turn, "big" if turn % 3 else "new")).splitlines()
        desktop.failing, blank = turn % 10 == 0, turn % 10 == 5
        desktop.pixels = pixels(picture(["."] if blank else rows, 50 + turn % 47, size=(800, 600)))
        assert resident.step("solve") is None
        record = json.loads(capfd.readouterr().out)
        if desktop.failing or blank:
            assert record["status"] == ("no_board" if blank else "error")
        right += record["rows"] == [row.upper().split() for row in rows]
        if turn in (299, 999):
            gc.collect()
            memory[turn] = psutil.Process().memory_info().rss
    assert right >= 790
    assert memory[999] - memory[299] < 15_000_000
