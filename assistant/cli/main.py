"""The `boggle-assist` command. It imports only the subcommand that runs, and reports its errors."""

import gc
import io
import os
import sys
from importlib import import_module

import click
from click.shell_completion import shell_complete

from assistant.cli import exit_codes, options
from assistant.cli.exit_codes import ExitCode
from assistant.cli.output import console, logs, messages, records
from assistant.cli.text_input import is_picture
from assistant.desktop.windows.backend import WindowsBackend
from assistant.errors import AssistError
from solver import SolverError

PROGRAM = "boggle-assist"
COMPLETION_VARIABLE = "_BOGGLE_ASSIST_COMPLETE"
COMMANDS = {
    "app": "Open the app: a page that does it all, on this computer or a phone.",
    "capture": "Read the board on the screen or in images, and list or enter its words.",
    "watch": "Keep running, with hotkeys: F8 lists the words, F9 enters them.",
    "solve": "List the words of a board given as text.",
    "check": "Say whether words count.",
    "roll": "Print a board from the real dice.",
    "practice": "Open a local game to try everything on.",
    "doctor": "Check this machine, and say how to fix what is missing.",
    "launcher": "Add the app to the system's menu.",
    "settings": "Show the settings in force, or start your own file.",
    "words": "Add words to your personal list, or block them.",
    "region": "Save a part of the screen under a name.",
    "profiles": "List the games that play has learnt, or forget one.",
    "stop": "Stop the copy that is entering words.",
    "completion": "Print the tab-completion script for a shell.",
}


class _LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return import_module(f"assistant.cli.commands.{cmd_name}").command if cmd_name in COMMANDS else None

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl(list(COMMANDS.items()))


@click.group(
    cls=_LazyGroup, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100}
)
@click.version_option(package_name=PROGRAM, message="%(prog)s %(version)s")
@options.verbose
def group() -> None:
    """Reads a word-grid game off the screen, finds every word, and can enter them.

    \b
    Examples:
      boggle-assist app                   open the app
      boggle-assist practice              open a game to try it on
      boggle-assist capture               list the words of the board on the screen
      boggle-assist capture --play        and type them in
      boggle-assist solve PERS LATG SINE TERS
    """


def main() -> None:
    arguments = sys.argv[1:]
    if WindowsBackend().suits():
        from assistant.desktop.windows.streams import absent_stream, prepared_output

        sys.stdin = sys.stdin or absent_stream("r")
        sys.stdout, sys.stderr = prepared_output(sys.stdout), prepared_output(sys.stderr)
        arguments = _expanded_for_windows(arguments)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    try:
        code = run(arguments)
        sys.stdout.flush()
    except BrokenPipeError:
        # Python flushes once more as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        code = ExitCode.DONE
    # All is written and closed. Collecting every object on the way out would add a sixth to a `solve`.
    gc.freeze()
    sys.exit(int(code))


def _expanded_for_windows(arguments: list[str]) -> list[str]:
    """Whatever `capture` is given is a picture, but for the values of its options."""
    from assistant.desktop.windows.arguments import expanded

    if "capture" not in arguments:
        return expanded(arguments)
    from assistant.cli.commands.capture import command

    with_value = {
        name
        for option in command.params
        if isinstance(option, click.Option) and not option.is_flag
        for name in option.opts
    }
    after = range(arguments.index("capture") + 1, len(arguments))
    return expanded(arguments, [place for place in after if arguments[place - 1] not in with_value])


def run(arguments: list[str]) -> int:
    """The exit code. click's own `main` is not used, since it ends a closed pipe and Ctrl-C with code 1."""
    if instruction := os.environ.get(COMPLETION_VARIABLE):
        return shell_complete(group, {}, PROGRAM, COMPLETION_VARIABLE, instruction)
    try:
        with group.make_context(PROGRAM, _spelt_out(arguments)) as context:
            return int(group.invoke(context) or ExitCode.DONE)
    except click.exceptions.Exit as end:
        return end.exit_code
    except (KeyboardInterrupt, click.Abort):
        return ExitCode.INTERRUPTED
    except click.exceptions.NoArgsIsHelpError as error:
        error.show()
        return ExitCode.BAD_INPUT
    except click.UsageError as error:
        command = error.ctx.command_path if error.ctx else PROGRAM
        _report(f"{_elsewhere(error) or error.format_message()} See: {command} --help", arguments)
        return ExitCode.BAD_INPUT
    except (AssistError, SolverError) as error:
        logs.log_causes(error)
        _report(messages.describe(error), arguments)
        return exit_codes.for_error(error)


def _spelt_out(arguments: list[str]) -> list[str]:
    """What people try first means what they expect."""
    match arguments:
        case ["help", *command]:
            return [*command[:1], "--help"]
        case ["play", *rest]:
            return ["capture", "--play", *rest]
        case [first, *_] if is_picture(first):
            return ["capture", *arguments]
    return list(arguments)


def _elsewhere(error: click.UsageError) -> str | None:
    """An option of another command is no misspelling of one of this command's."""
    if not (isinstance(error, click.NoSuchOption) and error.ctx):
        return None
    having = []
    for name in ("capture", "watch", "solve", "practice"):
        command = group.get_command(error.ctx, name)
        if command and any(error.option_name in option.opts for option in command.params):
            having.append(f"`{name}`")
    if not having:
        return None
    wants_fewer = (error.ctx.info_name, error.option_name) == ("solve", "--limit")
    instead = " To see only the best words, use --steps N." * wants_fewer
    return f"{error.option_name} is an option of {', '.join(having)}.{instead}"


def _report(message: str, arguments: list[str]) -> None:
    console.error(message)
    if "--json" in arguments:
        console.print_json(records.failure(None, "error", message))
