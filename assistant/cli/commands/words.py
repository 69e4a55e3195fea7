import click

from assistant.cli import options
from assistant.cli.output import console
from assistant.errors import BadInputError
from assistant.settings.load import load_settings
from assistant.settings.personal_words import ALL_GAMES, PERSONAL_WORDS, change_personal_words, scope_name

_DONE = {"add": "Added", "block": "Blocked", "forget": "Forgot"}


@click.command("words")
@click.argument("action", type=click.Choice(["list", *_DONE]), default="list")
@click.argument("texts", nargs=-1, metavar="[WORD]...")
@click.option("--game", metavar="NAME", help="For this game only, rather than for all.")
@options.config
@options.output
def command(action: str, texts: tuple[str, ...], game: str | None, config: str | None, as_json: bool) -> None:
    """Keep your personal list: words to add, and words never to show or enter.

    \b
    Examples:
      boggle-assist words add qapik
      boggle-assist words block --game wordhunt aahed aalii
      boggle-assist words forget qapik
      boggle-assist words list
    """
    scope = ALL_GAMES if game is None else load_settings(config, {"game": game}).game
    if (action == "list") == bool(texts):
        raise BadInputError(f"`words {action}` takes {'no words' if texts else 'at least one word'}")
    words = [] if action == "list" else change_personal_words(action, list(texts), scope)
    stored = {
        name: entries
        for name, entries in PERSONAL_WORDS.read().items()
        if game is None or name in (scope, ALL_GAMES)
    }
    if as_json:
        console.print_json({"file": str(PERSONAL_WORDS.path), "words": stored})
    elif action != "list":
        console.out(console.escape(f"{_DONE[action]} {', '.join(words)} for {scope_name(scope)}."))
    else:
        lines = [
            f"{how:5} {word} ({scope_name(name)})"
            for name, entries in stored.items()
            for word, how in entries.items()
        ]
        console.out(*map(console.escape, lines or ["Your personal list is empty."]))
