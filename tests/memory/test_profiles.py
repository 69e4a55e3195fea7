"""What one play leaves for the next, in the simulated game."""

import time
from dataclasses import replace
from datetime import date, timedelta

import pytest

from assistant.errors import BadInputError
from assistant.live.current_round import CurrentRound
from assistant.live.live_session import LiveSession
from assistant.live.round import BLOCKED
from assistant.memory.personal_words import PERSONAL_WORDS
from assistant.memory.profiles import MOST_PROFILES, PROFILES, Refusal, read_profiles, save_profile
from assistant.pipeline.events import NotSaved
from assistant.pipeline.scan import identify, open_scanner
from tests.simulation import page
from tests.simulation.desktop import GAME, SimulatedDesktop
from tests.simulation.game import ORDINARY
from tests.simulation.rounds import entered, names, play, session_with


@pytest.mark.parametrize("quirks", [[], ["blurred"], ["keyless"], ["clicks"]], ids=str)
def test_a_known_game_needs_no_trial_on_another_board_in_another_place(quirks):
    play(SimulatedDesktop(quirks=quirks), limit=4)
    desktop = SimulatedDesktop(rows=ORDINARY, quirks=quirks)
    desktop.change_window(GAME, bounds=desktop.windows()[0].bounds.moved(200, 30))
    outcome = play(desktop, limit=5)
    assert names(outcome.accepted) == desktop.game.accepted and len(outcome.accepted) == 5
    assert outcome.seconds < 1.2 and list(read_profiles()) == ["1"]
    assert "backspace" not in desktop.sent


def test_a_game_that_looks_different_gets_a_profile_of_its_own():
    play(SimulatedDesktop(), limit=3)
    play(SimulatedDesktop(rows=ORDINARY, quirks=["dark"]), limit=3)
    assert list(read_profiles()) == ["1", "2"]


@pytest.mark.parametrize(
    ("before", "now", "method"),
    [([], ["keyless"], "click"), (["keyless", "buttonless"], ["keyless", "buttonless", "dragless"], "click")],
    ids=str,
)
def test_a_stale_profile_is_learnt_afresh(before, now, method):
    play(SimulatedDesktop(quirks=before), limit=3)
    desktop = SimulatedDesktop(rows=ORDINARY, quirks=now)
    outcome = play(desktop, limit=4)
    assert (outcome.input_method, names(outcome.accepted)) == (method, desktop.game.accepted)
    assert len(outcome.accepted) == 4 and not desktop.game.rejected
    assert [profile.calibration.method for profile in read_profiles().values()] == [method]


def test_the_last_game_given_holds_unless_a_flag_or_a_file_names_another(home):
    def best_score(**settings):
        return play(SimulatedDesktop(), limit=1, restart=True, input="type", **settings).entered[0].score

    assert (best_score(game="wordhunt"), best_score()) == (3800, 3800)
    (home / "config.yaml").write_text("game: boggle")
    assert best_score() == 11
    (home / "config.yaml").unlink()
    assert (best_score(), best_score(game="boggle"), best_score()) == (3800, 11, 11)


def test_a_language_is_remembered_with_its_word_list(home):
    (home / "list").write_text("tinte\nslate\nlatens\nplaster\n")
    play(SimulatedDesktop(), language="es", dictionary=str(home / "list"))
    assert entered(play(SimulatedDesktop(), restart=True))[0] == "PLASTER"
    (home / "list").unlink()
    with pytest.raises(BadInputError, match="profile 1"):
        play(SimulatedDesktop())


def test_a_board_is_read_again_in_the_alphabet_of_its_profile(home):
    play(SimulatedDesktop(), limit=2)
    (home / "list").write_text("кот\nдом\n", "utf-8")
    save_profile("1", replace(read_profiles()["1"], language="ru", dictionary=str(home / "list")))
    desktop, session = SimulatedDesktop(), session_with()
    scan = open_scanner(session, desktop).scan()
    assert scan.reading.other_script is None
    assert identify(session, desktop, scan)[1].reading.other_script == "Latin"


def test_the_pace_and_the_word_list_of_one_game_follow_its_profile(home):
    (home / "club.txt").write_text("plate\nslate\nlater\n")
    (home / "config.yaml").write_text("games: {club: {word_delay: 1, dictionary: club.txt}}")
    play(SimulatedDesktop(), game="club")
    outcome = play(SimulatedDesktop(), restart=True)
    assert entered(outcome) == ["LATER", "PLATE", "SLATE"] and outcome.seconds > 3


MIRRORED = tuple(row[::-1] for row in ORDINARY)
ALIKE = (*ORDINARY[:3], "AMWX")  # Another board, with most of the same words.


def picky(rows=ORDINARY, **game):
    desktop = SimulatedDesktop(rows=rows, **game)
    desktop.game.refuses = lambda word: word == "INVERT"
    return desktop


def test_a_refused_word_goes_last_and_is_forgotten_once_it_scores():
    assert names(play(picky(), min_length=6).refused) == ["INVERT"]
    assert list(read_profiles()["1"].refusals) == ["INVERT"]
    assert names(play(SimulatedDesktop(rows=ORDINARY), min_length=6).accepted)[-1] == "INVERT"
    assert not read_profiles()["1"].refusals


def test_only_a_word_that_failed_on_separate_boards_is_listed_as_refused(assist):
    def listed_after(rows):
        assert "INVERT" in names(play(picky(rows), min_length=5).refused)
        return assist("profiles", "--json").record["profiles"][0]["refused"]

    assert [listed_after(rows) for rows in (ORDINARY, MIRRORED, ALIKE)] == [[], [], ["INVERT"]]


def test_a_refusal_is_forgotten_in_time():
    play(SimulatedDesktop(), limit=2)
    refusals = {word: Refusal(date.today() - timedelta(days)) for word, days in (("OLD", 91), ("NEW", 80))}
    save_profile("1", replace(read_profiles()["1"], refusals=refusals))
    play(SimulatedDesktop(), limit=2)
    assert list(read_profiles()["1"].refusals) == ["NEW"]


def test_words_that_the_player_had_already_are_not_stored_as_refused():
    desktop = SimulatedDesktop(rows=ORDINARY)
    desktop.game.accepted, desktop.game.score = ["TWEENER"], 5
    desktop.clock.sleep(0.1)
    assert names(play(desktop, limit=8).refused) == ["TWEENER"]
    assert not read_profiles()["1"].refusals


def test_several_rounds_go_on_until_their_scores_begin_again():
    one, other = SimulatedDesktop(), SimulatedDesktop(rows=ORDINARY)
    first = entered(play(one, limit=3))
    play(other, limit=3)
    for desktop in (one, other):
        desktop.game.turn()
        desktop.clock.sleep(0.1)
        assert len(play(desktop, limit=3).accepted) == 3 and not desktop.game.repeated
    assert entered(play(SimulatedDesktop(), limit=3)) == first


def test_a_round_that_ends_in_mid_play_does_not_cost_the_site_its_game():
    play(SimulatedDesktop(), limit=3, game="wordhunt", input="type")
    desktop = SimulatedDesktop(rows=ORDINARY)
    desktop.game.after_word(2, desktop.game.finish)
    assert play(desktop, input="type").end.is_stop and read_profiles()["1"].game == "wordhunt"


def test_a_block_outlasts_newer_profiles_until_it_is_taken_back(assist):
    round_on(SimulatedDesktop(rows=ORDINARY)).mark("INVERT", BLOCKED)
    for _ in range(MOST_PROFILES + 1):
        save_profile(None, replace(read_profiles()["1"], blocked=()))
    assert "blocked by you: INVERT" in assist("profiles").stdout
    assert "nothing was changed" in assist("profiles", "--unblock", "other", code=2).stderr
    assert "INVERT" not in assist("profiles", "--unblock", "invert").stdout


def test_a_round_is_still_remembered_the_next_day(monkeypatch):
    desktop = SimulatedDesktop()
    play(desktop, limit=3)
    tomorrow = time.time() + 30 * 3600
    monkeypatch.setattr(time, "time", lambda: tomorrow)
    assert len(play(desktop, limit=3).accepted) == 3 and not desktop.game.repeated


def test_a_language_is_not_kept_if_most_of_its_words_were_refused():
    outcome = play(SimulatedDesktop(), language="de", limit=12)
    assert 0 < len(outcome.accepted) < 6 and read_profiles()["1"].language is None


def test_a_language_is_not_kept_for_words_that_english_has_too():
    outcome = play(SimulatedDesktop(rows=("HAND", "XRMX", "OSXX", "EXXX")), language="de", words="common")
    assert len(outcome.accepted) > len(outcome.refused) and read_profiles()["1"].language is None


def test_a_remembered_language_is_named_and_is_dropped_when_it_fails(assist, simulated):
    play(SimulatedDesktop(rows=ORDINARY), limit=2)
    save_profile("1", replace(read_profiles()["1"], language="de"))
    [warning] = assist("capture", "--play", "--limit", 25, "--json").record["warnings"]
    assert "language de" in warning and "profile 1" in warning
    assert read_profiles()["1"].language is None


def test_plain_sites_whose_tiles_have_another_tint_do_not_share_a_profile(monkeypatch):
    play(SimulatedDesktop(), limit=2, game="wordhunt")
    monkeypatch.setattr(page, "RESTING", (238, 240, 241))
    assert play(SimulatedDesktop(), limit=2, restart=True).entered[0].score == 11
    assert list(read_profiles()) == ["1", "2"]


def round_on(desktop):
    current = CurrentRound(LiveSession(session_with))
    session = current.sessions.get()
    current.open_scan(*identify(session, desktop, open_scanner(session, desktop).scan())[1:])
    return current


def test_a_word_that_the_player_blocks_is_blocked_on_this_site_alone_until_that_is_taken_back():
    def is_offered(**game):
        return "INVERT" in names(round_on(SimulatedDesktop(rows=ALIKE, **game)).round.solution.words)

    current = round_on(SimulatedDesktop(rows=ORDINARY))
    current.mark("INVERT", BLOCKED)
    assert (is_offered(), is_offered(quirks=["dark"])) == (False, True) and not PERSONAL_WORDS.read()
    assert "INVERT" in names(current.mark("INVERT", None).to_enter) and is_offered()


def test_hints_put_last_the_tiers_that_play_found_the_site_to_lack():
    assert not round_on(SimulatedDesktop(rows=ALIKE)).round.to_enter[0].common
    play(SimulatedDesktop(rows=ORDINARY, tier="common"), limit=40, words="wide")
    assert round_on(SimulatedDesktop(rows=ALIKE)).round.to_enter[0].common


@pytest.mark.parametrize(
    "content",
    [
        '{"version": 3, "profiles": {}}',
        '{"version": 1, "profiles": {"1": {"look": 3}}}',
        '{"version": 1, "profiles": {"one": {}}}',
        '{"version": 1, "prof',
    ],
)
def test_a_file_that_cannot_be_read_is_named_and_left_until_all_is_forgotten(assist, content):
    PROFILES.path.write_text(content)
    events = []
    assert len(play(SimulatedDesktop(), on_event=events.append, limit=3).accepted) == 3
    assert isinstance(events[-1], NotSaved) and "profiles.json" in str(events[-1].error)
    assert "profiles.json" in assist("profiles", code=2).stderr and PROFILES.path.read_text() == content
    assert "No game" in assist("profiles", "--forget", "all").stdout


def test_a_remembered_box_is_not_clicked_once_a_button_stands_there():
    play(SimulatedDesktop(quirks=["blurred"]), limit=3)
    desktop = SimulatedDesktop(rows=ORDINARY, quirks=["blurred", "rearranged"])
    assert len(play(desktop, limit=3).accepted) == 3 and not desktop.game.new_boards
    assert list(read_profiles()) == ["1"]


def test_the_oldest_profiles_make_room():
    play(SimulatedDesktop(), limit=3)
    profile = read_profiles()["1"]
    for _ in range(MOST_PROFILES):
        save_profile(None, profile)
    assert list(read_profiles()) == [str(number + 2) for number in range(MOST_PROFILES)]


def test_the_command_lists_and_forgets_profiles(assist):
    play(SimulatedDesktop(), limit=3, game="wordhunt", input="drag")
    play(SimulatedDesktop(rows=ORDINARY, quirks=["dark"]), limit=3)
    assert "1: 4x4, drag, --game wordhunt, 0 refused words" in assist("profiles").stdout
    assert "1, 2" in assist("profiles", "--forget", "7", code=2).stderr
    [left] = assist("profiles", "--forget", "1", "--json").record["profiles"]
    assert (left["number"], left["input"]) == (2, ["type"])
    assert "No game" in assist("profiles", "--forget", "all").stdout
