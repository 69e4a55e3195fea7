// The list of words, the one that is chosen, and the hints that stand in for both.

import { drawPath } from "./board.js";
import { byId, counted, element, list } from "./dom.js";

// Where nearly every word has a score of its own, as with letter values, scores are grouped in bands.
const MOST_GROUPS = 14;
const MOVES = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1, Home: -Infinity, End: Infinity };
let words = [], chips = [], chosen = 0, marks = {}, clue = null, boardNumber = 0;

export function showWords(board) {
  const hadFocus = byId("words").contains(document.activeElement), isSameBoard = board.number === boardNumber;
  const again = board.words.findIndex(({ word }) => word === words[chosen]?.word);
  [words, boardNumber, chosen] = [board.words, board.number, !isSameBoard || !chosen ? 0 : again < 0 ? chosen : again];
  const band = new Set(words.map(({ score }) => score)).size > MOST_GROUPS ? bandFor(words[0].score) : 1;
  const groups = new Map();
  chips = words.map(({ word, score, common }, index) => {
    const chip = element("button", common ? "word common" : "word", word, band > 1 ? element("small", "", score) : "");
    Object.assign(chip, { tabIndex: -1, value: index });
    const low = score - (score % band), title = band > 1 ? `${low} to ${low + band - 1} points` : counted(score, "point");
    if (!groups.has(title)) groups.set(title, element("section", "", element("h3", "", title)));
    groups.get(title).append(chip);
    return chip;
  });
  const scrolled = isSameBoard ? byId("words").scrollTop : 0;
  byId("words").replaceChildren(...groups.values());
  byId("words").scrollTop = scrolled;
  byId("summary").replaceChildren(`${counted(board.count, "word")}, ${counted(board.total, "point")} `, element("span", "soft", board.rules));
  list(byId("notes"), board.notes);
  const unseen = board.count - words.length;
  byId("legend").textContent = !board.count ? "This board has no words. Check its letters, the game and the language."
    : !words.length ? "" : `★ common. Point at a word to see it.${unseen ? ` The last ${counted(unseen, "word")} are not listed.` : ""}`;
  choose(chosen, hadFocus);
}

const bandFor = (best) => [5, 10, 20, 50, 100, 200, 500].find((size) => best / size < MOST_GROUPS) ?? 1000;

export function showMarks(newMarks) {
  marks = newMarks;
  chips.forEach((chip, index) => {
    const mark = marks[words[index].word];
    if (mark === chip.dataset.mark) return;
    if (mark) chip.dataset.mark = mark;
    else delete chip.dataset.mark;
    chip.title = mark ?? "";
  });
  byId("done").ariaPressed = Boolean(marks[words[chosen]?.word]);
  const blocked = Object.keys(marks).filter((word) => marks[word] === "blocked");
  byId("blocked").hidden = !blocked.length;
  if (blocked.join() === byId("blocked").dataset.words) return;
  byId("blocked").dataset.words = blocked.join();
  const undo = (word) => Object.assign(element("button", "", `${word} ×`), { value: word, ariaLabel: `Allow ${word} again` });
  byId("blocked").replaceChildren("Left out of this game from now on: ", ...blocked.map(undo));
}

export function showHints(hints) {
  byId("hints").hidden = !hints;
  byId("words").hidden = Boolean(hints);
  clue = hints?.clue;
  if (hints) {
    list(byId("lengths"), hints.lengths.map(([length, count]) => `${length} letters: ${count}`));
    byId("clue").textContent = clue?.letters ?? "";
    byId("clue").ariaLabel = clue ? `${counted(clue.letters.length, "letter")}: ${clue.letters.replaceAll("_", "")}` : "";
    byId("hint").textContent = !clue ? "Give me a hint" : clue.letters.includes("_") ? "A little more" : "Another word";
    byId("hint").disabled = !hints.lengths.length;
    byId("found").disabled = !clue;
  }
  showPath(chosen);
}

export function chooseWord(wanted) {
  const index = words.findIndex(({ word }) => word === wanted);
  if (index < 0) return;
  choose(index, false);
  chips[index].scrollIntoView({ block: "nearest" });
}

const showPath = (index) => drawPath(byId("board"), clue ?? words[index]);

function choose(index, focus = true) {
  for (const chip of byId("words").querySelectorAll("[aria-current]")) Object.assign(chip, { tabIndex: -1, ariaCurrent: null });
  chosen = Math.max(0, Math.min(index, words.length - 1));
  byId("chosen").hidden = !words.length;
  showPath(chosen);
  if (!words.length) return;
  const { word, score, gems, meaning } = words[chosen];
  Object.assign(chips[chosen], { tabIndex: 0, ariaCurrent: "true" });
  byId("chosen-word").replaceChildren(`${word} `, element("span", "soft", `${counted(score, "point")} ${gems}`.trim()));
  byId("meaning").href = meaning;
  byId("done").ariaPressed = Boolean(marks[word]);
  if (focus) chips[chosen].focus();
}

// `act` posts an action, and shows what comes of it.
export function listenToWords(act) {
  const indexOf = ({ target }) => Number(target.closest(".word")?.value ?? chosen);
  const inList = () => byId("words").contains(document.activeElement);

  function markDone() {
    const { word } = words[chosen], wasDone = marks[word];
    act("mark", { word, mark: wasDone ? null : "done" });
    if (wasDone) return;
    const next = words.findIndex((each, index) => index > chosen && !marks[each.word]);
    if (next >= 0) choose(next, inList());
  }
  const markRefused = () => act("mark", { word: words[chosen].word, mark: "blocked" });

  byId("words").addEventListener("click", (event) => words.length && choose(indexOf(event)));
  byId("words").addEventListener("pointerover", (event) => showPath(indexOf(event)));
  byId("words").addEventListener("pointerleave", () => showPath(chosen));
  byId("words").addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || !words.length) return;
    const work = event.key in MOVES ? () => choose(chosen + MOVES[event.key]) : { d: markDone, r: markRefused }[event.key.toLowerCase()];
    if (!work) return;
    event.preventDefault();
    work();
  });
  byId("done").addEventListener("click", markDone);
  byId("refused").addEventListener("click", markRefused);
  byId("blocked").addEventListener("click", ({ target }) => target.value && act("mark", { word: target.value, mark: null }));
  for (const id of ["hint", "found"]) byId(id).addEventListener("click", () => act(id, null));
}
