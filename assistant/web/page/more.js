// The choices that are one click away, and what is remembered of games and words.

import { byId, element, keepingFocus } from "./dom.js";

const dialog = byId("more"), failure = dialog.querySelector(".notice");

export function showRemembered(groups) {
  const button = (text, label, entry) => Object.assign(element("button", "", text), { ariaLabel: label, value: JSON.stringify(entry) });
  const section = ({ title, profile, words }) => element("section", "",
    element("p", "", `${title} `, profile ? button("Forget", `Forget site ${profile}`, { profile }) : ""),
    ...words.map((entry) => button(`${entry.word} ×`, `Allow ${entry.word} again`, entry)));
  keepingFocus(() => byId("remembered-title"), () => {
    byId("remembered").replaceChildren(...(groups.length ? groups.map(section) : [element("p", "soft", "Nothing yet.")]));
  });
}

export function listenToMore(act) {
  byId("open-more").addEventListener("click", () => (dialog.showModal(), act("remembered", {}, failure)));
  byId("remembered").addEventListener("click", ({ target }) => target.value && act("remembered", JSON.parse(target.value), failure));
  byId("unpoint").addEventListener("click", () => act("choices", { region: null }, failure));
  for (const control of document.querySelectorAll("[data-choice]")) {
    control.addEventListener("change", () => {
      if (!control.reportValidity()) return;
      const value = control.value === "" ? null : control.type === "number" ? Math.round(control.value) : control.value;
      act("choices", { [control.dataset.choice]: value }, dialog.contains(control) ? failure : undefined);
    });
  }
}
