// The rules and the state of one round. Nothing here touches the page.

const BANNER_EVERY = 35, BANNER_MS = 2000;
const POPUP_EVERY = 45, POPUP_MS = 1500;
const GREY_MS = 600, TOAST_MS = 500, LATE_MS = 450;

export class Game {
  constructor(round, changed) {
    this.round = round;
    this.changed = changed;
    this.quirks = new Set(round.quirks);
    this.record = { seed: round.seed, accepted: [], rejected: [], repeated: [], score: 0, keys: 0, presses: 0, over: false };
    this.path = [];
    this.held = []; // the last word's tiles, while they are still lit
    this.scores = {}; // of the accepted words
    this.typed = "";
    this.hovered = null;
    this.showing = new Set();
    this.secondsLeft = round.seconds || null;
    this.isStarted = false; // The clock waits for the player's first key or tile.
    this.shown = []; // the path of the word that is pointed at, once the round is over
    this.message = "Type a word, drag through its tiles, or click them.";
  }

  get open() {
    return !this.record.over && !this.showing.has("popup");
  }

  get spelled() {
    return this.path.map((tile) => this.round.rows.flat()[tile]).join("");
  }

  // Going back onto an earlier tile cuts the word back to it.
  reach(tile) {
    const earlier = this.path.indexOf(tile);
    if (earlier >= 0) this.path.length = earlier + 1;
    else if (!this.path.length || this.#touch(this.path.at(-1), tile)) this.path.push(tile);
  }

  // The tiles that spell the typed letters, or as many of them as can be spelt.
  get typedPath() {
    const tiles = this.round.rows.flat();
    const longest = (path, rest) =>
      tiles
        .map((text, tile) => ({ text, tile }))
        .filter(({ text, tile }) => rest.startsWith(text) && !path.includes(tile) && (!path.length || this.#touch(path.at(-1), tile)))
        .map(({ text, tile }) => longest([...path, tile], rest.slice(text.length)))
        .reduce((best, each) => (each.length > best.length ? each : best), path);
    return longest([], this.typed.toUpperCase());
  }

  // The word as this board's tiles spell it.
  asLaid(typed) {
    const fold = (word) => [...word].map((letter) => this.round.folds[letter] ?? letter).join("");
    return Object.keys(this.round.words).find((word) => fold(word) === fold(typed)) ?? typed;
  }

  submit(word) {
    const { path } = this;
    this.path = [];
    if (!word || !this.open) return;
    if (this.quirks.has("late") && path.length) {
      this.held = path;
      setTimeout(() => ((this.held = []), (this.path = []), this.changed()), LATE_MS);
    }
    if (this.quirks.has("sparks")) this.#showFor("toast", TOAST_MS);
    const { record } = this, entry = Object.hasOwn(this.round.words, word) && this.round.words[word];
    if (!entry) {
      record.rejected.push(word);
      const { shortest } = this.round;
      this.message = word.length < shortest ? `${word} is too short: a word needs ${shortest} letters.` : `${word} is not a word on this board.`;
      if (this.quirks.has("stuck")) this.path = path;
      if (this.quirks.has("alert")) alert(this.message);
      if (this.quirks.has("penalty")) {
        record.score -= 1;
        this.#showFor("grey", GREY_MS);
      }
    } else if (record.accepted.includes(word)) {
      record.repeated.push(word);
      this.message = `You already have ${word}.`;
    } else {
      const count = record.accepted.push(word);
      const score = path.length ? this.#scoreBy(path, entry) : entry.score;
      record.score += this.scores[word] = score;
      this.message = `${word} scores ${score}.`;
      if (this.quirks.has("banner") && count % BANNER_EVERY === 10) this.#showFor("banner", BANNER_MS);
      if (this.quirks.has("popup") && count % POPUP_EVERY === 20) this.#showFor("popup", POPUP_MS);
    }
  }

  tick() {
    if (this.isStarted && this.secondsLeft !== null && !this.record.over && --this.secondsLeft <= 0) this.finish();
  }

  finish() {
    this.record.over = true;
    this.path = [];
    this.message = `The round is over, with ${this.record.score} points. Point at a word to see it.`;
  }

  #scoreBy(path, entry) {
    const tiles = path.map((tile) => this.round.tiles[tile]);
    const sum = tiles.reduce((total, tile) => total + tile.adds, 0);
    return Math.floor(tiles.reduce((total, tile) => total * tile.factor, sum) * entry.factor) + entry.adds;
  }

  #touch(one, other) {
    const width = this.round.rows[0].length;
    return Math.abs((one % width) - (other % width)) <= 1 && Math.abs(Math.floor(one / width) - Math.floor(other / width)) <= 1;
  }

  #showFor(name, ms) {
    this.showing.add(name);
    setTimeout(() => {
      this.showing.delete(name);
      this.changed();
    }, ms);
  }
}
