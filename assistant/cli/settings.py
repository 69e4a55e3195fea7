import json
from typing import Any

import click

from assistant.cli import options
from assistant.settings.load import user_file, write_starting_file
from assistant.settings.rules import game_in_force
from assistant.settings.schema import CHECKS, Settings
from assistant.show import console


@click.command("settings")
@click.argument("action", type=click.Choice(["show", "init"]), default="show")
@options.rules
@options.output
def command(action: str, as_json: bool, **given: Any) -> None:
    """Show the settings in force, each with its source. `init` starts your own file.

    \b
    Examples:
      boggle-assist settings
      boggle-assist settings init
      boggle-assist settings --config club.yaml --game wordhunt
    """
    if action == "init":
        write_starting_file()
        if as_json:
            console.emit({"file": str(user_file())})
        else:
            console.say(console.plain(f"Wrote {user_file()}. Take the # off a line to change it."))
        return
    entries = _entries(options.settings_from(given))
    if as_json:
        record = {key: {"value": value, "source": source} for key, (value, source) in entries.items()}
        console.emit({"file": str(user_file()), "settings": record})
        return
    for key, (value, source) in entries.items():
        text = value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
        console.say(console.plain(f"{f'{key}: {text}':32}  # {source}"))
    absent = "" if user_file().exists() else ", which `boggle-assist settings init` starts"
    console.remark(console.plain(f"Your file is {user_file()}{absent}"))


def _entries(settings: Settings) -> dict[str, tuple[Any, str]]:
    game = game_in_force(settings)
    entries = {key: (getattr(settings, key), settings.sources[key]) for key in CHECKS}
    for key, (value, _) in entries.items():
        if value is None and getattr(game, key, None) is not None:
            entries[key] = getattr(game, key), f"game {game.name}"
    for group in ("keys", "games"):
        for name, value in getattr(settings, group).items():
            entries[f"{group}.{name}"] = value, settings.sources[f"{group}.{name}"]
    return entries
