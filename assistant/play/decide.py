"""Chooses every step of play. It is pure: it neither looks, waits nor sends."""

import math
from dataclasses import replace
from itertools import takewhile

from assistant.play import calibrate
from assistant.play.calibration import ANSWER_SECONDS, CAREFUL, STEADY
from assistant.play.ledger import Fate
from assistant.play.outcome import EndReason
from assistant.play.state import Search, State
from assistant.play.steps import (
    Action,
    Ask,
    Change,
    End,
    Interrupted,
    Judge,
    Judged,
    NotSent,
    Observation,
    Pause,
    Recover,
    Recovered,
    Resumed,
    Send,
    Sent,
    Shown,
    Sight,
    Surveyed,
)
from solver import Word

# After so many misses in a row with less than these odds, play recovers, and then seeks another way.
_SUSPECT_RUN, _HOPELESS_RUN = (3, 3e-3), (5, 1e-3)
# A player who has scored before play began may have so many of its next words, whose misses say nothing.
_PLAYERS_OWN_WORDS = 15
# It also recovers when this many words in a row could not be sent. After twice as many it seeks another way.
_FAILURES = 2
# It ends when the board is lost this often with no word in between. A drag that lifts a picture does that.
_MOST_PAUSES = 5
# Second tries of one kind say nothing more once this many were in vain.
_TELLING_RETRIES = 2
# Play stops waiting for a rise if none has come for this many words, or for fewer if no score is in view.
_WORDS_WITH_A_SCORE, _WORDS_WITHOUT = 10, 3
# After this many words in a row that were seen whole, one that is not has probably lost a tile.
_TELLING_WHOLES = 5
# A rise is in its usual time if it took less than this share of the wait for it.
_PROMPT_SHARE = 0.7


def decide(state: State, observation: Observation | None) -> tuple[State, Action]:
    """The first observation of a play is None."""
    action: Action | None = None
    match observation:
        case End(EndReason.TIME) if state.search and state.search.spent and not state.ledger.reached:
            action = End(EndReason.NO_EFFECT)
        case End():
            action = observation
        case Interrupted() if state.pauses < _MOST_PAUSES:
            return _paused(state), Pause()
        case Interrupted():
            action = End(EndReason.BOARD_GONE if state.ledger.reached else EndReason.NO_EFFECT)
        case Resumed():
            action = state.action
        case None if state.plan.teach:
            action = Ask()
        case Surveyed(ways):
            state = calibrate.surveyed(state, ways)
        case Shown():
            state = calibrate.shown(state, observation)
        case Sent():
            state = _sent(state, observation)
            action = Judge(_patience(state))
        case Judged(lost_its_enter=True):
            state = replace(state, ledger=state.ledger.withdrawn(state.ledger.words(Fate.SENT)))
            action = End(EndReason.KEYS_ELSEWHERE)
        case NotSent():
            state, action = _not_sent(state, observation)
        case Judged():
            state, action = _judged(state, observation)
        case Recovered():
            state, action = _recovered(state, observation)
    if not action:
        state, action = _next_step(state)
    if isinstance(action, End):
        return _ended(state, action.reason), action
    return replace(state, action=action), action


def _paused(state: State) -> State:
    """Letting go of a drag hands the game its word, so a second try may find that it has counted."""
    if isinstance(state.action, Send) and state.action.way.ending == "release":
        unsure = state.ledger.may_have_counted | {state.action.word}
        state = replace(state, ledger=replace(state.ledger, may_have_counted=unsure))
    return replace(state, pauses=state.pauses + 1)


def _next_step(state: State) -> tuple[State, Action]:
    if state.search and (reason := _reason_to_end(state)):
        return state, End(reason)
    if state.search:
        state, step = calibrate.next_step(state)
        if step:
            return state, step
    if not (word := _next_word(state)):
        return state, End(_reason_to_end(state) or EndReason.DONE)
    assert state.way
    timing = state.timing
    may_have_been_lost = word in state.ledger.tries and word not in state.pace.hasty
    if state.is_recovering or may_have_been_lost or word in state.ledger.broken_off:
        timing = timing.with_care(max(CAREFUL, timing.care + 1))
    return state, Send(word, state.way, timing, is_trial=False, earliest=state.pace.earliest(word))


def _reason_to_end(state: State) -> EndReason | None:
    plan, ledger = state.plan, state.ledger
    if plan.points is not None and _likely_points(state) >= plan.points:
        return EndReason.POINTS
    if not state.waiting:
        return EndReason.DONE
    return EndReason.LIMIT if plan.limit is not None and ledger.reached >= plan.limit else None


def _likely_points(state: State) -> float:
    """The score as it was last read, and our own reckoning for the words since then."""
    ledger = state.ledger
    if state.points is None:
        return sum(word.score for word in ledger.words(Fate.ACCEPTED, Fate.ROSE, Fate.UNVERIFIED))
    unseen = takewhile(lambda word: ledger.fates[word] is Fate.UNVERIFIED, reversed(list(ledger.fates)))
    ours, theirs = map(sum, zip(*state.rises or [(1, 1)], strict=True))
    return state.points + sum(word.score for word in unseen) * theirs / max(1, ours)


def _next_word(state: State) -> Word | None:
    if (reason := _reason_to_end(state)) is EndReason.POINTS:
        return None
    doubted = state.ledger.words(Fate.DOUBTED)
    words = [word for word in doubted if _goes_again_at_once(state, word)]
    if not (words or reason):
        best = state.waiting[0] if state.plan.exact_order else state.odds.next_of(state.waiting)
        # Only the likeliest word can show that the way still works.
        words = [max(state.waiting, key=state.odds.chance) if state.is_recovering else best] if best else []
    return next(iter(words or doubted), None)


def _goes_again_at_once(state: State, word: Word) -> bool:
    """A second try shows whether play is too quick. After a few in vain, the others go last."""
    is_likely, hasty = state.odds.is_likely, state.pace.hasty
    is_telling = state.vain_retries.count((is_likely(word), word in hasty)) < _TELLING_RETRIES
    if word in hasty:  # One miss at a new pace is usually just a refusal.
        return state.pace.is_limited or (is_telling and is_likely(word) and sum(map(is_likely, hasty)) > 1)
    return is_telling or state.plan.exact_order


def _patience(state: State) -> float:
    timing, ledger = state.timing, state.ledger
    longest = max(timing.patience, ANSWER_SECONDS + 2 * timing.lag)
    if state.search:
        return longest if state.sight is Sight.WHOLE else longest - ANSWER_SECONDS / 2
    if not ledger.words(Fate.ACCEPTED, Fate.ROSE):
        most = _WORDS_WITH_A_SCORE if state.shows_a_score else _WORDS_WITHOUT
        return timing.patience if ledger.reached <= most else 0
    # No later word could bring a late rise of the last one to light.
    return timing.patience if state.has_waited and _next_word(state) else longest


def _sent(state: State, sent: Sent) -> State:
    assert isinstance(state.action, Send)
    word = state.action.word
    state = _rose_late(state) if sent.rose_late else state
    timing = state.timing.with_lag(sent.lag).with_care(STEADY * (sent.sight is Sight.DROPPED))
    wholes = state.whole_words + 1 if state.sight is Sight.WHOLE else 0
    state = replace(state, pace=state.pace.after_sending(sent.at), whole_words=wholes)
    ledger = state.ledger.sent(word)
    return replace(state, ledger=ledger, timing=timing, word=word, sight=sent.sight, failures=0, pauses=0)


def _not_sent(state: State, not_sent: NotSent) -> tuple[State, Action | None]:
    assert isinstance(state.action, Send)
    if state.search:
        return calibrate.not_sent(state, not_sent), None
    if not_sent.obstacle:
        return state, End(not_sent.obstacle)
    ledger, timing = state.ledger.not_sent(state.action.word), state.timing.with_care(STEADY)
    state = replace(state, ledger=ledger, timing=timing, failures=state.failures + 1)
    if state.failures >= 2 * _FAILURES:
        return _seeking_another_way(state), None
    return state, Recover() if state.failures == _FAILURES else None


def _judged(state: State, judged: Judged) -> tuple[State, Action | None]:
    assert state.word and isinstance(state.action, Judge)
    word, waited = state.word, state.action.seconds
    rise = None if judged.points is None else judged.points - (state.points or 0)
    state = replace(state, points=state.points if judged.points is None else judged.points)
    if judged.change is Change.ROSE:
        if _may_be_another_words(state, word, rise):
            state = replace(state, sight=Sight.DROPPED)
        elif rise:
            state = replace(state, rises=(*state.rises, (word.score, rise)))
        state = _counted(state, word, judged, waited)
        if judged.better_way:  # Typing is faster, and play comes back to this way if it fails.
            search = Search(untried=(), tried=(judged.better_way,), former=state.way)
            state = replace(state, way=judged.better_way, search=search)
        return state, None
    if state.search:
        return calibrate.missed(state, word, judged), None
    return _missed(state, word, judged)


def _missed(state: State, word: Word, judged: Judged) -> tuple[State, Action | None]:
    ledger, odds, pace, is_unknown = state.ledger, state.odds, state.pace, judged.change is Change.UNKNOWN
    # With no score to go by, only what was seen to go wrong is worth a second try.
    may_be_lost = state.sight in (Sight.PART, Sight.DROPPED) if is_unknown else state.sight is not Sight.WHOLE
    is_explained = judged.is_answered and not may_be_lost
    if not ledger.may_retry(word):
        state = replace(state, vain_retries=(*state.vain_retries, (odds.is_likely(word), word in pace.hasty)))
    elif judged.change is Change.SAME and not (may_be_lost or is_explained):
        pace = pace.after_miss(word)
    is_in_doubt = (may_be_lost or judged.was_covered) and (odds.is_likely(word) or not odds.refusals_cost)
    if (is_in_doubt or word in pace.hasty) and ledger.may_retry(word):
        ledger = ledger.doubted(word, may_have_counted=is_unknown)
    else:
        ledger = ledger.marked([word], Fate.UNVERIFIED) if is_unknown else ledger.missed(word)
    if judged.was_rolling:
        return replace(state, ledger=ledger), None
    state = replace(state, ledger=ledger, pace=pace, has_waited=True)
    if is_unknown:
        return replace(state, odds=replace(odds, is_blind=True)), None
    if ledger.tries[word] == 1:
        state = replace(state, odds=odds.after(word, accepted=False, fell=judged.change is Change.FELL))
    if is_explained:  # The game has had the word, so the way in works.
        return replace(state, run=(), is_recovering=False), None
    if word in dict(state.run):
        return state, None
    state = replace(state, run=(*state.run, (word, odds.chance(word))))
    spared = _PLAYERS_OWN_WORDS if judged.had_points and not state.plan.entered_before else 0
    if not _is_too_long(state, spared, *(_HOPELESS_RUN if state.is_recovering else _SUSPECT_RUN)):
        return state, None
    return (_seeking_another_way(state), None) if state.is_recovering else (state, Recover())


def _may_be_another_words(state: State, word: Word, rise: int | None) -> bool:
    """A word that has lost a tile may count as a shorter one."""
    if state.sight is Sight.WHOLE:
        return False
    if state.search and not state.rises:  # Of the game's points we have only our own reckoning.
        return state.sight is Sight.PART and bool(rise and rise < word.score)
    worth = dict(state.rises)
    like_words_score_alike = len(worth) == len(set(state.rises)) < len(state.rises)
    if rise and like_words_score_alike and word.score in worth:
        return rise < worth[word.score]
    # A game with a longest word ignores the tiles beyond it, however slowly they come.
    is_longest = all(len(word.path) > len(each.path) for each in state.ledger.words(Fate.ACCEPTED, Fate.ROSE))
    return state.whole_words >= (1 if is_longest and word in state.ledger.broken_off else _TELLING_WHOLES)


def _counted(state: State, word: Word, judged: Judged, waited: float) -> State:
    """A rise that is slow in coming may belong to an earlier word, if that was not waited for long."""
    is_slow = waited < ANSWER_SECONDS and judged.seconds > _PROMPT_SHARE * waited
    is_unclear = is_slow and bool(state.run)
    went_before = state.ledger.tries[word] > 1
    if judged.rose_late:
        state = replace(state, ledger=state.ledger.rose_late())
    if is_unclear:
        state = _rose_late(state)
    ledger, timing = state.ledger, state.timing.with_answer(judged.seconds)
    if state.search and state.search.is_last_round:
        timing = timing.with_care(CAREFUL)
    elif went_before and not state.search and word not in state.pace.hasty:
        state, timing = replace(state, vain_retries=()), timing.with_care(timing.care + 1)
    # Tiles that were chosen before play began may have spoilt its first word.
    on_trial = state.search.on_trial if state.search and state.way and state.way.method != "type" else ()
    if on_trial and ledger.fates.get(on_trial[0]) is Fate.MISSED and state.odds.is_likely(on_trial[0]):
        ledger = ledger.doubted(on_trial[0])
    pace = state.pace.after_rise(word)
    if not pace.is_limited:  # This word shows that those came at a pace that the game takes.
        cleared = state.pace.hasty.keys() - pace.hasty.keys()
        ledger = ledger.marked(cleared.intersection(ledger.words(Fate.DOUBTED)), Fate.MISSED)
    if state.is_recovering:  # For a while the game may have taken no word at all.
        for each, _ in state.run:
            if ledger.fates.get(each) is Fate.MISSED and ledger.may_retry(each):
                ledger = ledger.doubted(each)
    if state.sight is Sight.DROPPED and ledger.may_retry(word):
        ledger = ledger.doubted(word, may_have_counted=True)
    elif is_unclear:
        ledger = ledger.marked([word], Fate.UNVERIFIED)
    else:
        ledger = ledger.rose(word, is_a_score=judged.points is not None)
    state = replace(state, pace=pace, odds=state.odds.after(word, accepted=True))
    return replace(state, ledger=ledger, timing=timing, search=None, run=(), is_recovering=False)


def _rose_late(state: State) -> State:
    timing = state.timing.with_answer(ANSWER_SECONDS / 2)
    ledger, run = state.ledger, [word for word, _ in state.run]
    if len(run) == 1 and run[0] in state.pace.hasty and ledger.fates.get(run[0]) is Fate.DOUBTED:
        ledger = ledger.marked(run, Fate.MISSED)  # It was late, and not dropped for coming too fast.
    return replace(state, ledger=ledger.rose_late(), timing=timing, run=(), has_waited=False)


def _is_too_long(state: State, spared: int, words: int, odds: float) -> bool:
    """Words that the game may have had before say nothing."""
    chances = [chance for _, chance in state.run[spared:]]
    return not state.plan.repeats and len(chances) >= words and math.prod(1 - each for each in chances) < odds


def _recovered(state: State, recovered: Recovered) -> tuple[State, Action | None]:
    if recovered.rose_late:
        return _rose_late(state), None
    if recovered.clock_runs is False:
        return state, End(EndReason.ROUND_OVER)
    return replace(state, is_recovering=True, clock_runs=recovered.clock_runs), None


def _seeking_another_way(state: State) -> State:
    assert state.way
    return replace(state, way=None, search=Search(tried=(state.way,), former=state.way))


def _ended(state: State, reason: EndReason) -> State:
    """Words of a way on trial count as entered only if their letters were seen."""
    ledger = state.ledger
    if state.search and state.sight is not Sight.WHOLE:
        ledger = ledger.withdrawn([*state.search.on_trial, *ledger.words(Fate.SENT)])
    # The last word that missed is tried by other ways too, but it has been entered whatever came of those.
    tried_again = [word for word, _ in state.run if word in ledger.waiting]
    ledger = ledger.without(tried_again).marked(tried_again, Fate.UNVERIFIED)
    if reason.is_stop:  # The last words may have come after the round was over.
        ledger = ledger.marked(ledger.words(Fate.MISSED), Fate.UNVERIFIED)
    return replace(state, ledger=ledger.closed())
