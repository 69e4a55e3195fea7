"""The part of `decide` that tries one way in after another on likely words, until one scores."""

from dataclasses import replace

from assistant.play.calibration import CAREFUL, STEADY, Way
from assistant.play.ledger import VERDICTS, Fate
from assistant.play.outcome import EndReason
from assistant.play.state import State
from assistant.play.steps import Action, Ask, End, Judged, NotSent, Send, Shown, Sight, Survey
from solver import Word

# A way whose words the game seems to take gets this many likely ones to score with, or so many of any kind.
_LIKELY_TRIALS, _MOST_TRIALS = 3, 12
# The player is asked no more often than this.
_MOST_REQUESTS = 3
# There is evidence for these endings, so their word may just have been refused. The others are guesses.
_EVIDENT = ("release", "label", "echo", "place")


def next_step(state: State) -> tuple[State, Action | None]:
    """There is no step if the search is given up for the way that worked before."""
    search = state.search
    assert search
    if state.way:
        return state, _trial(state, state.way) if state.waiting else End(EndReason.DONE)
    if search.untried is None:
        return state, Survey()
    if ways := [way for way in search.untried if _is_worth_trying(state, way)]:
        state = state.searching(untried=tuple(ways[1:]), tried=(*search.tried, ways[0]))
        return next_step(replace(state, way=ways[0]))
    if search.reserve and not search.former:
        state = state.searching(reserve=None, is_last_round=True)
        return next_step(replace(state, way=search.reserve))
    if not search.is_last_round and not search.former:
        return next_step(state.searching(untried=search.second_chances, is_last_round=True))
    if search.former and (state.clock_runs or not (state.run or state.failures)):
        return replace(state, way=search.former, search=None, run=(), failures=0, is_recovering=False), None
    if search.former:
        return replace(state, way=search.former, search=None), End(EndReason.ROUND_OVER)
    if state.plan.may_ask and search.asked < _MOST_REQUESTS and not search.obstacle:
        return state, Ask()
    return state, End(search.obstacle or EndReason.NO_EFFECT)


def surveyed(state: State, ways: tuple[Way, ...]) -> State:
    assert state.search
    return state.searching(untried=tuple(way for way in ways if way != state.search.former))


def shown(state: State, lesson: Shown) -> State:
    assert state.search
    words = (*state.shown, lesson.word) if lesson.word else state.shown
    state = state.searching(asked=state.search.asked + 1, tried=(*state.search.tried, lesson.way))
    return replace(state, way=lesson.way, ledger=state.ledger.without(words), shown=words)


def not_sent(state: State, observation: NotSent) -> State:
    assert state.search and state.way
    way, search = state.way, state.search
    # A blank box that has gained text since the survey shows the game's, and not the player's.
    is_a_guess = search.untried is not None and not (way.hint or way.is_shown)
    obstacle = (
        None if is_a_guess and observation.obstacle is EndReason.BOX_NOT_EMPTY else observation.obstacle
    )
    state = _noting(state, observation.sight).searching(obstacle=obstacle or search.obstacle)
    if way.box and observation.sight is Sight.NONE:
        state = state.searching(
            untried=search.untried and tuple(each for each in search.untried if each.box != way.box)
        )
    # A game may take clicks without showing them. With a button in view, that is tried last.
    is_hidden = observation.sight is Sight.NONE and way.method == "click"
    is_named = len(state.plan.methods) == 1
    return _given_up(state, second_chance=is_hidden and (is_named or way.ending in ("label", "place")))


def missed(state: State, word: Word, judged: Judged) -> State:
    """The word on trial has not scored."""
    assert state.search and state.way
    way, search, words = state.way, state.search, (*state.search.on_trial, word)
    state = replace(_noting(state, state.sight), ledger=state.ledger.marked([word], Fate.MISSED))
    state = state.searching(on_trial=words, spent=search.spent | {(way, word)})
    state = replace(state, shows_a_score=judged.shows_a_score)
    if judged.better_way and judged.better_way not in search.tried:
        untried = (judged.better_way, *(search.untried or ()))
        return _given_up(state.searching(untried=untried), second_chance=False)
    is_seen, is_taken = state.sight is Sight.WHOLE, judged.was_taken or way.is_shown
    if not (is_taken or (is_seen and judged.shows_a_score and not state.odds.is_likely(word))):
        is_evident = way.ending in _EVIDENT or bool(way.box) or len(state.plan.methods) == 1
        return _given_up(state, second_chance=is_evident)
    # The game seems to take the words, so they may just have been refused, and the way gets a few more.
    needed = _MOST_TRIALS if search.is_last_round else _LIKELY_TRIALS
    needed = 0 if search.former or not judged.shows_a_score else needed
    has_words = len(words) < min(_MOST_TRIALS, state.plan.limit or _MOST_TRIALS) and state.waiting
    if sum(map(state.odds.is_likely, words)) < needed and has_words:
        return state
    # None has scored. Play still goes on this way if the words arrive, or if there is no score to rise.
    is_believed = judged.is_answered or not judged.shows_a_score
    is_believed |= (way.is_shown or way.method == "type") and search.is_last_round
    if is_taken and is_believed and not search.former:
        ledger, odds = state.ledger.marked(words, Fate.UNVERIFIED), replace(state.odds, is_blind=True)
        return replace(state, ledger=ledger, odds=odds, search=None)
    reserve = search.reserve or (way if is_taken and not search.is_last_round else None)
    return _given_up(state.searching(reserve=reserve), second_chance=False)


def _trial(state: State, way: Way) -> Send:
    """The best word goes first, unless the way is a mere guess: its refusal would hide that the way works."""
    search, plan = state.search, state.plan
    assert search
    words = [word for word in state.waiting if (way, word) not in search.spent]
    is_expected = way.box or way.is_shown or search.untried is None or len(plan.methods) == 1
    if not (plan.exact_order or (is_expected and not search.spent and not search.former)):
        # After one sure word has failed, a short one follows, which even the smallest list has.
        words.sort(key=lambda word: len(word.letters) if search.on_trial else 0)
        words.sort(key=lambda word: (not state.odds.is_sure(word), not state.odds.is_likely(word)))
    if search.former:  # If the round is over, no other word is lost on finding that out.
        words[:0] = [word for word, _ in state.run[-1:] if state.ledger.fates.get(word) not in VERDICTS]
    timing = state.timing.with_care(CAREFUL + 1 if search.is_last_round else STEADY)
    is_blind = search.is_last_round or search.untried is None or way.is_shown or way.ending == "release"
    return Send((words or state.waiting)[0], way, timing, is_trial=True, needs_sight=not is_blind)


def _is_worth_trying(state: State, way: Way) -> bool:
    """Where one gesture shows on the page, another that does not is no way in."""
    search = state.search
    assert search
    if way.box:
        return True
    if way.method == "type":
        return not search.seen
    if way.method == "drag" and way.ending != "release":
        return "drag" in search.seen and not search.reserve
    if search.seen and search.is_last_round:
        return way.method in search.seen
    return way.method not in search.unseen or search.is_last_round or len(state.plan.methods) == 1


def _noting(state: State, sight: Sight) -> State:
    assert state.search and state.way
    search, method = state.search, {state.way.method} - {"type"}
    # A drag that only selects the page's text seems to light some tiles.
    if sight is Sight.WHOLE or (sight is Sight.PART and method == {"click"}):
        return state.searching(seen=search.seen | method)
    return state.searching(unseen=search.unseen | method) if sight is Sight.NONE else state


def _given_up(state: State, second_chance: bool) -> State:
    assert state.search and state.way
    search = state.search
    ledger, again = state.ledger.withdrawn(list(search.on_trial)), (state.way,) * second_chance
    state = state.searching(on_trial=(), second_chances=(*search.second_chances, *again))
    return replace(state, way=None, ledger=ledger, sight=Sight.NONE)
