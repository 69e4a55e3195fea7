"""Pages in the styles of hobby games, which the practice game is not. Each keeps its record in its title."""

import json
import time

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


def play(desktop, controls, script, code=0):
    (desktop.home / "game.html").write_text(PAGE.format(board=BOARD, controls=controls, script=script))
    window = desktop.window_of(desktop.browse("--kiosk", (desktop.home / "game.html").as_uri()))
    desktop.activate(window)
    result = desktop.play("--limit", 5, "--max-length", 6).result(code)
    time.sleep(1)  # A browser passes a new title on at its leisure.
    return result, json.JSONDecoder().raw_decode(desktop.xdotool("getwindowname", window))[0]


def test_a_rounded_box_with_a_hint_is_found_and_clicked(desktop):
    style = "margin-top: 16px; width: 280px; padding: 6px 12px; border: 1px solid #ced4da; border-radius: 6px"
    controls = f'<form><input id=box placeholder="Enter a word" style="{style}; font: inherit"></form>'
    script = "box.form.onsubmit = (event) => (event.preventDefault(), take(box.value), (box.value = ''))"
    result, record = play(desktop, controls, script)
    assert (result["input"], result["accepted"], len(record)) == ("type", record, 5)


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
