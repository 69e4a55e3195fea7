// What both pages need of the document and the server. Text only ever goes in as text.

export const byId = (id) => document.getElementById(id);

export function element(tag, className = "", ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

// It stands for one of several things, which `onChoice` gives back. The `label` is for a screen reader.
export const choice = (text, value, label = null) => Object.assign(element("button", "", text), { type: "button", value, ariaLabel: label });

export const onChoice = (id, work) => byId(id).addEventListener("click", ({ target }) => target.value && work(target.value));

// A failure shows in the dialog that its action began in, unless that has closed meanwhile.
export const openDialog = () => document.querySelector("dialog[open]");
export const noticeIn = (dialog) => dialog?.open && dialog.querySelector(".failure");

// Hides the element if there is nothing to say. The same text is not set twice, or a screen reader would repeat it.
export function say(target, text) {
  target.hidden = !text;
  if (target.textContent !== (text || "")) target.textContent = text || "";
}

export function list(target, sentences) {
  target.hidden = !sentences.length;
  target.replaceChildren(...sentences.map((text) => element("li", "", text)));
}

export const counted = (number, noun) => `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;

export function fillMenus({ games, languages }, chosen) {
  for (const [id, entries] of [["game", Object.entries(games)], ["language", Object.entries(languages)]]) {
    const all = [["", "Automatic"], ...entries];
    if (chosen[id] && !all.some(([value]) => value === chosen[id])) all.push([chosen[id], chosen[id]]);
    byId(id).replaceChildren(...all.map(([value, text]) => new Option(text, value)));
    byId(id).value = chosen[id] ?? "";
  }
}

// Runs `draw` only if its part of the state has changed, so that an open menu, a selection or the focus stays.
const drawn = new Map();
export function ifChanged(draw, ...parts) {
  const key = JSON.stringify(parts);
  if (drawn.get(draw) !== key) draw(...parts);
  drawn.set(draw, key);
}

// A control that is disabled or removed would drop the keyboard's focus, so that goes to `fallback`.
// The page does not scroll to it under a player who uses the pointer.
export function keepingFocus(fallback, change) {
  const before = document.activeElement, preventScroll = !before.matches(":focus-visible");
  change();
  const now = document.activeElement, isDropped = now === document.body || now.disabled || !now.checkVisibility();
  if (before !== document.body && isDropped) fallback()?.focus({ preventScroll });
}

// The second click of a double click would be about the next word.
export const onPress = (id, work) => byId(id).addEventListener("click", ({ detail }) => detail > 1 || work());

// Posts the body if there is one. A failure throws an error whose message is for the player.
// A request that is safe to repeat is given `firstTryMs`, and is sent again if it has no answer by then.
export async function ask(path, body, firstTryMs) {
  const options = body === undefined ? {} : { method: "POST", body: body instanceof Blob ? body : JSON.stringify(body) };
  if (body?.size > LARGEST_PICTURE) throw new Error(`That is larger than ${LARGEST_PICTURE / 1e6} MB.`);
  const attempt = (signal) => fetch(path, { ...options, signal }).then(async (answer) => [answer, await answer.text()]).catch(() => null);
  const reply = (firstTryMs && (await attempt(AbortSignal.timeout(firstTryMs)))) || (await attempt());
  if (!reply) throw new Error("boggle-assist does not answer. Is it still running?");
  const [answer, text] = reply;
  const content = answer.headers.get("Content-Type") === "application/json" ? JSON.parse(text) : { error: text };
  if (!answer.ok) throw new Error(content.error);
  return content;
}

// The server's own limit. It hangs up on a larger upload, which a browser would report as no answer.
const LARGEST_PICTURE = 30e6;

export function onPicture(send) {
  byId("file").addEventListener("change", ({ target }) => {
    if (target.files[0]) send(target.files[0]);
    target.value = "";
  });
}
