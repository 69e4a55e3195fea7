"""Wild tiles and swaps, beside the plain reference."""

from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from solver import Board, Dictionary, Game, SolverError, parse_board, solve
from solver.search.swaps import with_swaps
from tests.solver import reference
from tests.solver.test_search import games, tiles

boards = (
    st.integers(1, 3)
    .flatmap(lambda width: st.lists(st.tuples(*[tiles] * width), min_size=1, max_size=3))
    .map(Board)
)
randoms = st.randoms(use_true_random=True)


def some_words(rng, count):
    parts, weights = [*"AESTZ", "QU", "ES"], [5, 5, 5, 5, 2, 1, 1]
    return {"".join(rng.choices(parts, weights, k=rng.randint(1, 6))) for _ in range(count)}


def with_wild_tiles(board, rng, count):
    places = [rng.choice(list(board.items())) for _ in range(count)]
    return board.with_tiles({at: replace(tile, text="*") for at, tile in places})


@given(boards, games, st.integers(1, 3), randoms)
@pytest.mark.slow
def test_wild_tiles_agree_with_the_reference(board, game, count, rng):
    board, words = with_wild_tiles(board, rng, count), some_words(rng, 100)
    found = solve(board, Dictionary.from_words(words), game)
    assert {word.word: word.score for word in found} == reference.solve(board, words, game)
    assert all(reference.is_legal(board, word.path) for word in found)


@given(boards, games, st.integers(1, 3), st.integers(0, 1), st.sampled_from([3, 1000]), randoms)
@pytest.mark.slow
def test_swaps_agree_with_the_reference(board, game, swaps, wild, most, rng):
    board, words = with_wild_tiles(board, rng, wild), some_words(rng, 40)
    dictionary = Dictionary.from_words(words)
    found = with_swaps(solve(board, dictionary, game), board, dictionary, game, swaps, most=most)
    plain, swapping = (reference.solve(board, words, game, count) for count in (0, swaps))
    gaining = [word for word, score in swapping.items() if score > plain.get(word, -1)]
    best = sorted(gaining, key=lambda word: (-swapping[word], -len(word), word))[:most]
    assert {word.word: word.score for word in found} == plain | {word: swapping[word] for word in best}
    assert [word.word for word in found if word.swaps] == best
    for word in (word for word in found if word.swaps):
        changes = dict(word.swaps)
        assert len(changes) <= swaps and reference.is_legal(reference.swapped(board, changes), word.path)
        if "Q" not in changes.values():  # Where a bare Q spells QU, a Q tile would be another tile.
            assert reference.solve(reference.swapped(board, changes), {word.word}, game) == {
                word.word: word.score
            }


def test_of_equal_scores_the_fewest_swaps_are_shown():
    board, words = parse_board(["XXXX", "ZESX"]), Dictionary.from_words(["zest"])
    [word] = with_swaps([], board, words, Game.preset("spellcast"), 3)
    assert [letter for _, letter in word.swaps] == ["T"]


def test_a_word_that_can_be_laid_in_two_ways_is_given_once():
    words = Dictionary.from_words(["Bär"], "de")
    assert [word.word for word in solve(parse_board(["B*R", "AEX"]), words)] == ["BÄR"]


@pytest.mark.parametrize(
    ("rows", "message"),
    [(["* * *", "A * *"], "at most 4 wild"), (["*" + "A" * 10] + ["B" * 11] * 9, "at most 100 tiles")],
)
def test_the_limits(rows, message):
    with pytest.raises(SolverError, match=message):
        solve(parse_board(rows))
