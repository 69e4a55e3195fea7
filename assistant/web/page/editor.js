// The board's tiles as buttons, and the dialog that corrects one.

import { drawBoard, shownText, tileAt } from "./board.js";
import { byId, element, say } from "./dom.js";
import { FORM } from "./editor_form.js";

const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
const dialog = document.body.appendChild(Object.assign(element("dialog"), { id: "editor", innerHTML: FORM }));
dialog.setAttribute("aria-labelledby", "editor-title");
const board = byId("board"), failure = dialog.querySelector(".notice");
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
  byId("options").replaceChildren(...options.map((each) => Object.assign(element("button", "", shownText(each)), { type: "button", value: each })));
  byId("tile-text").value = text === "?" ? "" : shownText(text);
  byId("tile-bonus").value = bonus ?? "";
  byId("tile-value").value = value ?? "";
  byId("tile-gem").checked = gem;
  say(failure, "");
  dialog.showModal();
  byId("tile-text").focus();
  byId("tile-text").select();
}

// `send` posts a change, and throws if it is refused.
export function listenToTiles(send) {
  async function change(path, body) {
    try {
      await send(path, body);
      dialog.close();
      moveTo(place); // The close event comes later, and a quick Enter would press the same button again.
      return true;
    } catch (error) {
      say(failure, error.message);
    }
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
  byId("options").addEventListener("click", ({ target }) => target.value && save(target.value));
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
