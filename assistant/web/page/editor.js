// The board's tiles as buttons, and the dialog that corrects one.

import { drawBoard, shownText, tileAt } from "./board.js";
import { byId, choice, element, noticeIn, onChoice, say } from "./dom.js";

// Both pages have this form.
const FORM = `
  <form>
    <h2 id="editor-title"></h2>
    <div id="options" class="row"></div>
    <div class="row fields">
      <label>Letters <input id="tile-text" required autocomplete="off" spellcheck="false" maxlength="11"></label>
      <label>Bonus
        <select id="tile-bonus">
          <option value="">None</option><option>DL</option><option>TL</option><option>DW</option><option>TW</option>
          <option>DL:DW</option><option>DL:TW</option><option>TL:DW</option><option>TL:TW</option>
        </select>
      </label>
      <label>Value <input id="tile-value" type="number" min="0" max="9999"></label>
      <label>Gem <input id="tile-gem" type="checkbox"></label>
    </div>
    <p class="soft">A tile may be Qu, A/B, DE-, -ING, * for any letter, or . for a hole.</p>
    <p class="failure notice bad" role="alert" hidden></p>
    <div class="row"><button class="primary">Save</button><button type="button" data-close>Cancel</button></div>
    <div id="lines">
      <button type="button" data-line="add row 0">Add a row above</button>
      <button type="button" data-line="add column 0">Add a column left</button>
      <button type="button" data-line="add row 1">Add a row below</button>
      <button type="button" data-line="add column 1">Add a column right</button>
      <button type="button" data-line="remove row 0">Remove this row</button>
      <button type="button" data-line="remove column 0">Remove this column</button>
    </div>
  </form>
`;
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
const dialog = document.body.appendChild(Object.assign(element("dialog"), { id: "editor", innerHTML: FORM }));
dialog.setAttribute("aria-labelledby", "editor-title");
const board = byId("board");
let rows = [], place = [0, 0];

export function showTiles(newRows) {
  const hadFocus = board.contains(document.activeElement);
  drawBoard(board, (rows = newRows));
  moveTo(place, hadFocus);
}

// The whole board is one stop for the Tab key, and the arrows move within it.
function moveTo([row, column], focus = true) {
  place = [Math.max(0, Math.min(row, rows.length - 1)), Math.max(0, Math.min(column, rows[0].length - 1))];
  for (const tile of board.querySelectorAll(".tile")) tile.tabIndex = -1;
  tileAt(board, place).tabIndex = 0;
  if (focus) tileAt(board, place).focus();
}

function open() {
  const { text, bonus, value, gem, options } = rows[place[0]][place[1]];
  byId("editor-title").textContent = `Row ${place[0] + 1}, column ${place[1] + 1}${options.length ? " may be" : ""}`;
  byId("options").replaceChildren(...options.map((each) => choice(shownText(each), each)));
  byId("tile-text").value = text === "?" ? "" : shownText(text);
  byId("tile-bonus").value = bonus ?? "";
  byId("tile-value").value = value ?? "";
  byId("tile-gem").checked = gem;
  dialog.showModal();
  say(noticeIn(dialog), "");
  byId("tile-text").focus();
  byId("tile-text").select();
}

// `act` posts a change, and says whether it was taken.
export function listenToTiles(act) {
  async function change(path, body) {
    if (!(await act(path, body))) return false;
    dialog.close();
    moveTo(place); // The close event comes later, and a quick Enter would press the same button again.
    return true;
  }

  function save(text) {
    const value = byId("tile-value").value, bonus = byId("tile-bonus").value;
    const marks = /[=:]|^\.$/.test(text) ? "" : `${value && "="}${value}${bonus && ":"}${bonus}${byId("tile-gem").checked ? ":GEM" : ""}`;
    return change("tile", { row: place[0], column: place[1], tile: text + marks });
  }

  board.addEventListener("click", ({ target }) => {
    const tile = target.closest(".tile");
    if (!tile) return;
    moveTo([Number(tile.dataset.row), Number(tile.dataset.column)]);
    open();
  });
  board.addEventListener("keydown", (event) => {
    if (!(event.key in ARROWS)) return;
    event.preventDefault();
    moveTo(place.map((each, axis) => each + ARROWS[event.key][axis]));
  });
  dialog.addEventListener("submit", (event) => {
    event.preventDefault();
    save(byId("tile-text").value.trim());
  });
  dialog.addEventListener("close", () => moveTo(place));
  onChoice("options", save);
  dialog.querySelector("[data-close]").addEventListener("click", () => dialog.close());
  byId("lines").addEventListener("click", async ({ target }) => {
    if (!target.dataset.line) return;
    // A letter that was typed but not saved yet must not be lost.
    const text = byId("tile-text").value.trim();
    if (text && text !== shownText(rows[place[0]][place[1]].text) && !(await save(text))) return;
    const [what, kind, after] = target.dataset.line.split(" ");
    change("line", { change: what, kind, index: place[kind === "row" ? 0 : 1] + Number(after) });
  });
}
