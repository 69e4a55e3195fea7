"""Brings an older settings file up to date in memory, so that the user's own text is never rewritten."""

from typing import Any


def _from_version_1(document: dict[Any, Any]) -> None:
    document.pop("words_ahead", None)
    games = document.get("games")
    # In version 1 a game with one of these names was the user's own, and did not change that preset.
    for name, rules in games.items() if isinstance(games, dict) else ():
        if str(name).lower() in ("spellcast", "friends", "party", "superbig") and isinstance(
            rules, dict | None
        ):
            document["games"][name] = {"based_on": "boggle", **(rules or {})}


# Each turns the document of one version, from 1, into that of the next. It has not been validated yet.
UPGRADES = (_from_version_1,)
VERSION = len(UPGRADES) + 1
