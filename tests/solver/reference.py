"""A slow solver that is plainly right: a hash set of the usable words, and a search of every path."""

import itertools
import math

LETTER_FACTORS = {"DL": 2, "TL": 3}
WORD_FACTORS = {"DW": 2, "TW": 3}


def choices(tile, game):
    if tile.text == ".":
        return []
    return ["QU" if part == "Q" and game.q_is_qu else part for part in tile.text.strip("-").split("/")]


def is_legal(board, path):
    steps = itertools.pairwise(path)
    return (
        len(set(path)) == len(path)
        and all(max(abs(one[0] - other[0]), abs(one[1] - other[1])) == 1 for one, other in steps)
        and not any(board[at].text.endswith("-") for at in path[1:])
        and not any(board[at].text.startswith("-") for at in path[:-1])
        and not board[path[0]].text.startswith("-")
    )


def score(board, game, path, parts):
    length = len("".join(parts))
    values = {letter: value for group, value in game.letter_values.items() for letter in group}
    total, factor = 0, 1
    for at, part in zip(path, parts, strict=True):
        tile = board[at]
        value = sum(values[letter] for letter in part) if tile.value is None and values else tile.value or 0
        total += value * (LETTER_FACTORS.get(tile.bonus, 1) if game.bonuses else 1)
        factor *= WORD_FACTORS.get(tile.bonus, 1) if game.bonuses else 1
    return {
        "boggle": lambda: {5: 2, 6: 3, 7: 5}.get(length, 1 if length < 5 else 11),
        "ruzzle": lambda: total * factor + 5 * max(0, length - 4),
        "wordblitz": lambda: total * factor + round(length**1.35),
        "wordament": lambda: math.floor(total * {5: 1.5, 6: 2, 7: 2}.get(length, 1 if length < 5 else 2.5)),
    }[game.name]()


def solve(board, words, game):
    letters = {letter for _, tile in board.items() for choice in choices(tile, game) for letter in choice}
    usable = {
        word
        for word in words
        if set(word) <= letters and game.min_length <= len(word) <= (game.max_length or 99)
    }
    prefixes = {word[:end] for word in usable for end in range(len(word) + 1)}
    best = {}

    def extend(path, parts):
        word = "".join(parts)
        if word in usable:
            best[word] = max(best.get(word, 0), score(board, game, path, parts))
        for at, tile in board.items():
            for part in choices(tile, game):
                if word + part in prefixes and is_legal(board, [*path, at]):
                    extend([*path, at], [*parts, part])

    extend([], [])
    return best
