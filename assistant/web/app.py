"""Puts the app together, and answers each request of this computer's page with all that the page shows."""

import threading
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, closing, contextmanager
from dataclasses import asdict
from functools import partial
from typing import Any

from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import PlainTextResponse, RedirectResponse
from starlette.routing import Route

from assistant.doctor.launcher import add_launcher
from assistant.errors import BadInputError
from assistant.live.current_round import CurrentRound
from assistant.live.round import Round
from assistant.practice.server import PracticeServer
from assistant.server import LOOPBACK, Server
from assistant.web import handlers, messages, records
from assistant.web.choices import Choices, OpenSession
from assistant.web.gate import Gate, new_token
from assistant.web.handlers import fields
from assistant.web.phone import Phone
from assistant.web.phone_link import PhoneLink
from assistant.web.records import Record
from assistant.web.report import VERSION, Report
from assistant.web.routes import ON_THE_BOARD, ON_THE_WORDS
from assistant.web.saved_round import SavedRound
from assistant.web.screen import Screen
from solver.dice import any_seed

# A page with more words than this is slow to draw, and nobody reads so far.
_MOST_WORDS = 3000
# Each change that can be undone keeps its board's words in memory.
_MOST_UNDONE = 50
# Each practice game has a server of its own.
_MOST_PRACTICE_GAMES = 8


class App:
    """It answers requests only while it is `serving`."""

    def __init__(
        self,
        open_session: OpenSession,
        flags: Mapping[str, Any],
        files: Sequence[str] = (),
        auto: bool = False,
    ) -> None:
        choices = self._choices = Choices(open_session, flags, files)
        self.current = CurrentRound(choices.sessions, most_undone=_MOST_UNDONE, on_new_board=choices.follow)
        cards = Phone(choices.sessions_for_phone)
        self.phone = PhoneLink(cards, self._serve)
        self.url, self.quit = "", threading.Event()  # The page's Quit button sets the event.
        self._screen, self._token = Screen(self.current, flags.get("config"), auto), new_token()
        self._saved, self._report = SavedRound(self.current), Report()
        self._gate = Gate(self._token, self._site(), self.phone.token, cards.site)
        self._last_revision: tuple[Round | None, int] = None, 0
        self._practice_lock, self._practice = threading.Lock(), list[PracticeServer]()

    @contextmanager
    def serving(self, port: int | None = None) -> Iterator[None]:
        """If a `port` is given, the phone's page is served on it too."""
        with ExitStack() as running:
            running.enter_context(self._saved.keeping())
            server = running.enter_context(closing(self._serve(LOOPBACK, port or 0)))
            self.phone.port, self.url = port, f"{server.url}{self._token}/"
            running.callback(self._close_practice)
            with closing(self.phone), self._report.listening(), closing(self._screen):
                self._screen.start()
                yield

    def _serve(self, address: str, port: int) -> Server:
        return Server(self._gate, address, port)

    def _site(self) -> Starlette:
        screen = self._screen
        actions: dict[str, Callable[[bytes], object]] = {
            **{name: partial(work, self.current) for name, work in (ON_THE_BOARD | ON_THE_WORDS).items()},
            "read": lambda _: screen.request("read"),
            "play": lambda _: screen.request("play later"),
            "teach": lambda _: screen.request("teach"),
            "point": lambda _: self._choices.choose({"region": screen.point_out_the_board()}),
            "stop": lambda _: screen.stop(),
            "check": lambda _: screen.start(),
            "place": lambda body: setattr(self._saved, "place", fields(body, str)),
            "choices": lambda body: self._choices.choose(fields(body, dict[str, str | int | bool | None])),
            "phone": lambda body: self.phone.switch(fields(body, str)),
            "launcher": lambda _: add_launcher(),
            "quit": lambda _: self.quit.set(),
        }
        routes = [
            handlers.route("state", lambda request, _: self._state(request), "GET"),
            Route("/practice", lambda _: RedirectResponse(self._new_practice())),
            Route("/report", lambda _: PlainTextResponse(self._report.text(screen, self.current.round))),
            *(handlers.route(name, partial(self._act, name, work)) for name, work in actions.items()),
        ]
        return handlers.site("index.html", routes)

    def _act(self, name: str, work: Callable[[bytes], object], request: Request, body: bytes) -> Record:
        if name in ON_THE_BOARD and self._screen.status.activity == "playing":
            raise BadInputError("words are being entered; stop that first")
        done = work(body)
        opened = done if isinstance(done, Round) else None
        if opened and not self.current.required().is_on_screen:
            self._screen.clear()
        self._saved.sync()
        state = self._state(request, opened)
        return state | done if isinstance(done, dict) else state

    def _state(self, request: Request, opened: Round | None = None) -> Record:
        """A request that has `opened` a round is answered with that one, even if a later one is open."""
        session, error = self.current.refresh_or_explain()
        error, now = error or self._choices.error, opened or self.current.round
        state = {
            "version": VERSION,
            "menus": records.menus(session),
            "choices": self._choices.record(session),
            "screen": asdict(self._screen.status),
            "has_overlay": self._screen.has_overlay,
            "hinted_word": self._screen.hinted_word,
            "problems": list(map(records.problem, self._screen.problems)),
            "is_serious": any(each.essential for each in self._screen.problems),
            "settings_error": error and messages.describe(error),
            "phone": self.phone.record,
            "can_undo": self.current.can_undo,
            "revision": self._revision(now),
        }
        if not now:
            return state
        is_secret = now.solution.session.hint
        # The page asks several times a second, so a board is sent only if the page lacks that revision.
        if opened or request.query_params.get("has") != str(state["revision"]):
            words = [] if is_secret else now.solution.words[:_MOST_WORDS]
            board = records.board(now.solution, now.as_kept, now.reading, words)
            state["board"] = board | {"number": now.number, "place": "" if is_secret else self._saved.place}
        return state | {"marks": now.marks, "hints": records.hints(now) if is_secret else None}

    def _revision(self, now: Round | None) -> int:
        """A new mark changes the round, but not what is sent of its board."""
        last, number = self._last_revision
        if now and not (last and now.solution is last.solution and now.source is last.source):
            number += 1
        self._last_revision = now, number
        return number

    def _close_practice(self, leaving: int = 0) -> None:
        while len(self._practice) > leaving:
            self._practice.pop(0).close()

    def _new_practice(self) -> str:
        """Deal a new game by the rules in force, and return its address. Earlier ones go on in their tabs."""
        with self._practice_lock:
            server = PracticeServer(self.current.sessions.get().rules, any_seed())
            self._practice.append(server)
            self._close_practice(leaving=_MOST_PRACTICE_GAMES)
            server.board(0)  # This refuses a language that has no dice.
            return server.url
