"""Options that several commands share, and the values that they become."""

import re
from collections.abc import Callable
from typing import Any

import click

from assistant.cli.output import console, logs, messages, progress
from assistant.cli.output.listing import Listing
from assistant.cli.text_input import read_input
from assistant.errors import BadInputError
from assistant.pipeline.hints import HINT_KINDS
from assistant.pipeline.session import Session, WordFilter, open_session
from assistant.settings import parsing
from assistant.settings.load import load_settings
from assistant.settings.schema import INPUT_CHOICES, KEYS, ORDERS, READERS, SORTS, Settings
from solver.board import Position, is_letters
from solver.files import read_text
from solver.game import presets
from solver.words.language import LANGUAGES
from solver.words.lexicon import TIERS

Decorator = Callable[[Callable[..., Any]], Callable[..., Any]]
Options = dict[str, Any]

# This type is for tab completion alone. Our own messages say what is wrong with a file.
_FILE = click.Path(readable=False)
# The options that decide which words a board has.
_WORD_OPTIONS = (
    "config game words dictionary language min_length max_length starts ends contains uses avoids".split()
)


def _together(*options: Decorator) -> Decorator:
    def apply(command: Callable[..., Any]) -> Callable[..., Any]:
        for option in reversed(options):
            command = option(command)
        return command

    return apply


def _one_of(*names: str) -> "click.Choice[str]":
    return click.Choice(names, case_sensitive=False)


def _games(_context: object, _option: object, typed: str) -> list[str]:
    return [name for name in presets() if name.startswith(typed)]


def _show_log(_context: object, _option: object, wanted: bool) -> None:
    if wanted:
        logs.show_log()


verbose = click.option(
    "-v",
    "--verbose",
    is_flag=True,
    expose_value=False,
    callback=_show_log,
    help="Log each decision and its timing.",
)
output = _together(
    click.option("--json", "as_json", is_flag=True, help="Print JSON, one object a line."), verbose
)
config = click.option("--config", type=_FILE, metavar="FILE", help="Settings that override your own file.")
game = click.option(
    "--game", metavar="NAME", shell_complete=_games, help="boggle (the default), another preset, or your own."
)
rules = _together(
    game,
    click.option("--words", type=_one_of(*TIERS), help="The tier of the shipped word list."),
    click.option("--dictionary", type=_FILE, metavar="FILE", help="Use this word list instead."),
    click.option("--language", type=_one_of(*LANGUAGES), help="Its spelling rules."),
    click.option("--min-length", metavar="N", help="The shortest word."),
    click.option("--max-length", metavar="N", help="The longest word."),
    config,
)
listing = _together(
    click.option("--sort", type=_one_of(*SORTS), help="How words are listed."),
    click.option("--all", "whole", is_flag=True, help="List every word, even if the grid scrolls away."),
    click.option(
        "--steps",
        type=click.IntRange(1),
        is_flag=False,
        flag_value=8,
        metavar="[N]",
        help="Show the best words as small grids with numbered steps.",
    ),
    click.option(
        "--hint",
        type=_one_of(*HINT_KINDS),
        is_flag=False,
        flag_value="lengths",
        help="Show only a hint, with no spoilers.",
    ),
    click.option(
        "--found", type=_FILE, metavar="FILE", help="The words that you have: show what you missed."
    ),
    click.option("--starts", "--starts-with", metavar="LETTERS", help="Only words that start so."),
    click.option("--ends", "--ends-with", metavar="LETTERS", help="Only words that end so."),
    click.option("--contains", metavar="LETTERS", help="Only words that contain this run of letters."),
    click.option("--uses", metavar="ROW,COL", multiple=True, help="Only words through this tile."),
    click.option("--avoids", metavar="ROW,COL", multiple=True, help="Only words that keep off this tile."),
)
screen = _together(
    click.option("--region", metavar="L,T,W,H|NAME", help="Look only here."),
    click.option("--monitor", metavar="N", help="Look only at this monitor, counted from 1."),
    click.option("--ocr", type=_one_of(*READERS), help="The reader of the tiles."),
)
entering = _together(
    click.option("--input", type=_one_of(*INPUT_CHOICES), help="How words are entered; auto finds out."),
    click.option("--submit", metavar="auto|enter|last|X,Y", help="What ends a clicked word."),
    click.option("--order", type=_one_of(*ORDERS), help="Which words go first."),
    click.option("--limit", metavar="N", help="Enter at most this many words."),
    click.option("--seconds", metavar="S", help="Enter words for at most this long."),
    click.option("--restart", is_flag=True, help="Enter again the words that this board has had."),
)


def settings_from(options: Options) -> Settings:
    """An option that has the name of a setting overrides that setting."""
    return load_settings(options.get("config"), {key: options[key] for key in KEYS if key in options})


def session_from(options: Options, settings: Settings) -> Session:
    word_filter, found = _filter_from(options), _found_from(options)
    with progress.indexing() as on_event:
        session = open_session(
            settings,
            word_filter=word_filter,
            found=found,
            restart=options.get("restart", False),
            on_event=on_event,
        )
    console.err(*(f"Warning: {console.escape(warning)}" for warning in messages.warnings(session)))
    return session


def listing_from(options: Options) -> Listing:
    return Listing(options["hint"], options["steps"] or 0, options["whole"])


def word_flags(options: Options, settings: Settings) -> list[tuple[str, str]]:
    """The flags and values with which another command finds the same words."""
    # A game from the settings is named too, so that the user sees which rules apply.
    given = options | ({} if settings.game == "boggle" else {"game": settings.game})
    return [
        (messages.flag_for(name), value)
        for name in _WORD_OPTIONS
        for value in (given[name] if isinstance(given[name], tuple) else [given[name]])
        if value is not None
    ]


def _found_from(options: Options) -> list[str] | None:
    if (name := options.get("found")) is None:
        return None
    text = read_input() if name == "-" else read_text(name)
    return [word for entry in re.split(r"[\s,;]+", text) if is_letters(word := entry.strip("\"'*.[]"))]


def _filter_from(options: Options) -> WordFilter:
    starts, ends, contains = (options.get(name) or "" for name in ("starts", "ends", "contains"))
    for text in (starts, ends, contains):
        if text and not is_letters(text):
            raise BadInputError(
                f"{text!r} is not a run of letters, which --starts, --ends and --contains need"
            )
    uses, avoids = (
        tuple(position(text, f"--{name}") for text in options.get(name, ())) for name in ("uses", "avoids")
    )
    return WordFilter(starts, ends, contains, uses, avoids)


def position(text: str, flag: str) -> Position:
    try:
        row, column = parsing.integers(text, "ROW,COL")
    except ValueError as error:
        raise BadInputError(f"{flag}: {error}") from error
    if min(row, column) < 1:
        raise BadInputError(f"{flag} {text}: rows and columns count from 1")
    return row - 1, column - 1
