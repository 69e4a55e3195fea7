"""Pages on which keys once went astray. Each keeps a record of what every element received."""

from collections import Counter
from contextlib import closing, suppress
from pathlib import Path

import pytest
from starlette.applications import Starlette
from starlette.requests import ClientDisconnect
from starlette.responses import FileResponse, Response
from starlette.routing import Route

from assistant.server import LOOPBACK, Server
from tests.e2e.conftest import only_in_full
from tests.support import picture
from tools.sandbox.browser import report_at_rest
from tools.sandbox.processes import wait_for

PAGE = Path(__file__).with_name("stray_keys.html")
# What the page is told to do happens after this many words.
CALM_WORDS = 6
DRAFT = "see you at five"
# No word on the board is longer, and one more letter may be spent on finding the focus.
FEW_LETTERS = 13


class Site(Server):
    """Serves the page, and keeps the latest record of each of its layouts."""

    def __init__(self, desktop):
        self.desktop, self.records = desktop, {}
        picture(["PERS", "LATG", "SINE", "TERS"]).save(board := desktop.home / "board.png")
        routes = [
            Route("/", lambda _: FileResponse(PAGE)),
            Route("/board.png", lambda _: FileResponse(board)),
            Route("/record", self._take_record, methods=["POST"]),
        ]
        super().__init__(Starlette(routes=routes), LOOPBACK, 0)

    async def _take_record(self, request):
        with suppress(ClientDisconnect):
            record = await request.json()
            if record["madeAt"] >= self.records.get(record["layout"], record)["madeAt"]:
                self.records[record["layout"]] = record
        return Response(status_code=204)

    def open(self, query, *flags):
        """The page opens in a new tab, in front of any other."""
        known = set(self.records)
        self.browser, _ = self.desktop.open_page(f"{self.url}?{query.replace(' ', '+')}", *flags)
        [self._layout] = wait_for(lambda: self.records.keys() - known, "the page")
        if not self.settled()["focused"]:
            self.desktop.xdotool("mousemove", 20, 300, "click", 1)
        wait_for(lambda: self.record()["focused"], "the page's focus")
        self.desktop.await_toolbar(self.settled)

    def record(self):
        return self.records[self._layout]

    def settled(self, layout=None):
        return report_at_rest(lambda: self.records[layout or self._layout])

    def await_words(self, count):
        wait_for(lambda: len(self.record()["words"]) >= count, f"{count} words")


@pytest.fixture
def site(desktop):
    with closing(Site(desktop)) as server:
        yield server


def assert_only_the_game_got_words(result, record):
    assert (record["posted"], record["erased"], record["answers"].count(True)) == ([], 0, 0)
    assert result["entered"] == record["words"]


@pytest.mark.parametrize(("hint", "flags"), [("Chat", []), ("Search", ["--input", "type"]), ("", [])])
@pytest.mark.full
def test_a_box_in_a_side_column_has_the_focus(desktop, site, hint, flags):
    site.open(f"focus=side&hint={hint}")
    result, record = desktop.play("--limit", 4, *flags).result(), site.settled()
    assert_only_the_game_got_words(result, record)
    assert (len(record["words"]), record["side"]) == (4, "")


@pytest.mark.parametrize("query", ["near=Send&hint=Chat", "near=Go&hint=Type and press Enter"])
def test_a_box_close_by_has_the_focus(desktop, site, query):
    site.open(f"focus=side&{query}")
    result, record = desktop.play("--limit", 4).result(), site.settled()
    assert_only_the_game_got_words(result, record)
    assert (len(record["words"]), record["side"]) == (4, "")


@pytest.mark.full
def test_a_box_that_refuses_letters_keeps_its_number(desktop, site):
    site.open("focus=side&kind=number&draft=2500")
    result, record = desktop.play("--limit", 3).result(), site.settled()
    assert (record["side"], result["entered"]) == ("2500", record["words"]) and record["words"]


@pytest.mark.parametrize("flags", [[], only_in_full(["--submit", "enter"])], ids=["found", "named"])
def test_the_enter_of_a_clicked_word_posts_no_draft(desktop, site, flags):
    site.open(f"ends=enter&focus=side&then=focus&draft={DRAFT}")
    running = desktop.play("--input", "click", "--max-length", 4, "--limit", 9, *flags)
    result, record = running.result(), site.settled()
    assert_only_the_game_got_words(result, record)
    assert (len(record["words"]), record["side"]) == (9, DRAFT)


@pytest.mark.parametrize(
    ("buttons", "code", "answers"),
    [only_in_full("OK", 0, ["OK"]), only_in_full("OK,Cancel", 0, ["Cancel"]), ("OK,Keep them", 5, [])],
)
def test_a_dialog_that_ignores_escape(desktop, site, buttons, code, answers):
    desktop.configure("cover_seconds: 1")
    site.open(f"then=dialog&buttons={buttons}")
    result, record = desktop.play("--limit", 10).result(code), site.settled()
    assert (record["answers"], result["entered"]) == (answers, record["words"])


@pytest.mark.full
def test_the_page_moves_the_focus_to_a_chat(desktop, site):
    site.open(f"then=focus&draft={DRAFT}")
    running = desktop.play("--limit", 12)
    result, record = running.result(), site.settled()
    assert_only_the_game_got_words(result, record)
    assert len(record["words"]) == 12 and DRAFT in record["side"]
    assert len(record["side"]) <= len(DRAFT) + FEW_LETTERS
    assert "another text box" in result["warnings"][0] and "another text box" in running.stderr


def test_the_browser_lists_entries_under_a_box_that_is_above_the_board(desktop, site):
    site.open("layout=form")
    result = desktop.play("--limit", 4, "--seconds", 10, "--verbose").result()
    assert result["input"] == "type" and result["accepted"] == site.settled()["words"] != []
    assert (result["ended"], len(result["accepted"])) == ("limit", 4)


def test_the_player_clicks_into_a_chat(desktop, site):
    site.open("")
    running = desktop.play()
    site.await_words(CALM_WORDS)
    desktop.xdotool("mousemove", *site.record()["sideBox"], "click", 1)
    result, record = running.result(5), site.settled()
    # The click may fall between a word's echo and its Enter, which then finds the chat empty.
    assert not any(record["posted"]) and set(result["accepted"]) <= set(record["words"])
    assert result["ended"] == "player" and len(record["side"]) <= FEW_LETTERS
    assert result.get("warnings") or not record["side"]


@pytest.mark.parametrize(
    "switch", [("key", "ctrl+Tab"), only_in_full(("mousemove", 140, 20, "click", 1))], ids=["key", "mouse"]
)
def test_the_player_switches_to_a_tab_with_a_chat(desktop, site, switch):
    desktop.configure("cover_seconds: 1")
    site.open("layout=chat&focus=box")
    site.open("")
    running = desktop.play()
    site.await_words(CALM_WORDS)
    desktop.xdotool(*switch)
    result, chat = running.result(5), site.settled("chat")
    assert (
        not any(chat["posted"])
        and len(chat["box"]) <= FEW_LETTERS
        and (result.get("warnings") or not chat["box"])
    )
    assert set(result["accepted"]) <= set(site.settled("game")["words"])


@pytest.mark.parametrize("ending", [only_in_full(""), "%0A"], ids=["in a line", "on a new line"])
def test_notes_under_a_picture_of_a_board(desktop, site, ending):
    site.open(f"layout=notes&draft={DRAFT}{ending}")
    watching = desktop.watch("--json", "--seconds", 3)
    desktop.xdotool("key", "F9")
    assert watching.await_record(1)["entered"] == []
    assert site.settled()["box"] == DRAFT + "\n" * bool(ending)


def test_a_chat_under_a_posted_picture_of_a_board(desktop, site):
    site.open("layout=picture")
    result, record = desktop.play("--seconds", 3).result(5), site.settled()
    assert (result["ended"], record["keys"], record["box"]) == ("no_effect", 0, "")


@pytest.mark.parametrize("when", ["confirm", only_in_full("confirm later")])
def test_a_question_never_gets_a_yes(desktop, site, when):
    site.open(f"then={when}")
    result, record = desktop.play("--limit", 12).result(), site.settled()
    assert record["answers"] == [False] and sorted(result["entered"]) == sorted(set(record["words"]))
    assert len(result["entered"]) == 12


@pytest.mark.full
def test_an_alert_after_each_wrong_word_eats_no_word(desktop, site):
    site.open("refuses=L")
    result, record = desktop.play("--limit", 14, "--words", "wide").result(), site.settled()
    assert_only_the_game_got_words(result, record)
    assert result["refused"] == [word for word in record["words"] if "L" in word] != []


@pytest.mark.parametrize("method", ["type", only_in_full("drag")])
def test_the_round_ends_and_the_board_stays(desktop, site, method):
    desktop.configure("tile_delay: 0.2")  # So each tile is watched, even on a busy machine.
    site.open("then=end")
    result, record = desktop.play("--input", method, "--max-length", 5).result(5), site.settled()
    assert (result["ended"], result["accepted"]) == ("round_over", record["words"][:CALM_WORDS])
    assert len(set(record["words"])) <= CALM_WORDS + 5  # The last is tried by another way too.


@pytest.mark.full
def test_words_that_were_not_watched_get_one_more_try_before_the_round_is_over(desktop, site):
    site.open("then=end&lag=70")
    result, record = desktop.play("--input", "drag", "--max-length", 5).result(5), site.settled()
    assert (result["ended"], result["accepted"]) == ("round_over", record["words"][:CALM_WORDS])
    late = Counter(record["words"][CALM_WORDS:])
    assert len(late) <= 5 and max(late.values()) <= 2


def test_a_board_whose_last_row_is_below_the_windows_edge(desktop, site):
    site.open("layout=low", "--window-size=1280,595")
    result = desktop.play("--limit", 3).result(4)
    assert (result["status"], result["ended"], site.settled()["keys"]) == ("doubtful", "cut_off", 0)
    assert len(result["rows"]) == 3 and "edge" in result["warnings"][0]


@pytest.mark.parametrize("lag", ["", "&lag=70"], ids=["watched", "timed"])
@pytest.mark.full
def test_two_tiles_change_places(desktop, site, lag):
    site.open(f"then=swap{lag}")
    result = desktop.play("--input", "drag", "--max-length", 5).result(5)
    assert result["ended"] == "board_changed" and len(site.settled()["words"]) <= CALM_WORDS + 2


@pytest.mark.parametrize(
    ("victim", "command"),
    [("display", "capture"), only_in_full("display", "watch"), ("browser", "capture")],
)
@pytest.mark.own_display
def test_when_the_display_or_the_browser_dies_the_outcome_is_reported(desktop, site, victim, command):
    site.open("")
    running = desktop.play() if command == "capture" else desktop.watch("--json")
    if command == "watch":
        desktop.xdotool("key", "F9")
    site.await_words(8)
    (desktop.server if victim == "display" else site.browser).kill()
    assert running.process.wait(20) == 1 and "Traceback" not in running.stderr
    assert running.records[0]["status"] == "error" and len(running.records[0]["entered"]) >= 8


@pytest.mark.own_display
def test_an_idle_watch_ends_with_its_display(desktop):
    watching = desktop.watch()
    desktop.server.kill()
    assert watching.process.wait(20) == 1 and "the display has closed" in watching.stderr


def test_stop_lets_go_of_the_button_after_a_kill(desktop, site):
    desktop.configure("watch_tiles: false\ntile_delay: 5")  # So the first drag lasts a minute.
    site.open("")
    playing = desktop.play("--input", "drag").process
    wait_for(lambda: site.record()["pressed"], "a drag")
    playing.kill()
    playing.wait()
    assert desktop.anything_held()
    desktop.assist("stop", "--json").result()
    assert not desktop.anything_held()


@pytest.mark.parametrize(
    "mender", [["stop"], only_in_full(["capture", "--play", "--limit", 3])], ids=["stop", "play"]
)
@pytest.mark.own_display
def test_the_keyboard_is_restored_after_a_kill(desktop, site, mender):
    def key_map():
        return desktop.run("xkbcomp", "-xkb", desktop.env["DISPLAY"], "-").stdout.partition("xkb_symbols")[2]

    desktop.run("setxkbmap", "ru", check=True)
    site.open("")
    desktop.xdotool("key", "Caps_Lock")
    desktop.play("--limit", 3).result()
    before, running = key_map(), desktop.play()
    site.await_words(8)
    running.process.kill()
    assert key_map() != before and not desktop.caps_lock_is_on()
    desktop.xdotool("key", "F5")
    wait_for(lambda: not site.record()["words"], "a new round")
    result = desktop.assist(*mender, "--json").result()
    assert (key_map(), desktop.caps_lock_is_on(), desktop.anything_held()) == (before, True, False)
    assert result.get("accepted", []) == site.settled()["words"]


@pytest.mark.full
def test_a_picture_that_a_drag_lifts_is_given_up(desktop, site):
    site.open("layout=picture")
    result = desktop.play("--input", "drag", "--seconds", 30).result(5)
    assert (result["ended"], result["entered"], site.settled()["posted"]) == ("no_effect", [], [])
