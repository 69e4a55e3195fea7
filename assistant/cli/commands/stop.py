import click

from assistant.cli import options
from assistant.cli.output import console
from assistant.play.instance_lock import ask_to_stop, was_killed


@click.command("stop")
@options.output
def command(as_json: bool) -> None:
    """Stop the copy that is entering words. On Wayland, give this a desktop shortcut.

    After a play that was killed, this lets go of the button and restores the keyboard.

    \b
    Example, for sway's configuration:
      bindsym F10 exec boggle-assist stop
    """
    was_playing = ask_to_stop()
    if killed := was_killed():
        _clean_up()
    lines = ["Stopping." if was_playing else "Nothing is playing."]
    lines += ["The last play was killed, so the keyboard and the button were restored."] * killed
    console.result(as_json, {"was_playing": was_playing}, *lines)


def _clean_up() -> None:
    """These imports would slow a plain stop."""
    from assistant.desktop.choice import choose_backend
    from assistant.pipeline.connect import clean_up_after_a_kill

    with choose_backend().connect() as desktop:
        clean_up_after_a_kill(desktop)
