"""Brings a game's profile up to date with what a play, or the player, has shown of it."""

import os
from dataclasses import replace
from datetime import date, timedelta

from assistant.memory.history import board_key
from assistant.memory.profiles import Profile, Refusal, save_profile
from assistant.memory.recognition import Recognition, among_profiles
from assistant.play.outcome import EndReason, Outcome
from assistant.settings.schema import AUTO, Settings
from solver import Board, Dictionary

# A refusal is forgotten after this long, since a game's list may grow. Only so many of the latest are kept.
_REFUSAL_LASTS, _MOST_REFUSALS = timedelta(days=90), 5000
# So many verdicts say whether a game takes the words of a tier.
_TELLING_VERDICTS = 3


def remember(
    recognition: Recognition, given: Settings, board: Board, outcome: Outcome, is_sole: bool
) -> None:
    """Refusals count only if play `is_sole` in the round, since the player may have had those words."""
    if not (outcome.calibration or recognition.number):
        return  # A page that took no word is no game.
    now = among_profiles(recognition.profile)  # The player may have blocked a word meanwhile.
    # Unless play has run to its end, its last words may have come after the round was over.
    is_whole = (
        outcome.end in (EndReason.DONE, EndReason.LIMIT) and len(outcome.last_refused) < _TELLING_VERDICTS
    )
    too_late = [
        word for word in outcome.last_refused if not (is_whole or word.letters in now.profile.refusals)
    ]
    refused = [word for word in outcome.refused if is_sole and word not in too_late]
    profile = _with_choices(now.profile, given, replace(outcome, refused=refused))
    tiers = set(profile.doubted_tiers)
    for tier in {word.rarity for word in outcome.entered if not word.common}:
        yes, no = (sum(word.rarity == tier for word in words) for words in (outcome.accepted, refused))
        if yes + no >= _TELLING_VERDICTS:
            tiers = tiers | {tier} if no > yes else tiers - {tier}
    today, key, accepted = date.today(), board_key(board), {word.letters for word in outcome.accepted}
    refusals = {
        letters: each
        for letters, each in profile.refusals.items()
        if letters not in accepted and today - each.day < _REFUSAL_LASTS
    }
    for word in refused:
        last = refusals.pop(word.letters, None)
        is_repeated = last is not None and (last.is_repeated or last.board not in (key, None))
        refusals[word.letters] = Refusal(today, key, is_repeated)
    profile = replace(
        profile,
        calibration=outcome.calibration or profile.calibration,
        refusals=dict(list(refusals.items())[-_MOST_REFUSALS:]),
        doubted_tiers=tuple(sorted(tiers)),
    )
    save_profile(now.number, profile)


def _with_choices(profile: Profile, given: Settings, outcome: Outcome) -> Profile:
    """A game or a language is kept once most of its common words have scored, and until most are refused."""
    language = given.language if given.is_overridden("language") else profile.language
    # A word that English has too scores in an English game, so it says nothing for another language.
    is_foreign = language not in (None, "en") and not (given.dictionary or profile.dictionary)
    shared = Dictionary.english() if is_foreign else ()
    has_common = any(word.common for word in outcome.entered)
    scored, refused, unknown = (
        sum(word.common or not has_common for word in words if word.letters not in shared)
        for words in (outcome.accepted, outcome.refused, outcome.unverified)
    )
    if scored > refused + unknown:
        if given.is_overridden("game"):
            profile = replace(profile, game=None if given.game == AUTO else given.game)
        if given.is_overridden("language"):
            dictionary = given.dictionary if given.language != "en" else None
            profile = replace(
                profile, language=given.language, dictionary=dictionary and os.path.abspath(dictionary)
            )
        return profile
    if refused <= scored or given.is_overridden("game") or given.is_overridden("language"):
        return profile
    return replace(profile, game=None, language=None, dictionary=None)


def block(recognition: Recognition, word: str, is_blocked: bool) -> Recognition:
    """The player says that this game lacks the word, or takes that back."""
    now = among_profiles(recognition.profile)  # A play may have changed it since it was recognised.
    others = [each for each in now.profile.blocked if each != word]
    profile = replace(now.profile, blocked=(*others, *[word] * is_blocked))
    return Recognition(save_profile(now.number, profile), profile)
