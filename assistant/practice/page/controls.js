// Turns keys and the pointer into moves of the game, and reports its record to the server.

import { Game } from "./game.js";
import { byId, draw, lay, throwSparks } from "./view.js";

const SLOW_FRAME_MS = 50, REPORT_MS = 100;
const box = byId("box");
let game, clock, number = 0;
let press = null; // from the button going down on a tile until it is let go
let pointer = null;

async function begin() {
  const round = await (await fetch(`round?number=${number++}`)).json();
  game = new Game(round, update);
  box.value = "";
  lay(round);
  clearInterval(clock);
  (game.quirks.has("blurred") ? byId("again") : box).focus();
  update();
}

function startClock() {
  if (game.isStarted) return;
  game.isStarted = true;
  clock = setInterval(() => (game.tick(), update()), 1000);
}

function showPath({ target }) {
  if (!game.record.over || !target.dataset.word) return;
  game.shown = game.round.words[target.dataset.word].path;
  update();
}

function update() {
  game.typed = box.value;
  draw(game);
}

function tileAt({ x, y }) {
  const index = [...byId("board").children].indexOf(document.elementFromPoint(x, y));
  return index < 0 ? null : index;
}

function follow() {
  const tile = pointer && tileAt(pointer);
  if (tile === game.hovered) return;
  game.hovered = tile;
  if (press && !game.quirks.has("clicks") && tile !== null && game.open && tile !== game.path.at(-1)) {
    press.dragged = true;
    game.reach(tile);
  }
  update();
}

// A single tile is no word, so letting go of it only clears it.
function submitPath() {
  submit(game.path.length > 1 ? game.spelled : "");
}

function submit(word) {
  const before = game.record.accepted.length;
  game.submit(word);
  if (game.quirks.has("sparks") && game.record.accepted.length > before) throwSparks();
}

// With no text box, the page itself takes the keys.
function takeKey({ key }) {
  if (key === "Enter") byId("form").requestSubmit();
  else if (key === "Backspace") box.value = box.value.slice(0, -1);
  else if (key.length === 1 && game.open) box.value += key;
  update();
}

// For the benchmarks: when the latest run of keys and presses began, and when the last input came.
function stamp(event) {
  const now = Date.now(), { record } = game;
  if (event.type !== "pointerup" && now - (record.lastInput ?? 0) > 1000) record.firstInput = now;
  record.lastInput = now;
}

function listen() {
  for (const type of ["keydown", "pointerdown", "pointerup"]) addEventListener(type, stamp);
  addEventListener("pointermove", (event) => {
    pointer = { x: event.clientX, y: event.clientY };
    if (!game.quirks.has("slow")) follow();
  });
  addEventListener("pointerdown", (event) => {
    const tile = tileAt((pointer = { x: event.clientX, y: event.clientY }));
    game.record.presses++;
    if (tile === null || event.button || !game.open) return;
    startClock();
    press = { dragged: false, again: tile === game.path.at(-1) && !game.quirks.has("clicks") };
    game.hovered = tile;
    const isStuck = game.quirks.has("stuck") && game.path.length && game.spelled === game.record.rejected.at(-1);
    if (isStuck) press = null;
    else game.reach(tile);
    if (!isStuck && !game.path.includes(tile)) game.path = [tile];
    update();
  });
  addEventListener("pointerup", () => {
    if (press?.dragged || press?.again) submitPath();
    press = null;
    update();
  });
  // Clicks leave the focus in the text box.
  addEventListener("mousedown", (event) => {
    if (event.target !== box && !byId("words").contains(event.target)) event.preventDefault();
    if (!game.quirks.has("blurred")) box.focus();
  });
  addEventListener("keydown", (event) => {
    game.record.keys++;
    if (game.showing.has("popup") && event.key.length === 1) event.preventDefault();
    if (event.key === "Escape") game.path = [];
    if (event.ctrlKey || event.metaKey) return;
    if (event.key.length === 1) startClock();
    if (game.quirks.has("boxless")) takeKey(event);
    else if (event.key.length === 1 && !game.quirks.has("blurred")) box.focus();
  });
  box.addEventListener("input", () => ((game.path = []), update()));
  for (const type of ["pointerover", "focusin"]) byId("words").addEventListener(type, showPath);
  byId("form").addEventListener("submit", (event) => {
    event.preventDefault();
    if (game.path.length) submitPath();
    else submit(game.asLaid(box.value.trim().normalize().toUpperCase()));
    if (!game.quirks.has("sticky")) box.value = "";
    update();
  });
  byId("clear").addEventListener("click", () => ((game.path = []), update()));
  byId("finish").addEventListener("click", () => (game.finish(), update()));
  byId("again").addEventListener("click", begin);
}

function slowFrames() {
  follow();
  for (const until = performance.now() + SLOW_FRAME_MS; performance.now() < until; );
  requestAnimationFrame(slowFrames);
}

function placeOnScreen(id) {
  const { x, y, width, height } = byId(id).getBoundingClientRect();
  const top = screenY + outerHeight - innerHeight, left = screenX + (outerWidth - innerWidth) / 2;
  return [left + x + width / 2, top + y + height / 2].map((place) => Math.round(place * devicePixelRatio));
}

// Each report says when it was made, so that a reader can wait for one that is newer than its last key.
async function report(undelivered) {
  const state = { box: box.value, chosen: game.spelled, pressed: Boolean(press), focused: document.hasFocus() };
  const record = { ...game.record, ...state, button: placeOnScreen("submit") }, text = JSON.stringify(record);
  // The game goes on without its server, and then tries again only when there is news.
  if (text !== undelivered) {
    const body = JSON.stringify({ ...record, madeAt: Date.now() });
    undelivered = await fetch("record", { method: "PUT", body }).then(() => null, () => text);
  }
  setTimeout(report, REPORT_MS, undelivered);
}

await begin();
listen();
report();
if (game.quirks.has("slow")) requestAnimationFrame(slowFrames);
