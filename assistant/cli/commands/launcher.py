import click

from assistant.cli import options
from assistant.cli.output import console
from assistant.desktop.backend import APP_NAME
from assistant.doctor.launcher import add_launcher, remove_launcher


@click.command("launcher")
@click.option("--remove", is_flag=True, help="Take it out of the menu again.")
@options.output
def command(remove: bool, as_json: bool) -> None:
    """Add the app to the system's menu, so that it starts with a click.

    \b
    Examples:
      boggle-assist launcher
      boggle-assist launcher --remove
    """
    if remove:
        was_there = remove_launcher()
        sentence = f"{APP_NAME} {'is no longer' if was_there else 'was not'} in the menu."
        console.result(as_json, {"removed": was_there}, sentence)
    else:
        file = str(add_launcher())
        console.result(as_json, {"file": file}, f"{APP_NAME} is in the menu: {file}")
