import click

from assistant.cli import options
from assistant.errors import BadInput
from assistant.settings.load import load_settings
from assistant.settings.store import ALL_GAMES, PERSONAL_WORDS
from assistant.show import console
from solver.board import capitals, is_letters
from solver.words.wordfile import LONGEST_WORD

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
        raise BadInput(f"`words {action}` takes {'no words' if texts else 'at least one word'}")
    words = [capitals(text) for text in texts]
    for word in words:
        if not is_letters(word) or len(word) > LONGEST_WORD:
            raise BadInput(f"{word!r} is not a word of letters only; nothing was changed")
    if action != "list":
        _change(action, words, scope)
    stored = {
        name: entries
        for name, entries in PERSONAL_WORDS.read().items()
        if game is None or name in (scope, ALL_GAMES)
    }
    if as_json:
        console.emit({"file": str(PERSONAL_WORDS.path), "words": stored})
    elif action != "list":
        console.say(console.plain(f"{_DONE[action]} {', '.join(words)} for {_name(scope)}."))
    else:
        lines = [
            f"{how:5} {word} ({_name(name)})"
            for name, entries in stored.items()
            for word, how in entries.items()
        ]
        console.say(*map(console.plain, lines or ["Your personal list is empty."]))


def _name(scope: str) -> str:
    return "all games" if scope == ALL_GAMES else scope


def _change(action: str, words: list[str], scope: str) -> None:
    with PERSONAL_WORDS.editing() as stored:
        entries = {capitals(word): how for word, how in stored.pop(scope, {}).items()}
        if action != "forget":
            entries |= dict.fromkeys(words, action)
        elif absent := [word for word in words if word not in entries]:
            raise BadInput(
                f"{', '.join(absent)}: not in your list for {_name(scope)}; see `boggle-assist words list`"
            )
        else:
            entries = {word: how for word, how in entries.items() if word not in words}
        if entries:
            stored[scope] = dict(sorted(entries.items()))
