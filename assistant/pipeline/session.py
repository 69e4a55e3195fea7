"""What the user has asked for, which stays the same from one board to the next."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from assistant.memory.personal_words import with_personal_words
from assistant.pipeline.events import Event, OnEvent, ignore
from assistant.settings.rules import Rules, for_its_game, load_rules
from assistant.settings.schema import Settings
from solver.board import Position
from solver.search.swaps import GEMS_A_SWAP, MOST_SWAPS


@dataclass(frozen=True)
class Working(Event):
    """How far a slow step has come."""

    done: int
    total: int


class IndexingWords(Working):
    """A word file is being indexed, which happens only the first time that it is used."""


class TryingSwaps(Working):
    """The best words with swapped tiles are being sought."""


@dataclass(frozen=True)
class WordFilter:
    """Narrows a board's words by their letters, and by the tiles that they use."""

    starts: str = ""
    ends: str = ""
    contains: str = ""
    uses: tuple[Position, ...] = ()
    avoids: tuple[Position, ...] = ()

    def __bool__(self) -> bool:
        return any(vars(self).values())


@dataclass(frozen=True)
class Session:
    """The settings, the rules that they lead to, and the choices that are not settings."""

    settings: Settings
    rules: Rules
    given: Settings  # as they were loaded, before a profile or the game's own entry had a say
    word_filter: WordFilter = WordFilter()
    found: Sequence[str] | None = None  # the words that the player already has, if they gave any
    restart: bool = False  # whether to enter again the words of an earlier play
    swaps: int = 0  # how many tiles a word that is shown may need changed
    hint: str | None = None  # If it is set, the player wants this kind of hint and no spoilers.
    teach: bool = False  # The player shows one word before play goes on.
    trace: str | None = None  # the file that play writes its steps to
    gems: int | None = None  # how many the player has, if they said so
    # What a profile or the board has changed in the settings, each with its value and its source.
    changes: Mapping[str, tuple[Any, str]] = field(default_factory=dict)
    blocked: Sequence[str] = ()  # The player has blocked these for the site in view.
    evidence: Sequence[str] = ()  # what on the board has shown its game


def open_session(
    settings: Settings,
    *,
    swaps: int | None = None,
    gems: int | None = None,
    on_event: OnEvent = ignore,
    **choices: Any,
) -> Session:
    """Load the word list, so that a bad one is refused before any round begins.

    The `choices` are further fields of the `Session`, such as `restart`.
    """
    affordable = MOST_SWAPS if gems is None else min(MOST_SWAPS, gems // GEMS_A_SWAP)
    swaps = affordable * (gems is not None) if swaps is None else min(swaps, affordable)
    in_force = for_its_game(settings)
    rules = load_rules(in_force, lambda done, total: on_event(IndexingWords(done, total)))
    return Session(in_force, with_personal_words(rules), settings, swaps=swaps, gems=gems, **choices)


def reopened(session: Session, changes: dict[str, Any], source: str) -> Session:
    """The same session with other settings, which come from `source`."""
    every = {**session.changes, **{key: (value, source) for key, value in changes.items()}}
    sources = session.given.sources | {key: its for key, (_, its) in every.items()}
    values = {key: value for key, (value, _) in every.items()}
    in_force = for_its_game(replace(session.given, **values, sources=sources))
    rules = with_personal_words(load_rules(in_force))
    return blocking(replace(session, settings=in_force, rules=rules, changes=every), session.blocked)


def blocking(session: Session, words: Sequence[str]) -> Session:
    if not words:
        return session
    rules = replace(session.rules, dictionary=session.rules.dictionary.edited(block=words))
    return replace(session, rules=rules, blocked=words)
