"""A game in a browser, with the rules and the quirks of the practice game. It keeps its own record."""

import math
import random
from collections import deque
from functools import cache, partial
from typing import NamedTuple

import numpy as np

from solver import Dictionary, parse_board, solve
from tests.simulation import page

ROWS = ("PERS", "LATG", "SINE", "TERS")
ORDINARY = ("KLEN", "INRE", "WVET", "AMWO")  # Its best words are a mix of common and rare ones.
# The practice game's figures, in seconds. Its banner and pop-up come later in a round than these do.
FRAME, SLOW_FRAME, LAG, FADE = 1 / 60, 0.05, 0.15, 0.15
SHOWN_FOR = {"banner": 2.0, "popup": 1.5, "grey": 0.6, "toast": 0.5}
LATE, POLL = 0.45, 1 / 16
ROLL_STEP, DOUBLE_CLICK = 0.15, 0.4
BANNER_AFTER_WORD, POPUP_AFTER_WORD = 3, 5


class View(NamedTuple):
    """All that decides how the page looks."""

    rows: tuple
    corner: tuple
    faces: tuple
    showing: frozenset
    echo: str
    score: int
    message: str
    address: str | None
    quirks: frozenset
    clock: int | None
    chat: str | None
    tries: int
    has_focus: bool
    found: int
    rivals: tuple


@cache
def words_on(rows, tier):
    return {word.letters: word.score for word in solve(parse_board(rows), Dictionary.english(tier))}


class SimulatedGame:
    """Like a browser, it handles input and paints once a frame, and sees only a frame's last move.

    Beyond the practice game's quirks: "deaf" takes no input at all, "keyless" no keys, "dragless" no drags,
    "pointerless" no presses on tiles and "formless" no Enter. "scoreless" shows no number, "clockless" no
    clock, and "tries" counts every word too. "dark" has another background, and "rearranged" has New game in
    place of its box. "chat" has a chat box far from the board, with the focus, and "idle chat" has one
    without it. "server" answers and empties its box 200 ms after Enter. "rolling" counts its score up, a
    point at a time. "stubborn" has dialogs that take only clicks, and "picture" is lifted by a long drag.
    "numbers" makes the chat a box for numbers, and "high clock" has its clock where a toolbar would be.
    "no cancel" gives a question a second button that is not known to decline. "unhinted" has no hint in its
    box, "moving box" lifts that with each word, and "foreign" gives it a hint that asks for a message.
    "dimmed" darkens the tiles that are out of reach, and in "dull" one tile never lights. "polled" reads the
    pointer only 15 times a second. "late label" writes on its button only once a tile is chosen. "thousands"
    gives 1,200 times the points, and writes them with commas.
    "buttonless" has no Submit button, and "labelled chat" gives the chat a hint. "underlined" has
    a box with no frame, and "display" shows the chosen letters in a box that takes no keys. In "red" a
    refused word that stays chosen changes its colour. In "double click", only that ends a clicked word.
    "finnish" asks for a word in a language that play does not know.

    The habits of online games: "throttled" drops a fifth word in a second, and "far server" answers in order
    after 300 to 900 ms. "silent" shows no score, but counts good and bad words alike. "rivals" has a
    leaderboard that keeps changing, and "ranked" shows our score only there. "short round" ends after six
    seconds, and gives a chat the focus. "suggestions" has its box above the board, with a list that hangs
    from it. "spanish" writes Aceptar on its alerts. "clipped" shows only the first digit of its count of
    words.
    """

    def __init__(self, clock, rows=ROWS, quirks=(), tier="wide"):
        self.rows, self.quirks, self.corner = tuple(rows), set(quirks), page.BOARD_CORNER
        self.accepted, self.rejected, self.repeated = [], [], []
        self.box, self.score, self.message, self.showing = "", 0, "", set()
        self.address = None  # the address bar's text, while that has the focus
        self._clock, self._tier, self._after_words = clock, tier, {}
        self._input, self._path, self._press, self._pointer, self._hovered = deque(), [], None, None, None
        self._faces, self._held, self.began = {}, [], clock.now()
        self.over, self.alerts, self.new_boards = None, [], 0  # `over` is the time at which the round ended.
        self.too_late, self.wiped, self.refuses = [], [], lambda word: False
        self.has_focus = not self.quirks & {"blurred", "clicks", "chat"}
        self.chat, self.posted = "" if self.quirks & {"chat", "idle chat"} else None, []
        self._is_on_bare_page, self._polled_at, self._pressed_at = False, 0, 0
        self.least_chat = None  # the shortest that the chat's text has been, after `focus_chat`
        self.corner = (40, 200) if "suggestions" in self.quirks else self.corner
        self._shown_score, self._stalled_until = 0, 0
        self.dropped, self._passed, self._answered, self._chance = [], [], 0, random.Random(1)
        self.rivals, self.length = [0] * 3 * bool(self.quirks & {"rivals", "ranked"}), 180
        if "short round" in self.quirks:
            self.length = 6
            clock.after(self.length, lambda: (self.finish(), self.focus_chat("")))
        self._let_rivals_score()
        self.view = self._current_view()
        self._frame()
        self._roll()

    def after_word(self, count, action):
        """Call `action` when this many words have been accepted."""
        self._after_words[count] = action

    def show_for(self, name, seconds):
        self.showing.add(name)
        self._clock.after(seconds, partial(self.showing.discard, name))

    def stall(self, seconds):
        """Handle no input and paint nothing, as a page does while the processor is busy."""
        self._stalled_until = self._clock.now() + seconds

    def wipe(self):
        """Let go of the last word's tiles, and of any that were chosen since."""
        self.wiped += [self.chosen] * (len(self._path) > 1)
        self._held, self._path = [], []

    def focus_chat(self, draft):
        self.has_focus, self.chat, self.least_chat = False, draft, draft
        self._is_on_bare_page = False

    def finish(self):
        self.over = self._clock.now()

    @property
    def chosen(self):
        return "".join(self.rows[row][column] for row, column in self._path)

    def receive(self, kind, value=None):
        """A "key", or a "move", "press" or "release" at a place in the window."""
        if kind == "move" and self._input and self._input[-1][0] == "move":
            self._input.pop()
        if "deaf" not in self.quirks:
            self._input.append((kind, value))

    def turn(self):
        """A quarter, with the letters upright."""
        self.rows, self._path = tuple(map("".join, zip(*self.rows[::-1], strict=True))), []

    def _let_rivals_score(self):
        if self.rivals:
            self.rivals[self._chance.randrange(3)] += self._chance.choice([1, 2, 3, 11])
            self._clock.after(self._chance.uniform(0.1, 0.5), self._let_rivals_score)

    def _roll(self):
        self._shown_score += self._shown_score < self.score
        if "rolling" in self.quirks:
            self._clock.after(ROLL_STEP, self._roll)

    def _frame(self):
        if self._clock.now() < self._stalled_until:
            self._clock.after(FRAME, self._frame)
            return
        while self._input:
            kind, value = self._input.popleft()
            if not self.showing & {"alert", "question"}:
                getattr(self, f"_on_{kind}")(value)
            elif answer := self._answer_to_dialog(kind, value):
                self.alerts.append(answer)
                self.showing -= {"alert", "question"}
        if "polled" not in self.quirks or self._clock.now() - self._polled_at > POLL:
            self._polled_at = self._clock.now()
            self._follow()
        show = partial(setattr, self, "view", self._current_view())
        self._clock.after(LAG if "lag" in self.quirks else FRAME / 2, show)
        self._clock.after(SLOW_FRAME if "slow" in self.quirks else FRAME, self._frame)

    def _answer_to_dialog(self, kind, value):
        if kind == "press":
            buttons = {"ok": page.OK_BUTTON, "other": page.OTHER_BUTTON}
            return next((name for name, button in buttons.items() if button.holds(value)), None)
        return value if value == "enter" or (value == "esc" and "stubborn" not in self.quirks) else None

    def _on_key(self, key):
        if "suggestions" in self.quirks and self.has_focus:
            (self.showing.discard if key in ("esc", "enter") else self.showing.add)("suggestions")
        if self.address is not None:
            self.address = self.address[:-1] if key == "backspace" else self.address + key
        elif key == "esc" or self.quirks & {"clicks", "keyless"}:
            pass
        elif self._is_on_bare_page and not self.has_focus:
            if key == "enter" and self._path:
                self._submit_form()
        elif not self.has_focus:
            self._on_key_elsewhere(key)
        elif key == "backspace":
            self.box = self.box[:-1]
        elif key == "enter":
            if "server" in self.quirks:
                word = self.box.upper()
                self._clock.after(0.2, lambda: (self._submit(word), setattr(self, "box", "")))
            elif "formless" not in self.quirks:
                self._submit_form()
        elif "popup" not in self.showing:
            self.box += key

    def _on_key_elsewhere(self, key):
        if self.chat is None:
            self.new_boards += key == "enter"
        elif key == "enter":
            self.posted.append(self.chat)
        elif "numbers" in self.quirks and key != "backspace" and (key != "e" or "e" in self.chat):
            pass  # As in a browser, it takes one e, which may be part of a number.
        else:
            self.chat = self.chat[:-1] if key == "backspace" else self.chat + key
            self.least_chat = min(self.least_chat or "", self.chat, key=len)

    def _submit_form(self):
        self._submit(self._spelled() if self._path else self.box.upper())
        self.box = self.box if "sticky" in self.quirks else ""

    def _on_move(self, point):
        self._pointer = point
        if len(self._path) > 3 and "picture" in self.quirks:
            self.show_for("popup", SHOWN_FOR["popup"])
        if not self.quirks & {"slow", "polled"}:
            self._follow()

    def _on_press(self, point):
        self._pointer, tile = point, self._tile_at(point)
        if page.SUBMIT_BUTTON.holds(point) and "buttonless" not in self.quirks:
            self._submit_form()
        elif page.CLEAR_BUTTON.holds(point):
            self._path = []
        elif page.NEW_BUTTON.holds(point) or ("rearranged" in self.quirks and page.TEXT_BOX.holds(point)):
            self.new_boards += 1
        elif page.text_box(self.quirks, len(self.accepted)).holds(point) and "clicks" not in self.quirks:
            self.has_focus, self.address = True, None
        elif tile is None:
            self.has_focus, self.address, self._is_on_bare_page = "boxless" in self.quirks, None, True
        elif "stuck" in self.quirks and self.rejected[-1:] == [self.chosen]:
            pass
        elif tile is not None:
            again = self._path[-1:] == [tile] and "clicks" not in self.quirks
            again &= "double click" not in self.quirks or self._clock.now() - self._pressed_at < DOUBLE_CLICK
            self._pressed_at = self._clock.now()
            self._press, self._hovered = {"ends_word": again}, tile
            self._reach(tile)
            self._path = self._path if tile in self._path else [tile]

    def _on_release(self, _point):
        if "picture" in self.quirks:
            self._path = []
        elif self._press and self._press["ends_word"]:
            self._submit(self._spelled())
        self._press = None

    def _follow(self):
        tile = self._pointer and self._tile_at(self._pointer)
        dragging = self._press and not self.quirks & {"clicks", "dragless"}
        if dragging and tile not in (None, self._hovered, *self._path[-1:]):
            self._press["ends_word"] = True
            self._reach(tile)
        self._hovered = tile

    def _reach(self, tile):
        """Going back onto an earlier tile cuts the word back to it."""
        if tile in self._path:
            del self._path[self._path.index(tile) + 1 :]
        elif not self._path or np.abs(np.subtract(self._path[-1], tile)).max() == 1:
            self._path.append(tile)

    def _tile_at(self, point):
        left, top = self._board_corner()
        row, column = (point[1] - top) // page.PITCH, (point[0] - left) // page.PITCH
        on_board = 0 <= row < len(self.rows) and 0 <= column < len(self.rows[0])
        is_live = "popup" not in self.showing and "pointerless" not in self.quirks
        return (row, column) if on_board and is_live else None

    def _board_corner(self):
        return self.corner[0], self.corner[1] + page.PITCH * ("banner" in self.showing)

    def _spelled(self):
        return self.chosen if len(self._path) > 1 else ""

    def _submit(self, word):
        path, self._path = self._path, []
        self.too_late += [word] * bool(self.over)
        if not word or "popup" in self.showing or self.over:
            return
        if "late" in self.quirks and path:
            self._held = path
            self._clock.after(LATE, self.wipe)
        if "sparks" in self.quirks:
            self.show_for("toast", SHOWN_FOR["toast"])
        now = self._clock.now()
        self._passed = [at for at in self._passed if now - at < 1]
        if "throttled" in self.quirks and len(self._passed) >= 4:
            self.dropped.append(word)
            return
        self._passed.append(now)
        if "far server" in self.quirks:
            self._answered = max(self._answered + 0.001, now + self._chance.uniform(0.3, 0.9))
            self._clock.after(self._answered - now, partial(self._answer, word, []))
        else:
            self._answer(word, path)

    def _answer(self, word, path):
        points = words_on(self.rows, self._tier).get(word)
        if points is None or self.refuses(word):
            self.rejected.append(word)
            self.message = f"{word}? No."
            self._path = path if "stuck" in self.quirks else []
            self.showing |= self.quirks & {"alert"}
            if "penalty" in self.quirks:
                self.score -= 1
                self.show_for("grey", SHOWN_FOR["grey"])
        elif word in self.accepted:
            self.repeated.append(word)
            self.message = f"{word} already found"
        else:
            self.accepted.append(word)
            self.score, self.message = (
                self.score + points * (1200 if "thousands" in self.quirks else 1),
                f"{word} +{points}",
            )
            for name, count in (("banner", BANNER_AFTER_WORD), ("popup", POPUP_AFTER_WORD)):
                if name in self.quirks and len(self.accepted) == count:
                    self.show_for(name, SHOWN_FOR[name])
            self._after_words.pop(len(self.accepted), lambda: None)()

    def _current_view(self):
        lit = self._path + self._held + (self._typed_tiles() if "boxless" in self.quirks else [])
        faces = tuple(
            self._face((row, column), lit)
            for row in range(len(self.rows))
            for column in range(len(self.rows[0]))
        )
        echo, showing = self._spelled() or self.box, frozenset(self.showing)
        left = self.length - int((self.over or self._clock.now()) - self.began)
        clock = None if self.quirks & {"clockless", "scoreless"} else max(0, left)
        score = self._shown_score if "rolling" in self.quirks else self.score
        state = echo, score, self.message, self.address, frozenset(self.quirks), clock, self.chat
        return View(
            self.rows,
            self._board_corner(),
            faces,
            showing,
            *state,
            len(self.accepted + self.rejected),
            self.has_focus,
            len(self.accepted),
            tuple(self.rivals),
        )

    def _typed_tiles(self):
        tiles = {
            (row, column): text for row, line in enumerate(self.rows) for column, text in enumerate(line)
        }
        paths = [[]]
        for letter in self.box.upper():
            paths = [
                [*path, at]
                for path in paths
                for at in tiles
                if tiles[at] == letter and at not in path and (not path or math.dist(at, path[-1]) < 2)
            ] or paths
        return paths[0]

    def _face(self, tile, lit):
        wanted = page.RESTING
        if tile in lit and "unlit" not in self.quirks and (tile != (1, 1) or "dull" not in self.quirks):
            wanted = (
                page.WRONG if "red" in self.quirks and self.rejected[-1:] == [self.chosen] else page.CHOSEN
            )
        elif "dimmed" in self.quirks and self._path and math.dist(tile, self._path[-1]) >= 2:
            wanted = page.DIMMED
        elif tile == self._hovered and "hover" in self.quirks:
            wanted = page.HOVERED
        if "fade" in self.quirks and (now := self._faces.get(tile, wanted)) != wanted:
            step = round(
                max(abs(one - other) for one, other in zip(page.CHOSEN, page.RESTING, strict=True))
                * FRAME
                / FADE
            )
            wanted = tuple(
                part + max(-step, min(step, goal - part)) for part, goal in zip(now, wanted, strict=True)
            )
        self._faces[tile] = wanted
        return wanted
