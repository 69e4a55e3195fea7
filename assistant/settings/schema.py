"""The settings and their types. Their defaults are in config.yaml alone."""

from __future__ import annotations

from dataclasses import dataclass, fields
from typing import TYPE_CHECKING

# It imports msgspec, which a run with no settings of its own does not need.
if TYPE_CHECKING:
    from assistant.settings import types

# The sources of a value that are not a file.
DEFAULT = "default"
OVERRIDE = "flag"
PICTURE = "picture"  # The board has shown it, even one that was typed.
# With the first for its game, a board is played by the rules of the second unless it shows another game.
AUTO, USUAL_GAME = "auto", "boggle"


@dataclass(frozen=True)
class Settings:
    """The values in force. config.yaml explains each of them."""

    game: types.GameName
    words: types.Tier | None
    dictionary: types.Name | None
    language: types.LanguageCode
    min_length: types.Length | None
    max_length: types.Length | None
    sort: types.Sort
    allow_slurs: types.Switch
    ocr: types.Reader
    region: types.Region | None
    monitor: types.Monitor | None
    delay: types.Wait
    countdown: types.Wait
    input: types.InputMethod | None
    submit: types.Submit
    order: types.Order
    limit: types.Count | None
    seconds: types.Amount | None
    points: types.Count | None
    tile_delay: types.TileDelay
    watch_tiles: types.Switch
    word_delay: types.WordDelay
    cover_seconds: types.Wait
    overlay: types.Switch
    keys: dict[str, str]  # action -> hotkey
    games: dict[str, types.UserGame]
    sources: dict[str, str]  # where each value came from, by its dotted name

    def is_overridden(self, key: str) -> bool:
        """Whether the value was given for this run alone."""
        return self.sources[key] == OVERRIDE


# The settings that an entry under `games` may give for that game alone. They are no rules of the game.
PER_GAME = ("dictionary", "language", "region", "submit", "order", "tile_delay", "watch_tiles", "word_delay")
# The settings that are tables. A stronger layer replaces single entries of these, not the whole table.
TABLES = ("keys", "games")
KEYS = tuple(field.name for field in fields(Settings) if field.name not in (*TABLES, "sources"))
