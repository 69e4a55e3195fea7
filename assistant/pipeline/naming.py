"""Names the game that a board is of, by weighing what it shows against each preset's signs."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

from solver import Board, Game
from solver.game import counts_values, presets, tile_worth

if TYPE_CHECKING:  # Importing it would slow the start of a solve.
    from assistant.vision.reading import Look

# A telling sign is enough to name a game, unless something speaks against it. A slight one only helps.
_TELLING, _SLIGHT, _AGAINST = 2, 1, -2
# Values fit a table if this share of them do, and there are at least so many. A themed round changes a few.
_FITTING_SHARE, _FEWEST_VALUES = 0.85, 6
# Fewer tiles than this with a gem may just have a pink bonus.
_FEWEST_GEMS = 2
# The white text of a small badge pales its colour by up to this many levels.
_SAME_BADGE = 50


class Naming(NamedTuple):
    """A preset, with the evidence for it in words."""

    weight: float
    name: str
    reasons: list[str]


def name_the_game(board: Board, look: Look | None) -> Naming | None:
    """None unless one preset has enough for it, and more than any other. A typed board has no look."""
    namings = [each for game in presets().values() if (each := _weighed(game, board, look)).reasons]
    most = max([_TELLING, *(each.weight for each in namings)])
    best = [each for each in namings if each.weight == most]
    return best[0] if len(best) == 1 else None


def _weighed(game: Game, board: Board, look: Look | None) -> Naming:
    signs, tiles = game.signs, [tile for _, tile in board.items()]
    if signs.sides and not (board.height == board.width and board.width in signs.sides):
        return Naming(0, game.name, [])
    fit, has_values = _share_of_fitting_values(game, board), any(tile.value is not None for tile in tiles)
    marks = {
        "gems": sum(tile.gem for tile in tiles) >= (_FEWEST_GEMS if look else 1),
        "special tiles": has_values and any(re.search("[-/]", tile.text) for tile in tiles),
        "counts of words": bool(look and look.has_counts),
    }
    telling = {"letter values": fit >= _FITTING_SHARE} | {mark: marks[mark] for mark in signs.marks}
    has_bonuses = any(tile.bonus for tile in tiles)
    if has_bonuses:
        weight = _SLIGHT if game.bonuses else _AGAINST
    else:  # No other game has gems, so there a bonus was just left out.
        weight = _AGAINST if game.bonuses and not telling.get("gems") else 0
    weight += _AGAINST * (has_values and not counts_values(game))
    if look:
        telling["colours"] = any(
            are_alike(look.face + look.ground, bytes.fromhex(its["face"] + its["ground"]), its["within"])
            for its in signs.colours
        )
        telling["title"] = any(_has_title(its, line) for its in signs.titles for line in look.titles)
        least, most = signs.letter_share
        weight += 0 if least <= look.letter_share <= most or telling["title"] else _AGAINST
        if look.value_corner and signs.value_corner:
            weight += _SLIGHT if look.value_corner == signs.value_corner else _AGAINST
    reasons = [reason for reason, holds in telling.items() if holds]
    # Some games' tables differ in only a few letters, so the closer fit settles a tie.
    return Naming(weight + _TELLING * len(reasons) + fit / 2, game.name, reasons)


def _share_of_fitting_values(game: Game, board: Board) -> float:
    """A tile of several letters has a value of its own."""
    valued = [tile for _, tile in board.items() if tile.value is not None and len(tile.text) == 1]
    if len(valued) < _FEWEST_VALUES or not counts_values(game):
        return 0
    fitting = (tile_worth(game, replace(tile, value=None, bonus=None))[0] == tile.value for tile in valued)
    return sum(fitting) / len(valued)


def are_alike(colours: Sequence[int], others: Sequence[int], within: int) -> bool:
    """Whether no level of red, green or blue differs by more than that."""
    return all(abs(one - other) <= within for one, other in zip(colours, others, strict=True))


def has_its_colour(game: Game, bonus: str | None, colour: tuple[int, ...]) -> bool:
    """Whether this game gives that kind of badge that colour."""
    its = game.signs.badge_colours.get(bonus or "")
    return bool(its and colour and are_alike(colour, bytes.fromhex(its), _SAME_BADGE))


def _has_title(title: str, line: str) -> bool:
    """As whole words, though a narrow space is easily missed, and a capital I reads as l."""
    letters = ("[il]" if letter in "il" else letter for letter in title.replace(" ", ""))
    return bool(re.search(f"(?<![a-z]){' ?'.join(letters)}(?![a-z])", line))
