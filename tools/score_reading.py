"""Counts how many images of a folder are read right. The folder's labels.jsonl says what each shows.

python -m tools.score_reading FOLDER [--ocr builtin|auto|tesseract]
"""

import argparse
import json
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np

from assistant.cli.output.records import values
from assistant.pipeline.scan import choose_reader
from assistant.settings.choices import READERS
from assistant.settings.load import load_settings
from assistant.vision.imagefile import load_image
from assistant.vision.pipeline import TileReader, builtin_reader, read_frame
from assistant.vision.reading import Reading
from solver.board import letters_of
from solver.words.language import Language, language_for

Label = dict[str, Any]


def read_labels(folder: Path) -> list[Label]:
    return [json.loads(line) for line in (folder / "labels.jsonl").read_text("utf-8").splitlines()]


def read_folder(folder: Path, reader: TileReader = builtin_reader) -> Iterator[tuple[Label, Reading | None]]:
    for label in read_labels(folder):
        yield label, read_frame(load_image(str(folder / label["file"])), reader, language_of(label))


def language_of(label: Label) -> Language:
    return language_for(label.get("language", "en"))


def verdict(label: Label, reading: Reading | None) -> str:
    """One of exact, doubtful (right, but in doubt), flagged (wrong and in doubt), missed, or silent."""
    if not reading:
        return "missed" if label["rows"] else "exact"
    # A tray of dice has no top, so a photo may come back turned.
    turns = range(4 if label["tier"] == "photo" else 1)
    is_right = any(
        np.rot90(np.array(letters_of(reading.board)), turn).tolist() == label["rows"] for turn in turns
    )
    if reading.is_in_doubt:
        return "doubtful" if is_right else "flagged"
    return "exact" if is_right else "silent"


def bonuses(reading: Reading | None) -> list[list[Any]]:
    """In the form that a label has."""
    tiles = reading.board.items() if reading else ()
    return sorted([*position, tile.bonus] for position, tile in tiles if tile.bonus)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--ocr", choices=READERS, default="builtin")
    args = parser.parse_args()
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for label, reading in read_folder(args.folder, choose_reader(load_settings(overrides={"ocr": args.ocr}))):
        counts[label["tier"]][outcome := verdict(label, reading)] += 1
        if outcome != "exact":
            print(f"{label['id']}: {outcome}")
        if label["tier"] == "core" and (label["bonuses"] or bonuses(reading)):
            counts["bonuses"]["exact" if bonuses(reading) == sorted(label["bonuses"]) else "wrong"] += 1
        printed = reading and values(reading.board, reading)
        if label["tier"] == "core" and "values" in label and (label["values"] or printed):
            counts["values"]["exact" if printed == label["values"] else "wrong"] += 1
    for tier, verdicts in counts.items():
        print(
            f"{tier}, {verdicts.total()} images:",
            ", ".join(f"{n} {name}" for name, n in verdicts.most_common()),
        )


if __name__ == "__main__":
    main()
