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

export function lay({ rows, quirks, seed }) {
  document.body.className = quirks.join(" ");
  document.documentElement.style.cssText = `--rows: ${rows.length}; --columns: ${rows[0].length}`;
  const tiles = rows.flat().map((text) => element("div", text === "." ? "tile hole" : "tile", text[0] + text.slice(1).toLowerCase()));
  byId("board").replaceChildren(...tiles);
  byId("words").replaceChildren();
  setText("seed", `Seed ${seed}`);
}

export function draw(game) {
  const moment = {
    words: game.round.words,
    path: [...game.path, ...game.held, ...(game.quirks.has("boxless") ? game.typedPath : [])],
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
    tile.classList.toggle("chosen", moment.path.includes(index));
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

function paintWords({ words, accepted, over }) {
  const list = byId("words"), all = Object.keys(words);
  const chip = (word, kind) => element("li", kind, `${word.toLowerCase()} ${words[word].score}`);
  for (const word of accepted.slice(list.children.length)) list.prepend(chip(word, ""));
  if (over && list.children.length === accepted.length) {
    const missed = all.filter((word) => !accepted.includes(word));
    list.prepend(...missed.map((word) => chip(word, words[word].common ? "missed common" : "missed")));
  }
  setText("heading", over ? `You missed ${all.length - accepted.length} of ${all.length} words` : `${accepted.length} of ${all.length} words`);
}
