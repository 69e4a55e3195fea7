"""Deals the practice game's boards, and describes a round to its page."""

from dataclasses import replace
from random import Random
from typing import Any

from assistant.settings.rules import Rules
from solver import Board, Game, Tile, Word, solve
from solver.dice import roll
from solver.game import counts_values, length_worth, tile_worth

# About what Word Blitz and Ruzzle put on a board.
_BONUSES = ("DL", "DL", "TL", "DW", "TW")


def deal(seed: int, dice: str, rules: Rules) -> Board:
    board = roll(seed, dice, rules.language)
    if not (rules.game.bonuses and counts_values(rules.game)):
        return board
    random = Random(f"bonuses/{seed}").random
    places = sorted((position for position, _ in board.items()), key=lambda _: random())
    return board.with_tiles(
        {at: replace(board[at], bonus=kind) for at, kind in zip(places, _BONUSES, strict=False)}
    )


def describe(board: Board, rules: Rules) -> dict[str, Any]:
    """The page counts tiles along the rows. It scores a word by the tiles that the player took."""
    game, language = rules.game, rules.language
    tiles = [
        replace(tile, text="QU") if tile.text == "Q" and game.q_is_qu else tile for _, tile in board.items()
    ]
    return {
        "rows": [
            [tile.text for tile in tiles[start:][: board.width]]
            for start in range(0, len(tiles), board.width)
        ],
        "tiles": [_tile(tile, game) for tile in tiles],
        "words": {word.letters: _word(word, board, game) for word in solve(board, rules.dictionary, game)},
        "seconds": game.seconds,
        "shortest": game.min_length,
        # A player may type a word with its accents, or in either way that it can lie on tiles.
        "folds": {letter: language.forms(letter)[-1] for letter in (*language.accents, *language.also_laid)},
    }


def _tile(tile: Tile, game: Game) -> dict[str, Any]:
    if not (counts_values(game) and tile.choices):
        return {"adds": 0, "factor": 1}
    adds, factor = tile_worth(game, tile)
    value = tile_worth(game, replace(tile, bonus=None))[0]
    return {"adds": adds, "factor": factor, "value": value, "bonus": tile.bonus if game.bonuses else None}


def _word(word: Word, board: Board, game: Game) -> dict[str, Any]:
    factor, adds = length_worth(game, len(word.path if game.length_in_tiles else word.letters))
    path = [row * board.width + column for row, column in word.path]
    return {"score": word.score, "common": word.common, "path": path, "factor": factor, "adds": adds}
