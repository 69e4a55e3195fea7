// The phone's page: a board goes in, and its words come back as cards. The phone itself keeps the board.

import { drawPath } from "./board.js";
import { ask, byId, element, fillMenus, ifChanged, keepingFocus, list, noticeIn, onPicture, openDialog, say } from "./dom.js";
import { listenToTiles, showTiles } from "./editor.js";

const WORDS_AHEAD = 3, MOST_UNDONE = 20;
// On iOS 18 a request that is made just as the page comes back can hang, and then fail.
const WAKING_MS = 300, FIRST_TRY_MS = 3000;
// These outlast a reload. `earlier` has the boards that Undo goes back to, each with its card.
const saved = { game: "", language: "", kept: null, seen: "", index: 0, earlier: [], ...JSON.parse(localStorage.getItem("phone") ?? "{}") };
const state = { menus: null, board: null, error: "", busy: "" };
// Each request waits for the one before it, so it is about the board that the player has by then.
let queue = Promise.resolve();

function render() {
  const { menus, board, error, busy } = state, hasCards = Boolean(board) && !error;
  localStorage.setItem("phone", JSON.stringify(saved));
  say(byId("error"), error);
  say(byId("busy"), busy);
  byId("empty").hidden = Boolean(board || error);
  byId("round").hidden = !hasCards;
  byId("last").hidden = !(board && error);
  byId("undo").disabled = !saved.earlier.length;
  list(byId("notes"), hasCards ? board.notes : []);
  if (menus) ifChanged(fillMenus, menus, { game: saved.game, language: saved.language });
  if (board) ifChanged(showBoard, board);
  if (board) showCard(board.words, saved.index);
}

function showBoard({ rows, warnings }) {
  showTiles(rows);
  const isInDoubt = rows.flat().some((tile) => tile.doubtful);
  list(byId("warnings"), [...(isInDoubt ? ["A tile with a ? may be wrong. Tap it to correct it."] : []), ...warnings]);
  // In a run of letters, a Q and a U could be read as one tile. So Q needs spaces, as longer tiles do.
  const tiles = saved.kept.rows, isPlain = tiles.flat().every((tile) => /^[^Q]$/u.test(tile));
  byId("letters").value = isPlain ? tiles.map((row) => row.join("")).join(" ") : tiles.map((row) => row.join(" ")).join("; ");
}

function showCard(words, index) {
  const card = words[index], ahead = words.slice(index + 1, index + 1 + WORDS_AHEAD).map(({ word }) => word);
  const title = card?.word ?? (words.length ? "That was all" : "No words");
  byId("word").style.setProperty("--length", title.length);
  byId("word").replaceChildren(title, card ? element("small", "", `${card.score}${card.common ? " ★" : ""} ${card.gems}`.trim()) : "");
  byId("next").textContent = ahead.length ? `Tap for ${ahead.join(", ")}` : "\u00a0";
  byId("place").textContent = card ? `${index + 1} of ${words.length}` : "";
  byId("back").disabled = !index;
  drawPath(byId("board"), card);
}

function update(changes, savedChanges) {
  Object.assign(state, changes);
  Object.assign(saved, savedChanges);
  keepingFocus(() => byId(state.error ? "last" : "card"), render);
}

// `body` is called when the request's turn has come. It returns whether the request was taken.
function act(path, body, busy = "Solving…") {
  const dialog = openDialog();
  queue = queue.then(async () => {
    update({ busy });
    const query = new URLSearchParams({ game: saved.game, language: saved.language });
    take(await ask(`${path}?${query}`, body(), path === "cards" && FIRST_TRY_MS));
    return true;
  }).catch((error) => fail(error, noticeIn(dialog)));
  return queue;
}

function take({ menus, board, kept, error = "", seen = saved.seen }) {
  const isNew = JSON.stringify(kept) !== JSON.stringify(saved.kept);
  const earlier = [...saved.earlier, ...(isNew && saved.kept ? [{ kept: saved.kept, index: saved.index }] : [])].slice(-MOST_UNDONE);
  update({ menus, board, error, busy: "" }, { kept, seen, earlier, index: isNew ? 0 : Math.min(saved.index, board?.words.length ?? 0) });
  if (isNew || error) scrollTo(0, 0);
}

function fail({ message }, notice) {
  update({ busy: "", error: notice ? "" : message });
  if (notice) say(notice, message);
  else scrollTo(0, 0);
  // With no menus, a choice or a board that no longer works could not be changed.
  if (!state.menus && (saved.game || saved.language)) choose({ game: "", language: "" });
}

const refresh = () => act("cards", () => ({ kept: saved.kept, seen: saved.seen }));
const choose = (changes) => (update({}, changes), refresh());
const step = (by) => update({}, { index: Math.max(0, Math.min(saved.index + by, state.board.words.length)) });

// A board with a correction in its letters is still the same board, so its other doubts stay.
function typed() {
  byId("letters").blur();
  const text = byId("letters").value;
  act("letters", () => ({ text, kept: saved.kept }));
}

byId("card").addEventListener("click", () => step(1));
byId("back").addEventListener("click", () => step(-1));
byId("last").addEventListener("click", () => update({ error: "" }));
byId("undo").addEventListener("click", () => choose({ ...saved.earlier.at(-1), earlier: saved.earlier.slice(0, -1) }));
byId("clear").addEventListener("click", () => Object.assign(byId("letters"), { value: "" }).focus());
byId("typing").addEventListener("submit", (event) => (event.preventDefault(), typed()));
onPicture((file) => act("upload", () => file, "Reading the picture…"));
listenToTiles((path, change) => act("cards", () => ({ kept: saved.kept, seen: saved.seen, [path]: change })));
for (const id of ["game", "language"]) byId(id).addEventListener("change", ({ target }) => choose({ [id]: target.value, index: 0 }));
// A shortcut may have posted a screenshot while the player was in the game. Choosing a file hides the page too.
addEventListener("visibilitychange", () => {
  if (document.hidden || state.busy) return;
  queue = queue.then(() => new Promise((resolve) => setTimeout(resolve, WAKING_MS)));
  refresh();
});
refresh();
