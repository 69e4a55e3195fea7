"""Solution -> Plan. A dry run and real play both get their plan from here."""

import logging
from dataclasses import replace

from assistant.memory.history import PlayHistory
from assistant.memory.recognition import Recognition
from assistant.pipeline.solve import Solution
from assistant.play.outcome import EndReason
from assistant.play.plan import MOST_DOUBTFUL, Plan
from assistant.settings.rules import input_methods
from assistant.tracking.scanner import ScanResult

log = logging.getLogger(__name__)


def make_plan(solution: Solution, scan: ScanResult | None, recognition: Recognition | None = None) -> Plan:
    """`scan` is None for a board that was given as text. A known game's way in comes first."""
    session, known = solution.session, recognition and recognition.profile.calibration
    settings, game = session.settings, session.rules.game
    doubtful = scan.reading.doubtful if scan else []
    history = PlayHistory(scan.reading.board) if scan and scan.window else None
    entered_before = history.entered() if history and not session.restart else frozenset()
    chose_words = settings.words or settings.dictionary or "words" in settings.games.get(game.name, {})
    limit = game.words_a_turn if settings.limit is None else settings.limit
    chose_order = settings.is_overridden("order") or settings.order != "score"
    methods = sorted(input_methods(settings, game), key=lambda way: not known or way != known.method)
    plan = Plan(
        words=[],
        methods=tuple(methods),
        submit=settings.submit,
        seconds=game.seconds,
        tile_delay=settings.tile_delay,
        word_delay=settings.word_delay,
        limit=limit,
        exact_order=bool(chose_words or chose_order or game.words_a_turn),
        repeats=session.restart,
        points=settings.points,
        teach=session.teach,
        refusal=_refusal(scan) if scan else None,
        entered_before=entered_before,
    )
    usable = [] if plan.refusal else solution.remaining_without(doubtful, may_swap=False)
    for_typing = session.rules.language.for_typing
    words = [
        word if (keys := for_typing(word.letters)) == word.letters else word._replace(letters=keys)
        for word in solution.in_order(usable, settings.order)
        if word.word not in entered_before
    ]
    if settings.order == "rate":
        words.sort(key=lambda word: -word.score / plan.duration(word))
    if recognition and not plan.exact_order:
        words = recognition.refused_last(words)
    limited = words[:limit]
    log.debug("the game is %s, whose words have at least %d letters", game.name, game.min_length)
    log.debug(
        "planned %d of %d words by %s, keeping off %d doubtful tiles and %d words entered before",
        len(limited),
        len(solution.words),
        settings.order,
        len(doubtful),
        len(entered_before),
    )
    return replace(plan, words=limited, reserve=words[len(limited) :])


def _refusal(scan: ScanResult) -> EndReason | None:
    if scan.partly_hidden:
        return EndReason.NOT_IN_FOCUS
    if scan.reading.may_be_cut_off:
        return EndReason.CUT_OFF
    return EndReason.DOUBT if len(scan.reading.doubtful) > MOST_DOUBTFUL else None
