"""Options that several commands share, and the values that they become."""

import re
from collections.abc import Callable, Iterable
from contextlib import closing
from typing import Any

import click

from assistant.cli.output import console, logs, messages, progress
from assistant.cli.output.listing import Listing
from assistant.cli.text_input import read_input
from assistant.errors import BadInputError
from assistant.pipeline.hints import HINT_KINDS
from assistant.pipeline.session import Session, WordFilter, open_session
from assistant.settings import parsing
from assistant.settings.choices import INPUT_CHOICES, ORDERS, READERS, SORTS
from assistant.settings.load import load_settings
from assistant.settings.rules import for_its_game
from assistant.settings.schema import AUTO, KEYS, Settings
from solver import SolverError, Tile
from solver.board import Position, is_letters
from solver.files import read_text
from solver.game import presets
from solver.search.swaps import GEMS_A_SWAP, MOST_SWAPS
from solver.words.language import LANGUAGES, Language
from solver.words.lexicon import TIERS

Decorator = Callable[[Callable[..., Any]], Callable[..., Any]]
Options = dict[str, Any]

# This type is for tab completion alone. Our own messages say what is wrong with a file.
_FILE = click.Path(readable=False)
# The options that decide which words a board has.
_WORD_OPTIONS = (
    "config game words dictionary language min_length max_length starts ends contains uses avoids".split()
)
# The options that are no settings, and go into the session as they are.
_SESSION_OPTIONS = ("restart", "swaps", "gems", "hint", "teach", "trace")
# The headings of the help, the everyday one first. Each option is listed by its long name.
_GROUPS = {
    "Everyday": "play game language overlay auto phone steps hint fix",
    "Which words count": "words dictionary min-length max-length swaps gems",
    "Showing words": "sort all found starts ends contains uses avoids",
    "Entering words": "dry-run limit seconds points order input submit teach trace restart",
    "Finding the board": "region monitor delay clipboard ocr annotate paths",
}


class GroupedCommand(click.Command):
    """For a command with too many options for one list."""

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        options = self.get_params(ctx)
        by_flag = {flag: option for option in options for flag in option.opts}
        groups = {
            group: [by_flag[f"--{name}"] for name in names.split() if f"--{name}" in by_flag]
            for group, names in _GROUPS.items()
        }
        groups["Other"] = [each for each in options if not any(each in group for group in groups.values())]
        for group, members in groups.items():
            if records := [record for each in members if (record := each.get_help_record(ctx))]:
                with formatter.section(group):
                    formatter.write_dl(records, col_max=24)


class Between(click.ParamType[int]):
    """A whole number. click's own range would show in the help as a formula."""

    name = "N"  # The help shows this after the flag.

    def __init__(self, least: int, most: int | None = None) -> None:
        self._range = click.IntRange(least, most)

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> int:
        return int(self._range.convert(value, param, ctx))


def _together(*options: Decorator) -> Decorator:
    def apply(command: Callable[..., Any]) -> Callable[..., Any]:
        for option in reversed(options):
            command = option(command)
        return command

    return apply


def _choice(flag: str, metavar: str, names: Iterable[str], help: str, **more: Any) -> Decorator:
    """An option that takes one of a few names, in either case."""
    kind = click.Choice(names, case_sensitive=False)
    return click.option(flag, type=kind, metavar=metavar, help=help, **more)


def _games(_context: object, _option: object, typed: str) -> list[str]:
    return [name for name in (AUTO, *presets()) if name.startswith(typed)]


def _show_log(_context: object, _option: object, wanted: bool) -> None:
    if wanted:
        logs.show_log()


_SHIPPED = ", ".join(code for code, each in LANGUAGES.items() if not each.list_source)
_NOT_SHIPPED = ", ".join(code for code, each in LANGUAGES.items() if each.list_source)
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
language = _choice("--language", "CODE", LANGUAGES, f"{_SHIPPED}; with --dictionary also {_NOT_SHIPPED}.")
rules = _together(
    click.option(
        "--game",
        metavar="NAME",
        shell_complete=_games,
        help=f"{', '.join(presets())}, or your own. The default, auto, recognises it from the board.",
    ),
    _choice("--words", "SIZE", TIERS, "Only common words, a standard dictionary's, or the whole wide list."),
    click.option("--dictionary", type=_FILE, metavar="FILE", help="Use this word list instead."),
    language,
    click.option("--min-length", metavar="N", help="The shortest word."),
    click.option("--max-length", metavar="N", help="The longest word."),
    config,
)
swaps = _together(
    click.option(
        "--swaps",
        type=Between(0, MOST_SWAPS),
        help=f"Add the best words that changing up to N tiles allows, at most {MOST_SWAPS}. Not in play.",
    ),
    click.option(
        "--gems", type=Between(0), help=f"The gems that you have. Each {GEMS_A_SWAP} pay for one swap."
    ),
)
sort = _choice(
    "--sort",
    "HOW",
    SORTS,
    "List by score, length, alpha, or finger: related words together, for entering by hand.",
)
listing = _together(
    swaps,
    sort,
    click.option("--all", "whole", is_flag=True, help="List every word, even if the grid scrolls away."),
    click.option(
        "--steps",
        type=Between(1),
        is_flag=False,
        flag_value=8,
        metavar="[N]",
        help="Show the best words as small grids with numbered steps.",
    ),
    _choice(
        "--hint",
        "[KIND]",
        HINT_KINDS,
        "No spoilers: only counts by lengths or by starting tiles, first letters, or one word.",
        is_flag=False,
        flag_value="lengths",
    ),
    click.option(
        "--found",
        type=_FILE,
        metavar="FILE",
        multiple=True,
        help="The words that you have: show what you missed. It can be repeated.",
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
    _choice("--ocr", "READER", READERS, "builtin, tesseract, or auto for both."),
)
fix = click.option("--fix", metavar="ROW,COL=TILE", multiple=True, help="Correct a tile, counting from 1.")
watching = _together(
    click.option("--overlay/--no-overlay", default=None, help="Draw each word over the board, as you play."),
    click.option(
        "--auto", is_flag=True, help="Solve each new board with no key pressed. It never plays by itself."
    ),
)
entering = _together(
    _choice("--input", "WAY", INPUT_CHOICES, "type, drag, click, or auto, which finds out."),
    click.option(
        "--submit",
        metavar="HOW",
        help="What ends a clicked word: auto, enter, its last tile again, or a button at X,Y.",
    ),
    _choice("--order", "HOW", ORDERS, "Enter words by score, length, or rate: points a second."),
    click.option("--limit", metavar="N", help="Enter at most this many words."),
    click.option("--seconds", metavar="S", help="Enter words for at most this long."),
    click.option("--points", metavar="N", help="Stop once the score has risen by this much."),
    click.option("--teach", is_flag=True, help="Wait for you to enter one word, then go on the same way."),
    click.option("--trace", type=_FILE, metavar="FILE", help="Save what play saw and decided, as a zip."),
    click.option(
        "--restart", is_flag=True, help="Also enter the words that an earlier play entered on this board."
    ),
)


def settings_from(options: Options) -> Settings:
    """An option that has the name of a setting overrides that setting."""
    overrides = {key: options[key] for key in KEYS if key in options}
    return load_settings(options.get("config"), overrides, options.get("defaults"))


def language_of(settings: Settings) -> Language:
    return LANGUAGES[for_its_game(settings).language]


def session_from(options: Options, settings: Settings | None = None) -> Session:
    settings = settings or settings_from(options)
    choices = {name: options[name] for name in _SESSION_OPTIONS if name in options}
    choices |= {"word_filter": _filter_from(options), "found": _found_from(options)}
    with closing(progress.Bar()) as bar:
        session = open_session(settings, on_event=bar.on_event, **choices)
    console.warn(*messages.warnings(session))
    return session


def watched_files(options: Options) -> list[str]:
    """Those that flags name, and whose changes a running command should take."""
    return [name for name in (options["config"], *options.get("found", ())) if name not in (None, "-")]


def corrections(texts: Iterable[str], language: Language) -> dict[Position, Tile]:
    tiles = {}
    for text in texts:
        place, equals, tile = text.partition("=")
        if not equals:
            raise BadInputError(f"--fix {text}: write ROW,COL=TILE, as in 2,3=Q")
        try:
            tiles[_position(place, "--fix")] = Tile.parse(language.capitals(tile.strip()))
        except SolverError as error:
            raise BadInputError(f"--fix {text}: {error}") from error
    return tiles


def listing_from(options: Options) -> Listing:
    return Listing(options["hint"], options["steps"] or 0, options["whole"])


def word_flags(options: Options, settings: Settings) -> list[tuple[str, str]]:
    """The flags and values with which another command finds the same words."""
    # A game from the settings is named too, so that the user sees which rules apply.
    given = options | ({} if settings.game == AUTO else {"game": settings.game})
    swaps = [(f"--{name}", str(options[name])) for name in ("swaps", "gems") if options[name] is not None]
    return swaps + [
        (messages.flag_for(name), value)
        for name in _WORD_OPTIONS
        for value in (given[name] if isinstance(given[name], tuple) else [given[name]])
        if value is not None
    ]


def _found_from(options: Options) -> list[str] | None:
    """Standard input can be read only once, so a running command keeps it as `input_text`."""
    if not (names := options.get("found")):
        return None
    text = " ".join(
        options.get("input_text") or read_input() if name == "-" else read_text(name) for name in names
    )
    return [word for entry in re.split(r"[\s,;]+", text) if is_letters(word := entry.strip("\"'*.[]"))]


def _filter_from(options: Options) -> WordFilter:
    starts, ends, contains = (options.get(name) or "" for name in ("starts", "ends", "contains"))
    for text in (starts, ends, contains):
        if text and not is_letters(text):
            raise BadInputError(
                f"{text!r} is not a run of letters, which --starts, --ends and --contains need"
            )
    uses, avoids = (
        tuple(_position(text, f"--{name}") for text in options.get(name, ())) for name in ("uses", "avoids")
    )
    return WordFilter(starts, ends, contains, uses, avoids)


def _position(text: str, flag: str) -> Position:
    try:
        row, column = parsing.integers(text, "ROW,COL")
    except ValueError as error:
        raise BadInputError(f"{flag}: {error}") from error
    if min(row, column) < 1:
        raise BadInputError(f"{flag} {text}: rows and columns count from 1")
    return row - 1, column - 1
