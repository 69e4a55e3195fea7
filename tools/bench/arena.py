"""Typing in other people's games, once calibrated, beside the plain loop. Each game counts its own words.

python -m tools.bench.arena FOLDER [NAME...]

FOLDER has the harness that serves the games: `arena.py`, `play.py` and `games.json`.
"""

import json
import os
import subprocess
import sys
import tempfile
from importlib import import_module
from pathlib import Path

from tools.sandbox.processes import ASSIST

WORDS = "100"


def rate(name: str, home: str, mode: str) -> tuple[int, float]:
    """Every word is in the game's own list, so that neither side meets a refusal."""
    arena, harness = import_module("arena"), import_module("play")
    with arena.round_of(name) as (game, page, words, scratch):
        arena.click(page, game["text_box"])
        flags = [
            *map(str, harness.flags(game, page, "expert", words, scratch)),
            "--limit",
            WORDS,
            "--restart",
        ]
        environment = os.environ | {"BOGGLE_ASSIST_HOME": home}
        command = [*ASSIST, "capture", "--json", mode, *flags]
        output = subprocess.run(command, env=environment, stdout=subprocess.PIPE, text=True).stdout
        if mode == "--dry-run":
            loop = [sys.executable, "-m", "tools.bench.plain_loop"]
            seconds = float(subprocess.check_output(loop, input=output, text=True))
        else:
            seconds = json.loads(output)["seconds"]
        page.wait_for_timeout(1500)
        accepted = len(page.evaluate(game["accepted_js"]))
    return accepted, accepted / seconds


def main() -> None:
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    sys.path.insert(0, str(Path(sys.argv[1]).resolve()))
    typed = [name for name, game in import_module("arena").GAMES.items() if "text_box" in game]
    for name in sys.argv[2:] or typed:
        with tempfile.TemporaryDirectory() as home:
            rate(name, home, "--play")
            (ours, our_rate), (theirs, their_rate) = (
                rate(name, home, mode) for mode in ("--play", "--dry-run")
            )
        ratio = our_rate / their_rate
        print(
            f"{name}: {ours} words at {our_rate:.1f}/s, plain loop {theirs} at {their_rate:.1f}/s: {ratio:.1f}x"
        )


if __name__ == "__main__":
    main()
