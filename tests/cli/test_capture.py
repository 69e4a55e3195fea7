import os
import shlex
import signal
import subprocess

import pytest
from PIL import Image

from assistant.errors import DeviceError
from assistant.vision import markings
from assistant.vision.recognise.badges import Badge
from tests.support import FIXTURES, LIBERATION, PLAIN, PLAIN_FILE, picture, pixels, with_values

ROWS = ["PERS", "LATG", "SINE", "TERS"]


@pytest.fixture
def shot(tmp_path):
    def save(rows=ROWS, **style):
        picture(rows, **style).save(tmp_path / "shot.png")
        return tmp_path / "shot.png"

    return save


def test_a_dry_run_shows_the_grid_the_words_and_the_keys(assist, shot):
    shown = assist("capture", "--dry-run", "--play", "--limit", 1, shot()).stdout
    assert "P E R S" in shown and "PLASTERINGS" in shown and "would type 1 word for 11 points" in shown
    assert "r e p l a s t e r i n g enter backspace x12" in shown


def test_the_limit_bounds_the_plan_and_not_the_words(assist, shot):
    record = assist("capture", "--dry-run", "--limit", 2, "--json", shot()).record
    assert [step["word"] for step in record["plan"]] == ["REPLASTERING", "PLASTERINGS"]
    assert len(record["words"]) == 1316


def test_pointer_plans_go_through_the_tiles(assist, shot):
    record = assist("capture", "--dry-run", "--input", "click", "--submit", "9,8", "--json", shot()).record
    *points, button = record["plan"][0]["points"]
    assert button == [9, 8]
    for (x, y), (row, column) in zip(points, record["words"][0]["path"], strict=True):
        assert abs(x - 80 - 80 * column) < 8 and abs(y - 80 - 80 * row) < 8


def test_rate_gets_more_points_out_of_little_time(assist, shot):
    def points(order):
        plan = assist(
            "capture", "--dry-run", "--input", "drag", "--seconds", 10, "--order", order, "--json", shot()
        ).record["plan"]
        assert 9 < sum(step["seconds"] for step in plan) <= 10.001
        return sum(step["score"] for step in plan)

    assert points("rate") > points("score")


def test_one_bad_image_does_not_stop_the_others(assist_process, tmp_path):
    (tmp_path / "broken.png").write_bytes(PLAIN_FILE.read_bytes()[:2000])
    files = [
        FIXTURES / "page-016.png",
        tmp_path / "missing.png",
        tmp_path / "broken.png",
        tmp_path,
        PLAIN_FILE,
    ]
    done = assist_process("capture", "--json", *files, code=3)
    assert [record["status"] for record in done.records] == ["no_board", "error", "error", "error", "ok"]
    assert [record["source"] for record in done.records] == list(map(str, files))
    assert done.records[-1]["rows"] == PLAIN["rows"] and len(done.stderr.splitlines()) == 4


@pytest.mark.parametrize(
    ("arguments", "code", "message"),
    [
        ([], 1, "there is no display"),
        (["--clipboard"], 1, "there is no display"),
        ([PLAIN_FILE, "--ocr", "tesseract"], 1, "Tesseract is not installed"),
        ([PLAIN_FILE, "--play"], 2, "live screen only"),
        ([PLAIN_FILE, "--fix", "9,1=A"], 2, "outside the 4x4 board"),
        ([PLAIN_FILE, "--fix", "1,1"], 2, "ROW,COL=TILE"),
        ([PLAIN_FILE, "--region", "1,2,3"], 2, "LEFT,TOP,WIDTH,HEIGHT"),
        ([PLAIN_FILE, "--region", "9000,0,50,50"], 2, "outside"),
        ([PLAIN_FILE, "--annotate", PLAIN_FILE], 2, "would overwrite"),
        ([PLAIN_FILE, "--limit", "-1"], 2, "--limit"),
        ([PLAIN_FILE, "--seconds", "nan"], 2, "--seconds"),
        (["none.png"], 2, "cannot read none.png"),
    ],
)
def test_failures_get_one_message_and_their_code(assist, arguments, code, message):
    done = assist("capture", *arguments, code=code, env={"PATH": ""})
    assert message in done.stderr and len(done.stderr.splitlines()) == 1 and not done.stdout


def test_a_display_that_does_not_answer(assist, tmp_path, monkeypatch):
    monkeypatch.setenv("XAUTHORITY", "/dev/null")
    assert "cannot be opened" in assist("capture", code=1, env={"DISPLAY": f"{tmp_path}/none"}).stderr


def test_a_doubtful_tile_is_avoided_and_can_be_fixed(assist, shot):
    file = shot(["PERS", "L_TG", "SINE", "TERS"])
    record = assist("capture", "--dry-run", "--json", file, code=4).record
    assert (record["status"], record["doubtful"], record["rows"][1][1]) == ("doubtful", [[1, 1]], "?")
    assert record["plan"] and not any("A" in step["word"] for step in record["plan"])
    assert "--fix 2,2=" in assist("capture", file, code=4).stderr
    assert assist("capture", "--json", "--fix", "2,2=a", file).record["total"] == 4545


def test_with_three_doubtful_tiles_nothing_would_be_entered(assist, shot):
    record = assist("capture", "--dry-run", "--json", shot(["P_RS", "L_TG", "SIN_", "TERS"]), code=4).record
    assert record["words"] and record["plan"] == []


def test_the_printed_solve_command_gives_the_same_board(assist):
    file = FIXTURES / "page-010.png"
    command = assist("capture", file, "--game", "ruzzle").stderr.partition("boggle-assist ")[2]
    read, solved = (
        assist("capture", file, "--game", "ruzzle", "--json").record,
        assist(*shlex.split(command), "--json").record,
    )
    assert read["bonuses"] and all(read[key] == solved[key] for key in ("rows", "bonuses", "words"))


def test_the_largest_board_is_taken_and_a_region_picks_another(assist, tmp_path):
    image = picture(ROWS, size=(800, 420))
    picture(["CAT", "DOG", "HEN"], pitch=60, corner=(520, 90), onto=image).save(tmp_path / "two.png")
    assert "largest of 2 boards" in assist("capture", tmp_path / "two.png").stderr
    assert assist("capture", tmp_path / "two.png", "--region", "480,50,300,300", "--json").record["rows"][
        0
    ] == list("CAT")


def test_a_board_that_is_cut_off_is_doubtful_unless_a_region_says_where_it_ends(assist, tmp_path):
    picture(ROWS).crop((0, 0, 400, 300)).save(path := tmp_path / "cut.png")
    record = assist("capture", path, "--json", "--dry-run", "--play", code=4).record
    assert (record["status"], len(record["rows"]), record["plan"]) == ("doubtful", 3, [])
    assert "bring all of it into view" in record["warnings"][0]
    assert assist("capture", path, "--json", "--region", "0,0,400,300").record["status"] == "ok"


def test_annotate_marks_doubt_and_paths(assist, shot, tmp_path):
    assist(
        "capture",
        shot(["PERS", "L_TG", "SINE", "TERS"]),
        "--annotate",
        tmp_path / "out.png",
        "--paths",
        1,
        code=4,
    )
    with Image.open(tmp_path / "out.png") as image:
        drawn = pixels(image)
    red = (drawn == (0, 0, 0xE0)).all(axis=2)
    assert red[115:205, 115:205].sum() == red.sum() > 500
    assert (drawn == (0, 0x3D, 0xFF)).all(axis=2)[40:].sum() > 500


@pytest.mark.parametrize(
    "flags",
    [
        ["--words", "common"],
        ["--min-length", "5", "--max-length", "6"],
        ["--language", "fr", "--dictionary", "it's $my list"],
        ["--config", "club rules.yaml"],
        ["--game", "boggle"],
        [
            "--starts",
            "s",
            "--ends",
            "e",
            "--contains",
            "a",
            "--uses",
            "2,3",
            "--uses",
            "2,2",
            "--avoids",
            "3,4",
        ],
    ],
    ids=" ".join,
)
def test_the_printed_solve_command_gives_the_same_words(assist, shot, home, tmp_path, flags):
    (home / "config.yaml").write_text("game: wordhunt\n")
    (tmp_path / "club rules.yaml").write_text("game: club\ngames: {club: {min_length: 9}}\n")
    (tmp_path / "it's $my list").write_text("pâle\nrésine\nété\n", "utf-8")
    printed = assist("capture", shot(), *flags, cwd=tmp_path).stderr.partition(
        "To edit the board: boggle-assist "
    )[2]
    # A real shell splits the command, so that its quoting is tested too.
    arguments = subprocess.check_output(["sh", "-c", f"printf '%s\\n' {printed}"], text=True).splitlines()
    read, solved = (
        assist(*command, "--json", cwd=tmp_path).record
        for command in (["capture", shot(), *flags], arguments)
    )
    assert read["words"] == solved["words"] != assist("capture", shot(), "--json").record["words"]
    assert read["words"]


def test_a_tile_corrected_to_unread_is_doubtful_and_one_corrected_to_a_hole_is_not(assist, shot):
    record = assist("capture", shot(), "--fix", "1,1=?", "--json", code=4).record
    assert (record["status"], record["doubtful"], record["alternatives"]) == ("doubtful", [[0, 0]], [{}])
    assert assist("capture", shot(["_ERS", *ROWS[1:]]), "--fix", "1,1=.", "--json").record["status"] == "ok"


def test_an_image_with_no_board_is_annotated_too(assist, shot, tmp_path):
    assist("capture", shot(["."]), "--annotate", tmp_path / "out.png", code=3)
    assert (tmp_path / "out.png").exists()


def test_a_failure_in_mid_play_is_an_error_that_still_gives_the_outcome(assist, simulated):
    simulated.game.after_word(5, lambda: setattr(simulated, "grab_error", DeviceError("no picture")))
    done = assist("capture", "--play", "--json", code=1)
    assert [done.record[key] for key in ("status", "message", "ended")] == ["error", "no picture", "failed"]
    assert len(done.record["entered"]) >= 5 and "Entered" in done.stderr and "no picture" in done.stderr


def test_a_dry_run_says_that_it_leaves_out_the_words_of_the_last_play(assist, simulated):
    assist("capture", "--play", "--limit", 2)
    shown = assist("capture", "--dry-run", "--limit", 1).stdout
    assert "Left out 2 words entered before" in shown and "p l a s t e r i n g enter" in shown


@pytest.mark.parametrize(("number", "code"), [(signal.SIGINT, 130), (signal.SIGTERM, 5)])
def test_a_signal_stops_play_and_has_its_old_handler_back_afterwards(assist, simulated, number, code):
    handler = signal.getsignal(number)
    simulated.game.after_word(2, lambda: os.kill(os.getpid(), number))
    assert (
        assist("capture", "--play", "--json", code=code).record["entered"][:2] == simulated.game.accepted[:2]
    )
    assert signal.getsignal(number) == handler


def test_a_dry_run_plans_no_word_on_a_partly_hidden_board_which_play_refuses(assist, simulated, home):
    (home / "config.yaml").write_text("countdown: 0\n")
    simulated.open_window(pixels(picture(["."], size=(300, 60))), 30, 306)
    done = assist("capture", "--dry-run", "--json")
    assert (len(done.record["rows"]), done.record["plan"]) == (
        3,
        [],
    ) and "another window hides" in done.stderr
    assert assist("capture", "--play", "--json", code=5).record["ended"] == "not_in_focus"


def test_printed_values_are_shown_and_score_only_in_a_game_that_has_values(assist, tmp_path):
    values = [[9, 1, 2, 3], [5, 2, 6, 7], [3, 4, 8, 1], [6, 1, 2, 3]]
    with_values(picture(ROWS), values).save(path := tmp_path / "shot.png")
    record = assist("capture", "--json", "--game", "wordament", path).record
    typed = assist("solve", "--json", "--game", "wordament", *record["board"].splitlines()).record
    bare = assist("solve", "--json", "--game", "wordament", *ROWS).record
    assert (record["values"], bare["values"]) == (values, None)
    assert record["words"] == typed["words"] != bare["words"]
    ignored = assist("capture", "--json", "--game", "boggle", path).record
    assert ignored["total"] == assist("solve", "--json", *ROWS).record["total"]
    assert "P=9" in assist("capture", "--dry-run", path).stdout


@pytest.mark.needs(LIBERATION)
def test_a_board_in_another_script_is_doubtful_and_its_language_is_suggested(assist, shot, tmp_path):
    path = shot(["КОТЫ", "ЖДАЛ", "ЮБИЯ"], font=LIBERATION)
    record = assist("capture", "--json", path, code=4).record
    assert record["status"] == "doubtful" and "--language ru" in record["warnings"][0]
    (tmp_path / "list").write_text("коты\nдом\n", "utf-8")
    record = assist("capture", "--json", "--language", "ru", "--dictionary", tmp_path / "list", path).record
    assert [word["word"] for word in record["words"]] == ["КОТЫ"] and "warnings" not in record


def test_an_unclear_bonus_is_a_doubt_only_in_a_game_that_counts_it(assist, shot, monkeypatch):
    monkeypatch.setattr(markings, "find_badges", lambda *_: {(0, 1): Badge("DL", is_sure=False)})
    record = assist("capture", "--json", "--game", "ruzzle", shot(), code=4).record
    assert record["status"] == "doubtful" and "--fix 1,2=E:DL" in record["warnings"][0]
    assert (
        assist("capture", "--json", "--game", "ruzzle", "--fix", "1,2=E:TL", shot()).record["status"] == "ok"
    )
    assert assist("capture", "--json", "--game", "boggle", shot()).record["status"] == "ok"


def test_a_language_with_no_list_asks_for_one(assist, shot):
    assert "needs --dictionary" in assist("capture", "--language", "el", shot(), code=2).stderr
