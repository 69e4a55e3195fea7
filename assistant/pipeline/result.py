"""All that is known about one board, for a front end to show."""

from dataclasses import dataclass

from assistant.pipeline.solve import Solution
from assistant.play.outcome import Outcome
from assistant.play.plan import Plan
from assistant.vision.reading import Reading


@dataclass(frozen=True)
class Result:
    """A board given as text has no reading. A dry run has a plan, and a play has an outcome too."""

    solution: Solution
    reading: Reading | None = None
    plan: Plan | None = None
    outcome: Outcome | None = None
