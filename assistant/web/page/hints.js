// The hints that stand in for the words, when the player wants no spoilers.

import { byId, counted, element, keepingFocus } from "./dom.js";

export function showHints(hints, rows, marks) {
  byId("hints").hidden = !hints;
  if (!hints) return;
  const { lengths, starts, clue, has_more } = hints, wanted = document.activeElement.value, tile = byId("starts").value;
  const fallback = () => byId("lengths").querySelector(`[value="${Number(wanted)}"]`) ?? byId(has_more ? "hint" : "my-words");
  keepingFocus(fallback, () => {
    const button = ([value, count]) => Object.assign(element("button", "", `${value} letters: ${count}`), { value });
    byId("lengths").replaceChildren(...lengths.map(button));
    byId("starts").replaceChildren(...Object.entries(starts).map(([place, count]) => {
      const [row, column] = place.split(",").map(Number);
      return new Option(`${rows[row][column].text} in row ${row + 1}, column ${column + 1}: ${counted(count, "word")}`, place);
    }));
    if (Object.hasOwn(starts, tile)) byId("starts").value = tile;
    byId("from-tile").disabled = !lengths.length;
    const had = Object.keys(marks).filter((word) => marks[word] !== "blocked");
    const untick = (word) => Object.assign(element("button", "", `${word} ×`), { value: word, ariaLabel: `Untick ${word}` });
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
  byId("lengths").addEventListener("click", ({ target }) => target.value && act("hint", { length: Number(target.value) }));
  byId("from-tile").addEventListener("click", () => act("hint", { tile: byId("starts").value.split(",").map(Number) }));
  byId("had").addEventListener("click", ({ target }) => target.value && act("mark", { word: target.value, mark: null }));
}
