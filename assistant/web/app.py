"""Puts the app together: the round, the screen, the servers and what the player has chosen."""

import threading
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, closing, contextmanager
from typing import Any

from assistant.live.current_round import CurrentRound
from assistant.practice.server import PracticeServer
from assistant.server import LOOPBACK, Server
from assistant.web.choices import Choices, OpenSession
from assistant.web.gate import Gate, new_token
from assistant.web.phone import Phone
from assistant.web.phone_link import PhoneLink
from assistant.web.report import Report
from assistant.web.routes import PageRoutes
from assistant.web.saved_round import SavedRound
from assistant.web.screen import Screen
from solver.dice import any_seed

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
        choices = Choices(open_session, flags, files)
        self.current = CurrentRound(choices.sessions, most_undone=_MOST_UNDONE, on_new_board=choices.follow)
        cards = Phone(choices.sessions_for_phone)
        self.phone = PhoneLink(cards, self._serve)
        self.url, self.quit = "", threading.Event()  # The page sets it.
        self._screen, self._token = Screen(self.current, flags.get("config"), auto), new_token()
        self._saved, self._report = SavedRound(self.current), Report()
        page = PageRoutes(
            self.current,
            self._screen,
            choices,
            self.phone,
            self._saved,
            self._report,
            self._new_practice,
            self.quit,
        )
        self._gate = Gate(self._token, page.site(), self.phone.token, cards.site)
        self._practice_lock, self._practice = threading.Lock(), list[PracticeServer]()

    @contextmanager
    def serving(self, port: int | None = None) -> Iterator[None]:
        """A `port` is the phone's too."""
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
