// The list of words, and the one that is chosen.

import { drawPath } from "./board.js";
import { ask, byId, choice, counted, element, keepingFocus, list, onChoice, onPress } from "./dom.js";

// Where nearly every word has a score of its own, as with letter values, scores are grouped in bands.
const MOST_GROUPS = 14;
const MOVES = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1, Home: -Infinity, End: Infinity };
const places = new Map(); // the chosen word of each board, for when it comes back
let words = [], bySwaps = [], chips = [], chosen = 0, marks = {}, clue = null, boardNumber = 0, reported = "";

export function showWords(board) {
  const hadFocus = byId("words").contains(document.activeElement), isSameBoard = board.number === boardNumber;
  // A page that was just loaded goes on from the word that the server remembers.
  places.set(boardNumber, chosen && words[chosen]?.word);
  const again = board.words.findIndex(({ word }) => word === (boardNumber ? places.get(board.number) : board.place));
  chosen = again >= 0 ? again : isSameBoard ? chosen : 0;
  [words, boardNumber, bySwaps] = [board.words, board.number, board.best_by_swaps];
  byId("by-swaps").hidden = !bySwaps.length;
  byId("by-swaps").replaceChildren(...bySwaps.map(({ word, score, swaps, gems }, value) =>
    choice(`${counted(swaps.length, "swap")}: ${word} ${score} ${gems}`, value)));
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
  if (!isSameBoard && chosen) byId("words").scrollTop = chips[chosen].offsetTop - byId("words").offsetTop;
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
  const undo = (word) => choice(`${word} ×`, word, `Allow ${word} again`);
  keepingFocus(() => byId("blocked").querySelector("button") ?? chips[chosen] ?? byId("summary"), () => {
    byId("blocked").hidden = !blocked.length;
    byId("blocked").replaceChildren("Refused, and left out: ", ...blocked.map(undo));
  });
}

// A clue's tiles show on the board in place of the chosen word's. An empty clue shows none.
export function showClue(newClue, isSecret) {
  clue = newClue;
  byId("words").hidden = isSecret;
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
  // The server keeps the place, since the page's own address and storage change with each start.
  if (word !== reported) ask("place", (reported = word)).catch(() => {});
}

// `act` posts an action, and shows what comes of it.
export function listenToWords(act) {
  const indexOf = ({ target }) => Number(target.closest(".word")?.value ?? chosen);
  const inList = () => byId("words").contains(document.activeElement);

  function markAndGoOn(mark) {
    act("mark", { word: words[chosen].word, mark });
    if (!mark) return;
    const next = words.findIndex((each, index) => index > chosen && !marks[each.word]);
    if (next >= 0) choose(next, inList());
  }
  const markDone = () => markAndGoOn(marks[words[chosen].word] ? null : "done");
  const markRefused = () => markAndGoOn("blocked");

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
  onPress("done", markDone);
  onPress("refused", markRefused);
  onChoice("by-swaps", (index) => drawPath(byId("board"), bySwaps[index]));
  onChoice("blocked", (word) => act("mark", { word, mark: null }));
}
