// The phone's page: a board goes in, and its words come back as cards.

import { drawBoard, drawPath, shownText } from "./board.js";
import { ask, byId, element, fillMenus, list, onPicture, say } from "./dom.js";

const WORDS_AHEAD = 3;
const choices = Object.fromEntries(["game", "language"].map((id) => [id, localStorage.getItem(id) ?? ""]));
let words = [], index = 0, shown = "", requests = 0;

async function load(path, body) {
  const request = ++requests;
  document.body.classList.add("busy");
  try {
    const { menus, board } = await ask(`${path}?${new URLSearchParams(choices)}`, body);
    if (request !== requests) return;
    fillMenus(menus, choices, "Automatic");
    if (board && JSON.stringify(board) !== shown) showBoard(board);
    say(byId("error"), "");
  } catch (error) {
    say(byId("error"), error.message);
    // With no menus, a choice that no longer works could not be changed.
    if (!byId("game").length && (choices.game || choices.language)) {
      choices.game = choices.language = "";
      load("cards");
    }
  } finally {
    document.body.classList.remove("busy");
  }
}

function showBoard(board) {
  [words, shown] = [board.words, JSON.stringify(board)];
  byId("empty").hidden = true;
  byId("card").hidden = byId("steps").hidden = false;
  drawBoard(byId("board"), board.rows, "span");
  const isInDoubt = board.rows.flat().some((tile) => tile.doubtful);
  list(byId("warnings"), [...(isInDoubt ? ["A tile with a ? may be wrong. Correct it in the letters below."] : []), ...board.warnings]);
  list(byId("notes"), board.notes);
  const notation = ({ text, value, bonus, gem }) => `${shownText(text)}${value === null ? "" : `=${value}`}${bonus ? `:${bonus}` : ""}${gem ? ":GEM" : ""}`;
  byId("letters").value = board.rows.flat().every((tile) => /^[^Q]$/u.test(notation(tile)))
    ? board.rows.map((row) => row.map(notation).join("")).join(" ")
    : board.rows.map((row) => row.map(notation).join(" ")).join("; ");
  byId("letters").blur();
  scrollTo(0, 0);
  showCard(0);
}

function showCard(wanted) {
  index = Math.max(0, Math.min(wanted, words.length));
  const card = words[index], ahead = words.slice(index + 1, index + 1 + WORDS_AHEAD).map(({ word }) => word);
  const title = card?.word ?? (words.length ? "That was all" : "No words");
  byId("word").style.setProperty("--length", title.length);
  byId("word").replaceChildren(title, card ? element("small", "", `${card.score}${card.common ? " ★" : ""} ${card.gems}`.trim()) : "");
  byId("next").textContent = ahead.length ? `Tap for ${ahead.join(", ")}` : "\u00a0";
  byId("place").textContent = card ? `${index + 1} of ${words.length}` : "";
  byId("back").disabled = !index;
  drawPath(byId("board"), card);
}

byId("card").addEventListener("click", () => showCard(index + 1));
byId("back").addEventListener("click", () => showCard(index - 1));
onPicture((file) => load("picture", file));
// The next board's letters replace the last one's, unless that still needs a correction.
byId("letters").addEventListener("focus", ({ target }) => byId("board").querySelector(".doubtful") || target.select());
byId("typing").addEventListener("submit", (event) => {
  event.preventDefault();
  load("letters", byId("letters").value);
});
for (const id of Object.keys(choices)) {
  byId(id).addEventListener("change", ({ target }) => {
    localStorage.setItem(id, (choices[id] = target.value));
    load("cards");
  });
}
// A shortcut may have posted a screenshot while the player was in the game. Choosing a file hides the page too.
addEventListener("visibilitychange", () => document.hidden || document.body.classList.contains("busy") || load("cards"));
load("cards");
