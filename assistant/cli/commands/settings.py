import json
from typing import Any

import click

from assistant.cli import options
from assistant.cli.output import console
from assistant.settings.load import user_file, write_starting_file
from assistant.settings.rules import values_in_force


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
        sentence = f"Wrote {user_file()}. Take the # off a line to change it."
        console.result(as_json, {"file": str(user_file())}, sentence)
        return
    entries = values_in_force(options.settings_from(given))
    if as_json:
        record = {key: {"value": value, "source": source} for key, (value, source) in entries.items()}
        console.print_json({"file": str(user_file()), "settings": record})
        return
    for key, (value, source) in entries.items():
        text = value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
        console.out(console.escape(f"{f'{key}: {text}':32}  # {source}"))
    absent = "" if user_file().exists() else ", which `boggle-assist settings init` starts"
    console.err(console.escape(f"Your file is {user_file()}{absent}"))
