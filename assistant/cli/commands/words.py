from typing import Any

import click

from assistant.cli import options
from assistant.cli.output import console
from assistant.errors import BadInputError
from assistant.memory.personal_words import (
    ALL_GAMES,
    ALL_LANGUAGES,
    PERSONAL_WORDS,
    change_personal_words,
    in_language,
    scope_name,
)
from assistant.settings.schema import AUTO
from solver.words.language import LANGUAGES

_DONE = {"add": "Added", "block": "Blocked", "forget": "Forgot"}


@click.command("words")
@click.argument("action", type=click.Choice(["list", *_DONE]), default="list")
@click.argument("texts", nargs=-1, metavar="[WORD]...")
@click.option("--game", metavar="NAME", help="For this game only, rather than for all.")
@options.language
@options.config
@options.output
def command(action: str, texts: tuple[str, ...], as_json: bool, **given: Any) -> None:
    """Keep your personal list: words to add, and words never to show or enter. Each has a language.

    \b
    Examples:
      boggle-assist words add qapik
      boggle-assist words add --language de yolo
      boggle-assist words block --game wordhunt aahed aalii
      boggle-assist words forget qapik
      boggle-assist words list
    """
    settings = options.settings_from(given)
    scope = ALL_GAMES if given["game"] is None or settings.game == AUTO else settings.game
    language = options.language_of(settings)
    if (action == "list") == bool(texts):
        raise BadInputError(f"`words {action}` takes {'no words' if texts else 'at least one word'}")
    words = [] if action == "list" else change_personal_words(action, list(texts), scope, language)
    stored = {
        code: {
            name: entries
            for name, entries in by_game.items()
            if scope == ALL_GAMES or name in (scope, ALL_GAMES)
        }
        for code, by_game in PERSONAL_WORDS.read().items()
        if given["language"] is None or code in (language.code, ALL_LANGUAGES)
    }
    if as_json:
        record = {"file": str(PERSONAL_WORDS.path), "language": language.code}
        console.print_json({**record, "words": in_language(stored, language), "languages": stored})
    elif action != "list":
        done = f"{_DONE[action]} {', '.join(words)} for {scope_name(scope)}"
        console.out(console.escape(done + f", in {language.name}" * (action != "forget") + "."))
    else:
        lines = [
            f"{how:5} {word} ({scope_name(name)}) in {_language_name(code)}"
            for code, by_game in stored.items()
            for name, entries in by_game.items()
            for word, how in entries.items()
        ]
        console.out(*map(console.escape, lines or ["Your personal list is empty."]))


def _language_name(code: str) -> str:
    return LANGUAGES[code].name if code in LANGUAGES else "all languages" if code == ALL_LANGUAGES else code
