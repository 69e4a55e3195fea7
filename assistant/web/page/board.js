// Draws a board, and a word's path over it.

import { element } from "./dom.js";

const SVG = "http://www.w3.org/2000/svg";

export const shownText = (text) => (text === "QU" ? "Qu" : text);

export function drawBoard(board, rows) {
  board.style.setProperty("--rows", rows.length);
  board.style.setProperty("--columns", rows[0].length);
  const svg = document.createElementNS(SVG, "svg");
  svg.setAttribute("viewBox", `0 0 ${rows[0].length} ${rows.length}`);
  svg.append(document.createElementNS(SVG, "polyline"));
  board.replaceChildren(...rows.flatMap((tiles, row) => tiles.map((tile, column) => drawTile(tile, row, column))), svg);
}

function drawTile({ text, bonus, value, gem, doubtful }, row, column) {
  const isHole = text === ".", letters = element("span", "text", isHole ? "" : shownText(text));
  letters.style.setProperty("--length", text.length);
  const tile = element("button", `tile${isHole ? " hole" : ""}${doubtful ? " doubtful" : ""}`, letters);
  if (bonus) tile.append(element("small", `bonus ${bonus.slice(-2)}`, bonus.replace(":", " ")));
  if (value !== null) tile.append(element("small", "value", value));
  if (gem) tile.append(element("small", "gem", "♦"));
  if (doubtful) tile.append(element("small", "doubt", "?"));
  Object.assign(tile.dataset, { row, column });
  tile.ariaLabel = [`Row ${row + 1}, column ${column + 1}: ${isHole ? "no tile" : text}`, bonus, gem && "gem", doubtful && "in doubt"].filter(Boolean).join(", ");
  return tile;
}

export const tileAt = (board, [row, column]) => board.querySelector(`[data-row="${row}"][data-column="${column}"]`);

export function drawPath(board, { path = [], swaps = [] } = {}) {
  for (const mark of board.querySelectorAll(".step, .swap")) mark.remove();
  for (const tile of board.querySelectorAll(".on-path")) tile.classList.remove("on-path", "first");
  path.forEach((place, index) => {
    const tile = tileAt(board, place);
    tile?.classList.add("on-path", ...(index ? [] : ["first"]));
    tile?.append(element("small", "step", index + 1));
  });
  for (const swap of swaps) tileAt(board, swap).append(element("small", "swap", swap[2]));
  board.querySelector("polyline")?.setAttribute("points", path.map(([row, column]) => `${column + 0.5},${row + 0.5}`).join(" "));
}
