"""What the player needs of a way to enter words."""

from collections.abc import Callable
from typing import Protocol

from assistant.play.calibration import Calibration
from solver import Word

# Waits for the game's answer to a word that was just ended, and says whether a counter rose.
Answer = Callable[[], bool]


class Entry(Protocol):
    """Typing, or the pointer. Any call may raise `PlayAborted` or `BoardLost`."""

    method: str  # type, drag or click
    seen: bool  # The game was seen to hold the last word before it was ended.
    proven: bool  # A word that was ended in this way has had an effect.
    unended: set[Word]  # Their ending may not have reached the game.

    @property
    def strayed(self) -> bool:
        """Whether letters may have gone to something other than the game."""

    def spell(self, word: Word, careful: bool) -> bool:
        """False if the game did not take the letters. Then nothing is left of them."""

    def end(self, word: Word, on_sent: Callable[[], None], answer: Answer | None) -> bool:
        """End the word. With `answer`, other endings may be tried. False if none of them worked.

        `on_sent` is called as soon as an ending has gone, before any guard can stop play.
        """

    def drop_ending(self) -> bool:
        """Words have had no effect. False if there is no other way to end them."""

    def was_hasty(self) -> None:
        """A word that was not seen had been lost, since it counted at the second try."""

    def tidy(self) -> None:
        """Leave nothing of the last word in the game."""

    def resume(self) -> None:
        """Go on after the board was lost and found again."""

    def noted_in(self, calibration: Calibration) -> Calibration: ...
