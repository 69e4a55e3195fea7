"""What play finds out by itself in the simulated game: the way in, the verdicts, and the word list."""

import pytest

from assistant.memory.profiles import PROFILES
from assistant.play.boxes import _asks_for_a_word
from assistant.play.buttons import label_of
from assistant.play.odds import Odds, traits_of
from assistant.play.outcome import EndReason
from solver import Dictionary, parse_board, solve
from tests.simulation.desktop import SimulatedDesktop
from tests.simulation.game import ORDINARY, ROWS, words_on
from tests.simulation.rounds import INPUT_METHODS, entered, names, play


@pytest.mark.parametrize(
    ("quirks", "method"),
    [
        ([], "type"),
        (["blurred"], "type"),
        (["formless"], "type"),
        (["chat"], "type"),
        (["moving box"], "type"),
        (["unhinted", "pointerless"], "type"),
        (["unhinted", "pointerless", "blurred", "sticky"], "type"),
        (["boxless", "pointerless"], "type"),
        (["underlined", "pointerless", "blurred", "buttonless"], "type"),
        (["foreign"], "click"),
        (["keyless"], "click"),
        (["keyless", "buttonless"], "drag"),
        (["keyless", "buttonless", "unlit"], "drag"),
        (["keyless", "buttonless", "faint", "hover"], "drag"),
        (["keyless", "buttonless", "dull"], "drag"),
        (["keyless", "buttonless", "polled"], "drag"),
        (["keyless", "buttonless", "dragless"], "click"),
        (["clicks", "dimmed"], "click"),
        (["clicks", "display"], "click"),
        (["unhinted"], "type"),
        (["clicks", "unlit"], "click"),
        (["clicks", "late label"], "click"),
        (["clicks"], "click"),
        (["clicks", "hover", "lag"], "click"),
        (["clicks", "stuck"], "click"),
    ],
    ids=str,
)
def test_the_way_in_is_found_and_the_trials_leave_nothing_behind(quirks, method):
    desktop = SimulatedDesktop(quirks=quirks)
    outcome, game = play(desktop, limit=6, max_length=6), desktop.game
    assert (outcome.input_method, len(outcome.accepted), names(outcome.accepted)) == (
        method,
        6,
        game.accepted,
    )
    assert (game.rejected, game.repeated, game.new_boards, game.posted) == ([], [], 0, [])
    assert not (game.box or game.chosen or game.chat)


def test_the_address_bar_is_left_for_the_games_box():
    desktop = SimulatedDesktop()
    desktop.game.address = ""
    assert names(play(desktop, limit=3).accepted) == desktop.game.accepted != []


def test_a_presets_way_is_tried_first_and_given_up_if_it_fails():
    assert play(SimulatedDesktop(), game="wordhunt", limit=3).input_method == "drag"
    outcome = play(SimulatedDesktop(quirks=["clicks"]), game="wordhunt", limit=3)
    assert (outcome.input_method, len(outcome.accepted)) == ("click", 3)


@pytest.mark.parametrize("quirks", [[], ["keyless"], ["clicks"]], ids=str)
def test_the_first_word_in_a_new_game_takes_under_three_seconds_of_its_time(quirks):
    desktop, times = SimulatedDesktop(quirks=quirks), []
    began = desktop.clock.now()
    desktop.game.after_word(1, lambda: times.append(desktop.clock.now() - began))
    play(desktop, limit=1)
    assert times[0] < 3


@pytest.mark.parametrize(
    ("text", "label"),
    [("✓ submit", "submit"), ("✓", "✓"), ("? clear", "clear"), ("submit score", "submit score")],
)
def test_a_label_is_read_whole_but_for_its_icon(text, label):
    assert label_of(text) == label


@pytest.mark.parametrize("method", INPUT_METHODS)
def test_a_game_with_no_score_gets_no_verdicts(method):
    desktop = SimulatedDesktop(quirks=["scoreless"], tier="common")
    outcome = play(desktop, input=method, limit=8, max_length=6)
    assert outcome.unverified == outcome.entered and len(outcome.entered) == 8
    assert sorted(desktop.game.accepted + desktop.game.rejected) == sorted(entered(outcome))


def test_the_best_word_goes_first_and_sure_ones_are_brought_forward_only_after_a_refusal():
    best = names(solve(parse_board(ROWS)))
    assert entered(play(SimulatedDesktop(), limit=20)) == best[:20]
    PROFILES.path.unlink()
    words = entered(play(SimulatedDesktop(tier="common"), limit=20, restart=True))
    assert words[0] == best[0] and 1 <= sum(len(word) <= 5 for word in words) <= 3


@pytest.mark.parametrize("choice", [{"words": "wide"}, {"order": "score"}], ids=str)
@pytest.mark.slow
def test_an_order_or_a_list_that_the_user_chose_is_kept_exactly(choice):
    outcome = play(SimulatedDesktop(rows=ORDINARY, tier="common"), limit=25, **choice)
    assert entered(outcome) == names(solve(parse_board(ORDINARY)))[:25] and len(outcome.refused) > 5


def test_where_refusals_cost_points_play_stays_with_sure_words():
    desktop = SimulatedDesktop(rows=ORDINARY, quirks=["penalty"], tier="common")
    outcome, attainable = play(desktop), words_on(ORDINARY, "common")
    assert sorted(desktop.game.accepted) == sorted(attainable) and outcome.end is EndReason.DONE
    assert desktop.game.score >= 0.9 * sum(attainable.values()) and outcome.held_back


@pytest.mark.parametrize(
    ("rows", "is_refused"),
    [
        (ORDINARY, lambda word: len(word) < 4),
        (ROWS, lambda word: len(word) > 7),
        (("QITE", "SARN", "DELO", "MUCH"), lambda word: "QU" in word),
        (ORDINARY, lambda word: word not in Dictionary.english("common")),
    ],
    ids=["short", "long", "qu", "rare"],
)
@pytest.mark.slow
def test_a_kind_of_word_that_the_game_refuses_is_given_up(rows, is_refused):
    desktop = SimulatedDesktop(rows=rows)
    desktop.game.refuses = is_refused
    outcome = play(desktop, limit=130)
    of_the_kind = [word for word in words_on(rows, "wide") if is_refused(word)]
    assert set(names(outcome.refused)) == set(desktop.game.rejected)
    # A word that was refused at a new pace goes again, in case it was only dropped.
    assert len(desktop.game.rejected) <= len(outcome.refused) + 6
    assert 0 < len(outcome.refused) <= 14 < len(of_the_kind)
    assert not outcome.end.is_stop


@pytest.mark.parametrize("quirks", [[], ["clockless"]], ids=str)
@pytest.mark.parametrize("method", INPUT_METHODS)
@pytest.mark.slow
def test_a_round_that_is_over_ends_play_within_five_words(method, quirks):
    desktop = SimulatedDesktop(quirks=quirks)
    desktop.game.after_word(10, desktop.game.finish)
    outcome = play(desktop, input=method, max_length=5)
    assert outcome.end is EndReason.ROUND_OVER and names(outcome.accepted) == desktop.game.accepted
    assert len(set(desktop.game.too_late)) <= 5 and not outcome.refused

    desktop.game.over = None
    assert play(desktop, input=method, max_length=5, limit=1).entered == outcome.entered[10:11]


def test_the_letters_that_a_stop_left_in_the_box_are_taken_back_by_the_next_play():
    desktop = SimulatedDesktop()

    def stop_in_the_fifth_word():
        if desktop.sent.count("enter") == 4 and desktop.sent[-4] == "enter":
            desktop.hit("esc")

    desktop.on_send = stop_in_the_fifth_word
    assert play(desktop).end is EndReason.STOP_KEY and desktop.game.box
    moments = [desktop.clock.now()]
    desktop.on_send = lambda: moments.append(desktop.clock.now())
    assert play(desktop, limit=3).input_method == "type"
    assert moments[1] - moments[0] < 0.25  # The simulated clock shows that it did not wait for the game.
    assert (len(desktop.game.accepted), desktop.game.rejected, desktop.game.box) == (7, [], "")


def test_a_count_of_every_try_is_no_verdict():
    desktop = SimulatedDesktop(quirks=["tries"])
    desktop.game.refuses = lambda word: word.startswith("E")
    outcome = play(desktop, limit=10, words="wide")
    assert (names(outcome.accepted), names(outcome.refused)) == (desktop.game.accepted, desktop.game.rejected)
    assert outcome.refused


@pytest.mark.parametrize(
    ("hint", "is_pale", "asks"),
    [
        ("ltypeaword", True, True),
        ("enter a word ?3 letters or more?", True, True),
        ("your word", True, True),
        ("make a guess?", True, True),
        ("report a word", True, False),
        ("wort eingeben", True, True),
        ("type a word", False, True),
        ("word", False, False),
        ("your words", True, False),
        ("password", True, False),
        ("enter a keyword", True, False),
        ("type a word to search", True, False),
        ("antwort", True, False),
        ("type here", True, False),
    ],
)
def test_only_a_hint_that_asks_for_a_word_makes_a_box_the_games(hint, is_pale, asks):
    assert _asks_for_a_word(hint, is_pale) == asks


def test_a_small_list_gets_the_words_that_it_is_likeliest_to_hold():
    desktop = SimulatedDesktop(tier="common")
    desktop.game.refuses = lambda word: len(word) > 4 or word.endswith("S")
    outcome = play(desktop, limit=40)
    assert outcome.end is EndReason.LIMIT and len(desktop.game.accepted) >= 25


def test_a_list_without_accented_words_is_soon_noticed():
    board = parse_board("REDI AGEM NIRA ETES")
    waiting = tuple(solve(board, Dictionary.shipped("fr")))
    odds, accented = Odds(traits_of(waiting, board)), []
    for _ in range(60):
        word = odds.next_of(waiting)
        waiting = tuple(each for each in waiting if each != word)
        accented += [word] * (word.word != word.letters)
        odds = odds.after(word, accepted=word not in accented)
    assert 0 < len(accented) <= 4
