import click

from assistant.cli import options
from assistant.cli.output import console
from assistant.play.instance_lock import ask_to_stop


@click.command("stop")
@options.output
def command(as_json: bool) -> None:
    """Stop the copy that is entering words. On Wayland, give this a desktop shortcut.

    \b
    Example, for sway's configuration:
      bindsym F10 exec boggle-assist stop
    """
    was_playing = ask_to_stop()
    if as_json:
        console.print_json({"was_playing": was_playing})
    else:
        console.out("Stopping." if was_playing else "Nothing is playing.")
