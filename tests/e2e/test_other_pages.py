"""Pages in the styles of hobby games, which the practice game is not. Each keeps its record in its title."""

import json

import pytest

from tools.sandbox.processes import wait_for

BOARD = "".join(f"<tr>{''.join(f'<td>{each}' for each in row)}" for row in ("PERS", "LATG", "SINE", "TERS"))
PAGE = """<!doctype html><title>[]</title><body style="font: 16px Liberation Sans; margin: 30px 200px">
<style>td {{ width: 70px; height: 70px; border: 1px solid #888; text-align: center; font-size: 32px }}</style>
<button id=start onclick="note('NEW')">New Game</button><p>Score: <span id=score>0</span></p>
<table>{board}</table>{controls}
<script>
const record = [], note = (word) => (record.push(word), (document.title = JSON.stringify(record)));
const take = (word) => (note(word.toUpperCase()), (score.textContent = +score.textContent + word.length));
start.focus();
{script}
</script>"""


def record_of(desktop, window, result):
    """A browser passes a new title on at its leisure, so this waits for the words that were entered."""

    def record():
        return json.JSONDecoder().raw_decode(desktop.xdotool("getwindowname", window))[0]

    wait_for(lambda: len(record()) >= len(result["entered"]), "the title")
    return record()


def await_page(desktop, window):
    wait_for(lambda: desktop.xdotool("getwindowname", window).startswith("[]"), "the page")


def play(desktop, controls, script, code=0):
    (desktop.home / "game.html").write_text(PAGE.format(board=BOARD, controls=controls, script=script))
    _, window = desktop.open_page((desktop.home / "game.html").as_uri(), "--kiosk")
    await_page(desktop, window)
    result = desktop.play("--limit", 5, "--max-length", 6, "--seconds", 15).result(code)
    return result, record_of(desktop, window, result)


@pytest.mark.full
def test_a_rounded_box_with_a_hint_is_found_and_clicked(desktop):
    style = "margin-top: 16px; width: 280px; padding: 6px 12px; border: 1px solid #ced4da; border-radius: 6px"
    controls = f'<form><input id=box placeholder="Enter a word" style="{style}; font: inherit"></form>'
    script = "box.form.onsubmit = (event) => (event.preventDefault(), take(box.value), (box.value = ''))"
    result, record = play(desktop, controls, script)
    assert (result["input"], result["accepted"], len(record)) == ("type", record, 5)


@pytest.mark.full
def test_text_that_a_drag_selects_is_no_word(desktop):
    result, record = play(desktop, "", "", code=5)
    assert (result["ended"], result["entered"], record) == ("no_effect", [], [])


def test_enter_ends_a_clicked_word_and_not_the_round_though_start_had_the_focus(desktop):
    script = """let path = [];
    for (const tile of document.querySelectorAll("td")) {
      tile.onmousedown = (event) => event.preventDefault();
      tile.onclick = () => path.includes(tile) || (path.push(tile), (tile.style.background = "gold"));
    }
    onkeydown = ({ key }) => {
      if (key !== "Enter") return;
      take(path.map((tile) => tile.textContent).join(""));
      for (const tile of path.splice(0)) tile.style.background = "";
    };"""
    result, record = play(desktop, "", script)
    assert (result["input"], result["accepted"], len(record)) == ("click", record, 5)


@pytest.mark.parametrize("place", ["clock", "clock in a header", "box"])
@pytest.mark.full
def test_a_browser_may_show_the_page_where_others_have_their_address_bar(desktop, place):
    top = "position: fixed; top: 56px; left: 330px; font: 22px Liberation Sans"
    clock, box = (top, "") if place != "box" else ("", f"{top}; width: 150px; height: 20px; font-size: 16px")
    controls = f'<b id=clock style="{clock}"></b><form><input id=box placeholder=Word style="{box}"></form>'
    controls += "<p>Words found</p>"
    header = "position: fixed; inset: 0; height: 90px; background: #cde; z-index: -1"
    controls += f'<div style="{header}"></div>' * ("header" in place)
    # The first letters show late, so that the clock has changed by then.
    script = """box.focus();
    box.style.color = "transparent";
    box.oninput = () => setTimeout(() => (box.style.color = ""), 150);
    box.form.onsubmit = (event) => (event.preventDefault(), take(box.value), (box.value = ""));
    setInterval(() => (clock.textContent = (999 - performance.now() / 1000).toFixed(2)), 30);"""
    (desktop.home / "game.html").write_text(PAGE.format(board=BOARD, controls=controls, script=script))
    window = desktop.window_of(desktop.browse(f"--app={(desktop.home / 'game.html').as_uri()}"))
    # Only X11 tells an installed web app from a browser's own window, so that is hidden from us here.
    desktop.xdotool("set_window", "--role", "browser", window)
    desktop.activate(window)
    await_page(desktop, window)
    result = desktop.play("--input", "type", "--limit", 5, "--max-length", 6).result()
    assert record_of(desktop, window, result) == result["entered"] != []
