"""A trie packed into four arrays, with equal subtrees stored once.

Node 0 is the root. `masks[node]` has one bit for each letter that can follow. The children stand
side by side from `first[node]`, in the order of those bits. `marks[node]` is 0 unless a word ends
there. `needs[node]` has the letters that every longer word through the node still needs: a board
that lacks one of them has none of those words. Since nodes are shared, a node does not identify a word.
"""

import struct
import sys
from array import array
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

Progress = Callable[[int, int], None]
_Node = tuple[int, int, int, int]  # mask, needs, first child, mark

_HEADER = struct.Struct("<II")  # nodes, bytes of alphabet
_PROGRESS_EVERY = 8192


@dataclass(frozen=True)
class Trie:
    alphabet: str
    masks: Sequence[int]
    needs: Sequence[int]
    first: Sequence[int]
    marks: bytes

    @cached_property
    def bits(self) -> dict[str, int]:
        return _bits(self.alphabet)

    def follow(self, node: int, letters: str) -> int | None:
        for letter in letters:
            bit, mask = self.bits.get(letter, 0), self.masks[node]
            if not mask & bit:
                return None
            node = self.first[node] + (mask & (bit - 1)).bit_count()
        return node

    def mark(self, word: str) -> int:
        node = self.follow(0, word)
        return 0 if node is None else self.marks[node]

    @classmethod
    def build(cls, marks: Mapping[str, int], progress: Progress | None = None) -> "Trie":
        """Add the words in order, closing each branch as soon as no later word can reach it."""
        alphabet = "".join(sorted(set("".join(marks))))
        bits = _bits(alphabet)
        nodes: list[_Node] = [(0, 0, 0, 0)]
        placed: dict[tuple[_Node, ...], int] = {(): 0}
        # The open branch: for each depth, the mask, the closed children and the mark.
        open_masks, open_marks = [0], [0]
        open_children: list[list[_Node]] = [[]]

        def close() -> _Node:
            children = tuple(open_children.pop())
            start = placed.get(children)
            if start is None:
                start = placed[children] = len(nodes)
                nodes.extend(children)
            left = mask = open_masks.pop()
            needs = -1 if children else 0
            for _, further, _, mark in children:
                bit = left & -left
                left -= bit
                needs &= bit if mark else bit | further
            return mask, needs, start, open_marks.pop()

        previous = ""
        for count, word in enumerate([*sorted(marks), ""]):
            while not word.startswith(previous):
                previous = previous[:-1]
                node = close()
                open_children[-1].append(node)
            for letter in word[len(previous) :]:
                open_masks[-1] |= bits[letter]
                open_masks.append(0)
                open_marks.append(0)
                open_children.append([])
            open_marks[-1] = marks[word] if word else 0
            previous = word
            if progress and not count % _PROGRESS_EVERY:
                progress(count, len(marks))
        nodes[0] = close()
        masks, needs, first, ends = zip(*nodes, strict=True)
        return cls(alphabet, masks, needs, first, bytes(ends))

    def to_bytes(self) -> bytes:
        alphabet, width = self.alphabet.encode(), _mask_width(self.alphabet)
        return b"".join(
            [
                _HEADER.pack(len(self.marks), len(alphabet)),
                alphabet,
                *[mask.to_bytes(width, "little") for mask in (*self.masks, *self.needs)],
                struct.pack(f"<{len(self.first)}I", *self.first),
                self.marks,
            ]
        )

    @classmethod
    def from_bytes(cls, data: memoryview) -> "Trie":
        count, alphabet_size = _HEADER.unpack_from(data)
        masks_at = _HEADER.size + alphabet_size
        alphabet = bytes(data[_HEADER.size : masks_at]).decode()
        width = _mask_width(alphabet)
        first_at = masks_at + 2 * count * width
        marks_at = first_at + count * 4
        masks, first = _integers(data[masks_at:first_at], width), _integers(data[first_at:marks_at], 4)
        return cls(alphabet, masks[:count], masks[count:], first, bytes(data[marks_at:]))


def _bits(alphabet: str) -> dict[str, int]:
    return {letter: 1 << index for index, letter in enumerate(alphabet)}


def _mask_width(alphabet: str) -> int:
    return 4 if len(alphabet) <= 32 else max(8, (len(alphabet) + 7) // 8)


def _integers(data: memoryview, width: int) -> Sequence[int]:
    if width in (4, 8) and sys.byteorder == "little":
        integers = array("I" if width == 4 else "Q")
        integers.frombytes(data)
        return integers
    return [int.from_bytes(data[at : at + width], "little") for at in range(0, len(data), width)]
