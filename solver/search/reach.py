"""Says quickly where a word's letters may lie, if tiles can be swapped. It never rules out a real path.

A set of tiles is an integer with a bit for each, so a few shifts give all of their neighbours. There is one
such layer of bits for each number of swaps. What is not seen here is a tile that is used twice.
"""

from collections import defaultdict
from collections.abc import Callable, Mapping

from solver.board import WILD, Board, Position
from solver.search.graph import TileOption
from solver.words.trie import FLAG_MASK, Trie

# It is given a word's letters, its flags, and the sum of its letters' values.
OnWord = Callable[[str, int, int], None]


class Reach:
    """The tiles of one board, as bits."""

    def __init__(self, board: Board, options: list[TileOption], swaps: int) -> None:
        # An empty column and row keep a shift from running into the next row, or the next layer.
        self._width, self._swaps = board.width + 1, swaps
        self.layer = self._width * (board.height + 1) + 1
        every_layer = sum(1 << self.layer * used for used in range(swaps + 1))
        self._with: dict[str, int] = defaultdict(int)
        self._tiles = self._long = 0
        for position, letters, *_ in options:
            bits = self.bit(position) * every_layer
            self._tiles |= bits
            self._long |= bits * (len(letters) > 1)
            for letter in letters:
                self._with[letter] |= bits
        self._wild = self._with.pop(WILD, 0)

    def bit(self, position: Position) -> int:
        return 1 << position[0] * self._width + position[1]

    def around(self, tiles: int) -> int:
        """Where the next letter can be. A tile of several letters holds the next one itself."""
        beside = tiles << 1 | tiles >> 1
        line = beside | tiles
        return (beside | line << self._width | line >> self._width | tiles & self._long) & self._tiles

    def endings(self, letters: str) -> list[int]:
        """For each letter, the tiles that can start the rest of the word. Layer n allows n swaps."""
        places, near = [], self._tiles
        for letter in reversed(letters):
            places.append(here := self._step(near, letter))
            near = self.around(here)
        return places[::-1]

    def may_hold(self, letters: str, endings: list[int]) -> list[int]:
        """For each letter, the tiles that both the start and the rest of the word can reach."""
        places, near, last = [], self._tiles, self._swaps * self.layer
        for letter, ending in zip(letters, endings, strict=True):
            tiles = 0
            for shift in range(0, last + 1, self.layer):
                tiles |= near >> shift & ending >> last - shift
            places.append(tiles)
            near = self.around(self._step(near, letter))
        return places

    def _step(self, near: int, letter: str) -> int:
        """Those of these tiles that have the letter, and all of them for one more swap."""
        return near & (self._with.get(letter, 0) | self._wild) | near << self.layer & self._tiles

    def each_word(self, trie: Trie, first: str, values: Mapping[str, int], on_word: OnWord) -> None:
        """Call `on_word` with each word of the trie that starts with `first` and may be on the board."""
        masks, bases = trie.masks, trie.bases
        tiles, layer, width, long = self._tiles, self.layer, self._width, self._long
        steps = [
            (code, letter, self._with.get(letter, 0) | self._wild, values.get(letter, 1))
            for letter, code in trie.codes.items()
        ]
        steps_of: dict[int, list[tuple[int, str, int, int]]] = {}

        def visit(mask: int, base: int, near: int, word: str, value: int) -> None:
            if (onward := steps_of.get(mask)) is None:
                onward = steps_of[mask] = [step for step in steps if mask >> step[0] & 1]
            swapped = near << layer & tiles
            for code, letter, holding, worth in onward:
                if here := near & holding | swapped:
                    offered = masks[base + code]
                    if offered & FLAG_MASK:
                        on_word(word + letter, offered & FLAG_MASK, value + worth)
                    if offered > FLAG_MASK:
                        # This is `around`, written out because a call would cost a third of the time.
                        beside = here << 1 | here >> 1
                        line = beside | here
                        further = (beside | line << width | line >> width | here & long) & tiles
                        visit(offered, bases[base + code], further, word + letter, value + worth)

        visit(masks[0] & 1 << trie.codes[first], bases[0], tiles, "", 0)
