"""Each shipped language, from a picture of its board to the practice game's own record."""

import cv2
import pytest

from assistant.settings.rules import Rules
from solver import Dictionary, Game
from solver.words.language import LANGUAGES
from tests.e2e.conftest import only_in_full


@pytest.mark.parametrize(
    ("code", "layout", "board", "word"),
    [
        only_in_full("en", "us", "EMOT RIJA LNSU CDPB", "EMOJIS"),
        only_in_full("de", "de", "KÄSE RENT BLUM OHIG", "KÄSEN"),
        only_in_full("fr", "fr", "ECOL RASE TNIU MDPB", "ÉCOLES"),
        only_in_full("es", "es", "NIÑO ARES TLUM CDPB", "NIÑOS"),
        only_in_full("nl", "us", "IDEE RANE TLOK MUSB", "IDEEËN"),
        ("pl", "pl", "ŁĄKA ŻEIM TORS NUWY", "ŁĄKAMI"),
    ],
)
@pytest.mark.needs("setxkbmap")
@pytest.mark.own_display
def test_a_board_is_read_solved_and_typed(desktop, code, layout, board, word):
    desktop.run("setxkbmap", layout, check=True)
    rules = Rules(Game.preset("boggle"), Dictionary.shipped(code), "", LANGUAGES[code])
    game = desktop.practice(board=board, rules=rules)
    cv2.imwrite(str(shot := desktop.home / "shot.png"), desktop.screenshot())
    read = desktop.assist("capture", shot, "--language", code, "--json").result()
    assert read["rows"] == [list(row) for row in board.split()]
    letters = {each["word"]: each.get("letters", each["word"]) for each in read["words"]}
    played = desktop.play(
        "--language", code, "--input", "type", "--starts", word[0], "--order", "score"
    ).result()
    record = game.record()
    assert word in played["entered"] and record["rejected"] == []
    assert record["accepted"] == [letters[each] for each in played["entered"]]
