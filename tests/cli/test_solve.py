import json
import os
import re
import subprocess

import pytest

from tools.sandbox.processes import ASSIST, private_environment

BOARD = ("PERS", "LATG", "SINE", "TERS")


def words(done):
    return [entry["word"] for entry in done.record["words"]]


def on_a_terminal(home, *arguments, **env):
    ours, theirs = pytest.importorskip("pty").openpty()
    size = {"COLUMNS": "80", "LINES": "24", "TERM": "xterm", "NO_COLOR": ""}
    with subprocess.Popen(
        [*ASSIST, *arguments], stdout=theirs, stderr=theirs, env=private_environment(home) | size | env
    ):
        os.close(theirs)
        output = b""
        with open(ours, "rb", buffering=0) as terminal:
            try:
                while part := terminal.read(4096):
                    output += part
            except OSError:  # how a terminal says that it was closed
                pass
    return output.decode()


def test_the_json_of_the_contract(assist):
    record = assist("solve", "Qu I:DL", "T E", "--game", "boggle", "--json").record
    assert (record["status"], record["rows"], record["bonuses"], record["doubtful"]) == (
        "ok",
        [["QU", "I"], ["T", "E"]],
        [[0, 1, "DL"]],
        [],
    )
    assert record["words"][0] == {
        "word": "QUIET",
        "score": 2,
        "path": [[0, 0], [0, 1], [1, 1], [1, 0]],
        "common": True,
    }
    assert record["total"] == sum(entry["score"] for entry in record["words"]) == 6
    assert record["ms"].keys() == {"capture", "locate", "read", "solve"}
    assert "bonuses, which boggle ignores" in record["notes"][0]


def test_piped_it_is_one_word_a_line(assist):
    done = assist("solve", *BOARD)
    assert done.stdout.splitlines() == words(assist("solve", *BOARD, "--json"))
    assert "1,316 words, 4,545 points: boggle" in done.stderr


def test_on_a_terminal_the_grid_and_the_best_words_fit_the_screen(home):
    shown = on_a_terminal(home, "solve", *BOARD, NO_COLOR="1")
    assert shown.startswith("P E R S") and len(shown.splitlines()) < 24 and "\x1b" not in shown
    assert re.search(r"12 letters .*\nREPLASTERING  11 +\w+", shown) and "PLASTERING*   11" in shown
    assert "\x1b[" in on_a_terminal(home, "solve", *BOARD)
    assert "TEA" in on_a_terminal(home, "solve", *BOARD, "--all", NO_COLOR="1").replace("*", "").split()


def test_a_file_standard_input_and_a_roll(assist, assist_process, tmp_path):
    rolled = assist_process("roll", "--seed", 5, "--dice", "big").stdout
    (tmp_path / "board").write_bytes(rolled.encode("utf-16"))
    rows = assist("roll", "--seed", 5, "--dice", "big", "--json").record["rows"]
    assert assist_process("solve", "-", "--json", stdin=rolled).record["rows"] == rows
    assert assist("solve", "board", "--json", cwd=tmp_path).record["rows"] == rows


@pytest.mark.parametrize("line", [".AB./CDEF/GHIJ/.KL.", ".ab.cdefghij.kl.", "abcdefghijkl.mno"])
def test_holes_do_not_make_a_board_a_file_name(assist, line):
    assert len(assist("solve", line, "--json").record["rows"]) == 4


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["ABCD", "EFG"], "row 2 has 3 tiles"),
        (["board.txt"], "cannot read board.txt"),
        (["./boards/monday"], "boards/monday"),
        (["ABCD", "--game", "bogle"], "nearest is 'boggle'"),
        (["ABCD", "--min-length", "x"], "--min-length: 'x' is not a whole number"),
        (["ABCD", "--min-length", "5", "--max-length", "4"], "below the shortest"),
        (["ABCD", "--dictionary", "none.txt"], "cannot read none.txt"),
        (["ABCD", "--uses", "9,9"], "outside the 2x2 board"),
        (["ABCD", "--avoids", "0,1"], "count from 1"),
        (["ABCD", "--sort", "size"], "'size' is not one of"),
        ([], "empty"),
    ],
)
def test_bad_input_gets_one_message(assist, arguments, message):
    done = assist("solve", *arguments, "--json", code=2)
    assert message in done.stderr and len(done.stderr.splitlines()) == 1
    assert done.record["status"] == "error" and message in done.record["message"]


def test_sorts(assist):
    assert (listed := words(assist("solve", *BOARD, "--sort", "alpha", "--json"))) == sorted(listed)
    lengths = list(map(len, words(assist("solve", *BOARD, "--sort", "length", "--game", "ruzzle", "--json"))))
    assert lengths == sorted(lengths, reverse=True)


def test_flags_override_a_preset(assist):
    lengths = set(
        map(
            len,
            words(
                assist("solve", *BOARD, "--game", "bigboggle", "--min-length", 2, "--max-length", 3, "--json")
            ),
        )
    )
    assert lengths == {2, 3}


def test_filters(assist):
    every = words(assist("solve", *BOARD, "--json"))
    kept = words(assist("solve", *BOARD, "--starts", "pl", "--ends", "S", "--contains", "at", "--json"))
    assert kept and kept == [word for word in every if re.fullmatch("PL.*AT.*S", word)]
    through = assist("solve", *BOARD, "--uses", "2,4", "--avoids", "1,1", "--json")
    assert set(words(through)) == {word for word in every if "G" in word and "P" not in word}


@pytest.mark.parametrize(
    ("kind", "clue"),
    [
        ("lengths", "12 letters: 1 word"),
        ("tiles", "P:1"),
        ("letters", "RE__________"),
        ("word", "REPLASTERING"),
    ],
)
def test_hints_give_no_more_away(assist, kind, clue):
    done = assist("solve", *BOARD, "--hint", kind)
    assert clue in done.stdout and "PLASTERINGS" not in done.stdout + done.stderr
    assert ("REPLASTERING" in done.stdout) == (kind == "word")


def test_found_words_are_scored_and_left_out(assist, tmp_path):
    (tmp_path / "mine").write_text("quiet\nTie, zebra\n")
    done = assist("solve", "Qu I", "T E", "--found", tmp_path / "mine")
    assert done.stdout.split() == ["QUITE", "QUIT"]
    assert "2 words and 3 points, 50% of the points" in done.stderr and "ZEBRA" in done.stderr


def test_steps_are_numbered(assist):
    assert assist("solve", "Qu I", "T E", "--steps", 1).stdout.split() == ["QUIET*", "2", "1", "2", "4", "3"]


def test_a_dictionary_says_how_many_words_it_kept(assist, tmp_path):
    (tmp_path / "list").write_text("tie\nquit\nit's\nTei\n")
    done = assist("solve", "Qu I", "T E", "--dictionary", tmp_path / "list")
    assert done.stdout.split() == ["QUIT", "TIE"] and "2 words kept, 2 entries skipped" in done.stderr


def test_a_closed_pipe_ends_quietly(home):
    reading, writing = os.pipe()
    os.close(reading)
    done = subprocess.run(
        [*ASSIST, "solve", *BOARD, "--json"],
        stdout=writing,
        stderr=subprocess.PIPE,
        env=private_environment(home),
    )
    os.close(writing)
    assert (done.returncode, done.stderr) == (0, b"")


def test_text_from_outside_cannot_drive_the_terminal(home):
    for arguments in (["check", "\x1b]0;title\x07[bold]"], ["solve", "\x1b[2J.txt"]):
        shown = on_a_terminal(home, *arguments, NO_COLOR="1")
        assert "\x1b" not in shown and "\\x1b" in shown


def test_check(assist):
    assert assist("check", "time", "adfas").stdout == "TIME -> WORD\nADFAS -> not a word\n"
    for encoding in ("utf-8", "utf-8-sig", "utf-16", "utf-32"):
        assert (
            assist("check", stdin="time\r\n\nadfas".encode(encoding)).stdout
            == "TIME -> WORD\nADFAS -> not a word\n"
        )


@pytest.mark.parametrize(
    ("word", "said"),
    [
        ("pelt", "no path"),
        ("pea", "1 point: (1,1) (1,2) (2,2)"),
        ("at", "shorter than 3"),
        ("zebra", "no B, Z"),
    ],
)
def test_check_on_a_board(assist, word, said):
    assert said in assist("check", word, "--board", "/".join(BOARD)).stdout


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le"])
def test_check_answers_each_line_before_the_next_is_sent(home, encoding):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([*ASSIST, "check", "--json"], env=private_environment(home), **pipes) as checking:
        checking.stdin.write("\ufeff".encode(encoding))
        for word, is_word in (("plate", True), ("at", True), ("é", False)):
            checking.stdin.write(f"{word}\n".encode(encoding))
            checking.stdin.flush()
            answer = json.loads(checking.stdout.readline())
            assert (answer["word"], answer["is_word"]) == (word.upper(), is_word)


def test_check_and_solve_agree_on_which_words_are_common(assist):
    assist("words", "add", "plate")
    solved = {entry["word"]: entry for entry in assist("solve", *BOARD, "--json").record["words"]}
    checked = assist("check", "plate", "replastering", "--board", "/".join(BOARD), "--json").records
    assert [entry["common"] for entry in checked] == [True, False]
    assert all(entry["common"] == solved[entry["word"]]["common"] for entry in checked)


@pytest.mark.parametrize("command", [["solve", *BOARD], ["check", "plate"]], ids=["solve", "check"])
def test_a_tier_beside_a_dictionary_gets_a_warning(assist, tmp_path, command):
    (tmp_path / "list").write_text("plate\nslate\n")
    done = assist(*command, "--dictionary", tmp_path / "list", "--words", "common", "--json")
    [warning] = done.record["warnings"]
    assert "--words common is ignored" in warning and warning in done.stderr
    for flags in (["--words", "common"], ["--dictionary", tmp_path / "list", "--game", "squaredle"]):
        assert "warnings" not in assist(*command, *flags, "--json").record


def test_a_tier_in_the_settings_beside_a_list_of_ones_own_gets_a_warning(assist, home):
    (home / "config.yaml").write_text("words: common\n")
    (home / "list").write_text("plate")
    assert (
        "the setting `words: common` is ignored"
        in assist("solve", *BOARD, "--dictionary", home / "list").stderr
    )
    assert "Warning" not in assist("solve", *BOARD, "--language", "de").stderr


def test_several_lists_of_found_words_count_together(assist, tmp_path):
    for name, word in (("mum", "quiet"), ("dad", "tie")):
        (tmp_path / name).write_text(word)
    done = assist("solve", "Qu I", "T E", "--found", "mum", "--found", "dad", "--json", cwd=tmp_path)
    assert done.record["found"] == ["QUIET", "TIE"]


def test_on_a_terminal_bonuses_are_drawn_as_on_a_board_and_blanks_can_be_counted(home):
    shown = on_a_terminal(home, "solve", "Qu I:DL", "T=3 E", "--hint", "letters", NO_COLOR="1").splitlines()
    assert shown[:3] == ["┌─────┬─────┐", "│     │DL   │", "│ Qu  │  I  │"] and "│  T₃ │  E  │" in shown
    assert "QU _ _ _ (5) x2" in shown[8]


def test_no_text_is_in_a_colour_that_a_white_terminal_hides(home):
    shown = on_a_terminal(home, "solve", *BOARD) + on_a_terminal(home, "doctor")
    assert "\x1b[38;5;" in shown and not re.search(r"\x1b\[(3[2367]|9[2367])m", shown)


def test_the_order_for_a_finger(assist):
    assert "STEER STEERS STEERED" in " ".join(
        words(assist("solve", "STEX/DREX/SEXB", "--sort", "finger", "--json"))
    )


@pytest.mark.parametrize(
    ("arguments", "said", "unsaid"),
    [
        (["shot.png"], "give it to `boggle-assist capture`", "MB"),
        (["ABCD", "--limit", "5"], "an option of `capture`, `watch`", "--hint"),
        (["ABCD", "--game", "chess"], "valid: auto, boggle", "nearest"),
    ],
)
def test_a_message_does_not_point_the_wrong_way(assist, arguments, said, unsaid):
    assert said in (shown := assist("solve", *arguments, code=2).stderr) and unsaid not in shown
