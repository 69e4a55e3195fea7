import numpy as np
import pytest

from assistant.frame import Frame
from assistant.vision.pipeline import read_frame
from assistant.vision.recognise.alphabet import ACCENTS, SHAPES, TURNS
from assistant.vision.recognise.letters import BoardPriors, guess_letters
from assistant.vision.recognise.network import TileScores
from solver.words.language import LANGUAGES, language_for
from tests.support import LIBERATION, picture, pixels, texts

pytestmark = pytest.mark.needs(LIBERATION)

# Each row runs backwards, since an alphabet in its order is no board.
RUSSIAN = [row[::-1] for row in ("АБВГДЕ", "ЖЗИЙКЛ", "МНОПРС", "ТУФХЦЧ", "ШЩЪЫЬЭ", "ЮЯЁОТА")]
GREEK = [row[::-1] for row in ("ΑΒΓΔΕΖ", "ΗΘΙΚΛΜ", "ΝΞΟΠΡΣ", "ΤΥΦΧΨΩ")]


def read(rows, code="en"):
    return read_frame(Frame(pixels(picture(rows, font=LIBERATION))), language=LANGUAGES[code])


@pytest.mark.parametrize(
    ("code", "rows"),
    [
        ("en", ["ŁĄKA", "SŻEĆ", "ŃÓŚŹ", "ĘMLZ"]),
        ("en", ["KEDİ", "AŞIR", "LÇNÜ", "TĞEÖ"]),
        ("en", ["ČĎĚŇ", "ŘŠŤŮ", "ŽÝÍÁ", "CDEN"]),
        ("en", ["ŐŰĂȘ", "ĀĒĪŪ", "ĖĮŲĶ", "OUAS"]),
        ("ru", RUSSIAN),
        ("ru", ["АВЕК", "МНОР", "СТХА"]),
        ("el", GREEK),
    ],
    ids=str,
)
def test_every_letter_of_the_alphabet_in_force_is_sure(code, rows):
    reading = read(rows, code)
    # A comma below and a cedilla are one mark to the reader.
    assert texts(reading.board) == [list(row.replace("Ș", "Ş")) for row in rows]
    assert (reading.is_in_doubt, reading.other_script) == (False, None)


@pytest.mark.parametrize(
    ("code", "rows", "capitals"),
    [
        ("tr", ["kedi", "aşır", "lçnm"], ["KEDİ", "AŞIR", "LÇNM"]),
        ("en", ["kedi", "ałżr", "lęnm"], ["KEDI", "AŁŻR", "LĘNM"]),
        ("ru", ["абве", "уфря", "дйлю"], ["АБВЕ", "УФРЯ", "ДЙЛЮ"]),
    ],
    ids=str,
)
def test_small_letters_become_the_capitals_of_their_language(code, rows, capitals):
    assert texts(read(rows, code).board) == [list(row) for row in capitals]


@pytest.mark.parametrize(
    ("code", "rows", "script"),
    [
        ("en", RUSSIAN, "Cyrillic"),
        ("en", GREEK, "Greek"),
        ("el", RUSSIAN, "Cyrillic"),
        ("ru", ["PERS", "LATG", "SINE"], "Latin"),
    ],
    ids=str,
)
def test_a_board_in_another_script_is_never_read_as_its_lookalikes(code, rows, script):
    reading = read(rows, code)
    assert texts(reading.board) == [list(row) for row in rows]
    assert (reading.other_script, reading.doubtful) == (script, list(reading.guesses))


def test_one_foreign_letter_is_doubtful_until_it_is_corrected():
    reading = read(["PERS", "LЖTG", "SINE"])
    assert (reading.doubtful, reading.board[1, 1].text, reading.other_script) == ([(1, 1)], "Ж", "Cyrillic")
    corrected = reading.corrected({(1, 1): reading.board[0, 0]})
    assert (corrected.is_in_doubt, corrected.other_script) == (False, None)


@pytest.mark.parametrize("code", ["en", "ru"])
def test_a_russian_keyboard_is_no_board(code):
    assert read(["ЙЦУКЕНГШЩЗХ", "ФЫВАПРОЛДЖЭ", ".ЯЧСМИТЬБЮ."], code) is None


@pytest.mark.parametrize("pitch", [26, 30, 36, 44])
def test_a_small_i_is_told_from_an_l_even_in_small_type(pitch):
    rows = ["rnso", "eirt", "bmiv", "twla"]
    reading = read_frame(Frame(pixels(picture(rows, pitch, font=LIBERATION))))
    assert (texts(reading.board), reading.doubtful) == ([list(row.upper()) for row in rows], [])


def test_among_small_latin_letters_a_y_is_not_doubted_for_the_cyrillic_one():
    def small(shares):
        shape = np.array([shares.get(each, 0) for each in SHAPES], np.float32)
        return TileScores(shape, np.eye(len(ACCENTS))[0], 0.99, np.eye(TURNS)[0], np.empty(0))

    tiles = [small({"Y": 0.08, "У": 0.92}), *(small({letter: 1}) for letter in "QGIJVDR")]
    guess = guess_letters(tiles[0], BoardPriors.of(tiles, language_for("en")))
    assert (guess.text, guess.is_sure) == ("Y", True)
