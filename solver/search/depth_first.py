"""Depth-first search of the board, pruned by the trie. This loop is where the time goes."""

from collections.abc import Iterable, Sequence

from solver.errors import SolverError
from solver.search.graph import Graph, Step, TileOption, TilePath
from solver.words.trie import Trie

# The richest known 5x5 board fits these budgets even when repeated over 2,500 tiles. Only a board
# and a word list that both repeat a few letters without end go past them.
_STEPS_FROM_ONE_TILE = 75_000
_STEPS_IN_ALL = 2_500_000

PathsByWord = dict[str, TilePath]  # letters -> a path that spells them


def too_repetitive() -> SolverError:
    return SolverError("the board and the word list repeat the same letters too much to search")


def search_paths(
    options: list[TileOption], height: int, width: int, trie: Trie, found: list[PathsByWord]
) -> None:
    """Put every path that spells a word of the trie into `found`, under the word's flags."""
    graph, masks, bases = Graph(options, height, width, trie.codes), trie.masks, trie.bases
    left, root_mask, root_base = _STEPS_IN_ALL, masks[0], bases[0]
    for start in graph.starts:
        granted = min(left, _STEPS_FROM_ONE_TILE)
        left += _visit((start,), root_mask, root_base, "", (), masks, bases, found, granted) - granted
    graph.break_cycles()


def _visit(
    steps: Iterable[Step],
    mask: int,
    base: int,
    word: str,
    path: TilePath,
    masks: Sequence[int],
    bases: Sequence[int],
    found: list[PathsByWord],
    left: int,
) -> int:
    """Take each step that the trie's node allows, and return how many visits are left in the budget.

    The state is passed as arguments because Python reads those faster than a closure's variables.
    """
    for step in steps:
        if mask & step.bit:
            child = base + step.code
            offered = masks[child]
            if offered & step.following:
                longer, further = word + step.letter, path + step.place
                if flags := offered & step.flag_mask:
                    found[flags][longer] = further
                bit, step.bit = step.bit, 0
                left = _visit(step.onward, offered, bases[child], longer, further, masks, bases, found, left)
                step.bit = bit
            elif flags := offered & step.flag_mask:
                found[flags][word + step.letter] = path + step.place
    if left == 1:
        raise too_repetitive()
    return left - 1
