// Keeps the page in step with the server, and sends it what the player does.

import { ask, byId, counted, element, fillMenus, ifChanged, keepingFocus, list, noticeIn, onPicture, openDialog, say } from "./dom.js";
import { listenToTiles, showTiles } from "./editor.js";
import { listenToHints, showHints } from "./hints.js";
import { listenToMore, showRemembered } from "./more.js";
import { chooseWord, listenToWords, showClue, showMarks, showWords } from "./words.js";

const POLL_MS = 250, TITLE = document.title;
// These actions bring a new board, and each says so while it is under way.
const OPENING = { picture: "Reading the picture…", letters: "Solving…", paste: "Solving…" };
// All that the page shows: the server's last answer, with what only the page knows.
const state = { revision: -1, busy: null, error: "", isCutOff: false, failed: false, dismissed: false, refusals: 0, strays: [], remembered: [] };
let actions = 0, lastOpening = 0, hasQuit = false;

function render() {
  const { board, screen, marks = {}, hints = null } = state;
  say(byId("busy"), OPENING[state.busy] ?? (state.busy === "choices" && "Solving…"));
  say(byId("error"), state.error);
  document.body.classList.toggle("busy", Boolean(state.busy));
  if (!screen) return;
  const isOld = Boolean(board) && (state.failed || (screen.has_no_board && !state.dismissed));
  byId("list").hidden = isOld;
  byId("old").hidden = !isOld;
  byId("undo").disabled = !state.can_undo;
  byId("over").hidden = !Object.values(marks).some((mark) => mark !== "blocked") && !hints?.clue;
  if (board) {
    ifChanged(showBoard, state.revision);
    ifChanged(showMarks, marks, state.revision);
    ifChanged(showHints, hints, board.rows, hints && marks);
    ifChanged(showClue, isOld ? {} : hints?.clue, Boolean(hints), state.revision);
  }
  ifChanged(showChoices, state.menus, state.choices, state.refusals);
  ifChanged(showScreen, screen);
  ifChanged(showStandIn, state.has_overlay, screen.keys);
  ifChanged(chooseWord, state.hinted_word);
  ifChanged(showProblems, state.problems, state.is_serious);
  ifChanged(showPhone, state.phone);
  ifChanged(showRemembered, state.remembered);
  say(byId("strays"), state.strays.length && `Not among this board's words: ${state.strays.join(", ")}`);
  say(byId("settings-error"), state.settings_error);
  say(byId("version"), `Version ${state.version}`);
  // A hidden tab still shows its title.
  document.title = [state.hinted_word || screen.message, TITLE].filter(Boolean).join(" – ");
}

function update(changes) {
  const isNewBoard = changes.board && changes.board.number !== state.board?.number;
  if (isNewBoard) Object.assign(state, { failed: false, error: "", strays: [] });
  if (changes.screen?.has_no_board === false) state.dismissed = false;
  Object.assign(state, changes);
  keepingFocus(nextInLine, render);
}

// While the app waits or plays, Stop is what the player needs next. Otherwise it is the words.
function nextInLine() {
  if (byId("more").open) return byId("remembered-title");
  return ["stop", "back", "summary"].map(byId).find((each) => !each.disabled && each.checkVisibility());
}

function showBoard() {
  const { board } = state, doubtful = board.rows.flat().filter((tile) => tile.doubtful).length;
  byId("empty").hidden = true;
  byId("board").hidden = byId("mine").hidden = false;
  if (document.activeElement !== byId("letters")) byId("letters").value = "";
  showTiles(board.rows);
  showWords(board);
  say(byId("tile-help"), doubtful ? `${counted(doubtful, "tile")} in doubt. Click a tile with a ? to correct it.` : "Click a tile to correct it.");
  list(byId("warnings"), board.warnings);
}

function showChoices(menus, choices) {
  fillMenus(menus, choices);
  // The answer to one choice may come while the player is typing the next.
  for (const control of document.querySelectorAll("#more [data-choice]:not(input:focus)")) control.value = choices[control.dataset.choice] ?? "";
  byId("unpoint").hidden = !choices.region;
  byId("overlay").checked = choices.overlay;
  byId("secret").checked = Boolean(choices.hint);
}

function showScreen({ activity, message, is_error, keys, planned, verdicts, points }) {
  for (const id of ["read", "play", "teach", "point"]) byId(id).disabled = activity !== "idle";
  byId("stop").disabled = !["waiting", "playing"].includes(activity);
  byId("overlay").disabled = activity === "unavailable";
  byId("read-key").textContent = keys.solve ?? "";
  byId("play-key").textContent = keys.play ?? "";
  say(byId("status"), message);
  say(byId("no-screen"), activity === "unavailable" && "The screen cannot be read; see below. Pictures and typed boards work.");
  byId("status").classList.toggle("bad", is_error);
  const counts = Object.entries(verdicts), entered = counts.reduce((sum, [, count]) => sum + count, 0);
  Object.assign(byId("progress"), { hidden: activity !== "playing", max: planned || 1, value: entered });
  say(byId("verdicts"), entered && `${counts.map(([verdict, count]) => `${count} ${verdict}`).join(", ")}: ${counted(points, "point")}`);
}

// Where there can be no overlay, the hotkeys step through the words on this page.
function showStandIn(hasOverlay, { next, previous }) {
  byId("overlay").closest("label").hidden = byId("point").hidden = !hasOverlay;
  say(byId("stepping"), !hasOverlay && next && previous ? `In the game: ${next} next word, ${previous} back` : "");
}

function showProblems(problems, isSerious) {
  const box = byId("problems");
  Object.assign(box, { hidden: !problems.length, open: isSerious });
  box.querySelector("summary").textContent = `${counted(problems.length, "thing")} to fix on this computer`;
  box.querySelector("dl").replaceChildren(...problems.flatMap(({ detail, fix }) => [element("dt", "", detail), element("dd", "", `Fix: ${fix}`)]));
}

function showPhone(phone) {
  byId("phone-on").hidden = !phone;
  if (!phone) return;
  byId("code").src = phone.code;
  byId("phone-url").textContent = phone.url;
  say(byId("phone-warning"), phone.warning);
  byId("phone-host").replaceChildren(...phone.hosts.map((host) => new Option(host, host, false, host === phone.host)));
  byId("phone-host").closest("label").hidden = phone.hosts.length < 2;
}

// Only the answer to the last action is shown, and a failure of the last new board. It returns whether it succeeded.
async function act(path, body) {
  const action = ++actions, dialog = openDialog();
  if (path in OPENING) lastOpening = action;
  update({ busy: path, strays: [] });
  const answer = await ask(`${path}?has=${state.revision}`, body).catch((error) => ({ error: error.message }));
  if (action !== actions && !(answer.error && action === lastOpening)) return !answer.error;
  const notice = noticeIn(dialog);
  if (notice) say(notice, answer.error);
  const error = (!notice && answer.error) || "";
  // Counting a refusal puts a choice that was refused back to what is in force.
  const refusals = state.refusals + (answer.error ? 1 : 0);
  update({ ...answer, error, refusals, failed: Boolean(error) && path in OPENING, busy: null });
  return !answer.error;
}

async function poll() {
  const before = actions;
  const answer = await ask(`state?has=${state.revision}`).catch((error) => ({ error: error.message, isCutOff: true }));
  if (hasQuit) return;
  // An answer that an action has overtaken is out of date, but what play is doing meanwhile is still news.
  if (answer.isCutOff) update(answer);
  else if (before === actions && !state.busy) update({ ...answer, ...(state.isCutOff && { error: "", isCutOff: false }) });
  else update({ screen: state.screen && answer.screen });
  setTimeout(poll, POLL_MS);
}

// The game's tab hides this page, so it is told which hotkeys to offer. With none, the buttons wait for the player
// to switch tabs. Wayland may allow neither, so there the game then gets a window that can stay in view.
function openPractice() {
  const keys = state.screen?.keys ?? {}, needsWindow = state.has_overlay === false && !keys.solve;
  open(`practice#${new URLSearchParams(keys)}`, "_blank", needsWindow ? "noopener,popup,width=960,height=760" : "noopener");
}

function takeDropped(event, data) {
  const [file] = data.files, text = data.getData("text/plain");
  // A text box takes one line itself, but would run several together.
  const box = event.target.closest?.("input");
  if (!file && (!text.trim() || (box && !text.trim().includes("\n")))) return;
  event.preventDefault();
  act(file ? "picture" : { letters: "letters", "my-words": "mine" }[box?.id] ?? "paste", file ?? text);
}

function listen() {
  for (const id of ["read", "play", "teach", "point", "stop", "check", "over", "undo"]) byId(id).addEventListener("click", () => act(id, null));
  addEventListener("keydown", ({ key, ctrlKey, metaKey, target }) => key === "z" && (ctrlKey || metaKey) && !target.matches("input") && byId("undo").click());
  byId("back").addEventListener("click", () => (update({ failed: false, dismissed: true, error: "" }), byId("summary").focus()));
  byId("mine").addEventListener("submit", async (event) => {
    event.preventDefault();
    if (await act("mine", byId("my-words").value)) byId("my-words").value = "";
  });
  byId("overlay").addEventListener("change", async ({ target: { checked } }) => {
    await act("choices", { overlay: checked });
    if (checked && !byId("read").disabled) act("read", null);
  });
  byId("secret").addEventListener("change", ({ target }) => act("choices", { hint: target.checked ? "lengths" : null }));
  byId("typing").addEventListener("submit", (event) => {
    event.preventDefault();
    act("letters", byId("letters").value);
  });
  onPicture((file) => act("picture", file));
  addEventListener("paste", (event) => takeDropped(event, event.clipboardData));
  addEventListener("drop", (event) => takeDropped(event, event.dataTransfer));
  addEventListener("dragover", (event) => event.preventDefault());
  for (const type of ["dragover", "dragleave", "drop"]) addEventListener(type, () => document.body.classList.toggle("dropping", type === "dragover"));
  byId("practice").addEventListener("click", openPractice);
  byId("phone").addEventListener("click", () => {
    byId("phone-dialog").showModal();
    if (!state.phone) act("phone", "on");
  });
  byId("phone-host").addEventListener("change", ({ target }) => act("phone", target.value));
  byId("phone-reset").addEventListener("click", () => act("phone", "reset"));
  byId("phone-off").addEventListener("click", () => act("phone", "off").then(() => byId("phone-dialog").close()));
  byId("launcher").addEventListener("click", async () => {
    byId("launcher-added").textContent = (await act("launcher", null)) ? "Boggle Assist is in the menu." : "";
  });
  byId("quit").addEventListener("click", async () => {
    hasQuit = await act("quit", null);
    if (hasQuit) document.body.replaceChildren(element("main", "", element("p", "notice", "The app has ended. You can close this page.")));
  });
  for (const button of document.querySelectorAll("[data-close]")) button.addEventListener("click", () => button.closest("dialog").close());
  listenToTiles(act);
  listenToWords(act);
  listenToHints(act);
  listenToMore(act);
}

listen();
poll();
