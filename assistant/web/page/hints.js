// The hints that stand in for the words, when the player wants no spoilers.

import { byId, choice, counted, keepingFocus, onChoice } from "./dom.js";

export function showHints(hints, rows, marks) {
  byId("hints").hidden = !hints;
  if (!hints) return;
  const { lengths, starts, clue, has_more } = hints, wanted = document.activeElement.value, tile = byId("starts").value;
  const fallback = () => byId("lengths").querySelector(`[value="${Number(wanted)}"]`) ?? byId(has_more ? "hint" : "my-words");
  keepingFocus(fallback, () => {
    byId("lengths").replaceChildren(...lengths.map(([length, count]) => choice(`${length} letters: ${count}`, length)));
    byId("starts").replaceChildren(...Object.entries(starts).map(([place, count]) => {
      const [row, column] = place.split(",").map(Number);
      return new Option(`${rows[row][column].text} in row ${row + 1}, column ${column + 1}: ${counted(count, "word")}`, place);
    }));
    if (Object.hasOwn(starts, tile)) byId("starts").value = tile;
    byId("from-tile").disabled = !lengths.length;
    const had = Object.keys(marks).filter((word) => marks[word] !== "blocked");
    const untick = (word) => choice(`${word} ×`, word, `Untick ${word}`);
    byId("had").replaceChildren(had.length ? `You have ${counted(had.length, "word")}: ` : "", ...had.map(untick));
    byId("clue").textContent = clue?.letters ?? (lengths.length ? "" : "All found");
    byId("hint").textContent = !clue ? "Give me a hint" : clue.letters.includes("_") ? "A little more" : "Another word";
    byId("hint").disabled = !has_more;
    byId("found").disabled = !clue;
  });
}

export function listenToHints(act) {
  byId("hint").addEventListener("click", () => act("hint", {}));
  byId("found").addEventListener("click", () => act("found", null));
  onChoice("lengths", (length) => act("hint", { length: Number(length) }));
  byId("from-tile").addEventListener("click", () => act("hint", { tile: byId("starts").value.split(",").map(Number) }));
  onChoice("had", (word) => act("mark", { word, mark: null }));
}
