import click
from click.shell_completion import get_completion_class

from assistant.cli import options
from assistant.cli.main import COMPLETION_VARIABLE
from assistant.cli.output import console


@click.command("completion")
@click.argument("shell", type=click.Choice(["bash", "zsh", "fish"]))
@options.output
def command(shell: str, as_json: bool) -> None:
    """Print the tab-completion script for a shell.

    \b
    Examples, for ~/.bashrc and for fish:
      eval "$(boggle-assist completion bash)"
      boggle-assist completion fish | source
    """
    root, kind = click.get_current_context().find_root(), get_completion_class(shell)
    assert kind
    script = kind(root.command, {}, root.command_path, COMPLETION_VARIABLE).source()
    console.result(as_json, {"shell": shell, "script": script}, script)
