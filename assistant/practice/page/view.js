// Draws a game on the page.

const LAG_MS = 150;
const SPARKS = 24, SPARK_MS = 600;

export const byId = (id) => document.getElementById(id);

function element(tag, className, textContent) {
  return Object.assign(document.createElement(tag), { className, textContent });
}

function setText(id, text) {
  if (byId(id).textContent !== String(text)) byId(id).textContent = text;
}

export function lay({ rows, tiles: worths, quirks, seed }) {
  document.body.className = quirks.join(" ");
  document.documentElement.style.cssText = `--rows: ${rows.length}; --columns: ${rows[0].length}`;
  const tiles = rows.flat().map((text) => element("div", text === "." ? "tile hole" : "tile", text[0] + text.slice(1).toLowerCase()));
  worths.forEach(({ value, bonus }, index) => {
    if (value !== undefined) tiles[index].append(element("span", "value", value));
    if (bonus) tiles[index].append(element("span", `bonus ${bonus.slice(-2)}`, bonus));
  });
  byId("board").replaceChildren(...tiles);
  byId("words").replaceChildren();
  setText("seed", `Board ${seed}`);
  // The app puts its hotkeys in the address.
  const { solve, play } = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
  byId("keys").hidden = !(solve && play);
  setText("keys", `Press ${solve} to see the best word, or ${play} to have the words entered.`);
}

export function draw(game) {
  const moment = {
    words: game.round.words,
    path: [...game.path, ...game.held, ...(game.quirks.has("boxless") ? game.typedPath : [])],
    shown: game.shown,
    scores: game.scores,
    hovered: game.hovered,
    echo: game.spelled || game.typed,
    showing: new Set(game.showing),
    accepted: [...game.record.accepted],
    score: game.record.score,
    over: game.record.over,
    secondsLeft: game.secondsLeft,
    message: game.message,
  };
  if (game.quirks.has("lag")) setTimeout(paint, LAG_MS, moment);
  else paint(moment);
}

function paint(moment) {
  [...byId("board").children].forEach((tile, index) => {
    tile.classList.toggle("chosen", moment.path.includes(index) || moment.shown.includes(index));
    if (moment.over) tile.dataset.step = moment.shown.indexOf(index) + 1 || "";
    tile.classList.toggle("hovered", moment.hovered === index);
  });
  byId("board").classList.toggle("grey", moment.showing.has("grey"));
  for (const name of ["banner", "popup", "toast"]) byId(name).hidden = !moment.showing.has(name);
  const left = moment.secondsLeft === null ? null : Math.max(0, Math.ceil(moment.secondsLeft));
  setText("clock", left === null ? "" : `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`);
  for (const id of ["score", "echo", "message"]) setText(id, moment[id]);
  setText("toast", moment.message.split(" ")[0]);
  paintWords(moment);
}

export function throwSparks() {
  for (let number = 0; number < SPARKS; number++) {
    const spark = byId("tray").appendChild(element("div", "spark", ""));
    const angle = (2 * Math.PI * number) / SPARKS, reach = 90 + 45 * (number % 4);
    const flight = { translate: ["0 0", `${reach * Math.cos(angle)}px ${reach * Math.sin(angle)}px`] };
    spark.animate(flight, SPARK_MS).onfinish = () => spark.remove();
  }
}

function paintWords({ words, scores, accepted, over }) {
  const list = byId("words"), all = Object.keys(words);
  const chip = (word, kind) => {
    const item = element("li", kind, `${word.toLowerCase()} ${scores[word] ?? words[word].score}`);
    item.dataset.word = word;
    return item;
  };
  for (const word of accepted.slice(list.children.length)) list.prepend(chip(word, ""));
  if (over && list.children.length === accepted.length) {
    const missed = all.filter((word) => !accepted.includes(word));
    if (accepted.length) list.prepend(element("li", "label", "Yours"));
    for (const [label, isCommon] of [["Common words that you missed", true], ["Rarer ones", false]]) {
      const chips = missed.filter((word) => words[word].common === isCommon).map((word) => chip(word, isCommon ? "missed common" : "missed"));
      if (chips.length) list.append(element("li", "label", label), ...chips);
    }
    for (const item of list.querySelectorAll("[data-word]")) item.tabIndex = 0;
  }
  setText("heading", over ? `You missed ${all.length - accepted.length} of ${all.length} words` : `${accepted.length} of ${all.length} words`);
}
