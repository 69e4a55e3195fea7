// The choices that are one click away, and what is remembered of games and words.

import { byId, choice, element, onChoice } from "./dom.js";

export function showRemembered(groups) {
  const section = ({ title, profile, words }) => element("section", "",
    element("p", "", `${title} `, profile ? choice("Forget", JSON.stringify({ profile }), `Forget site ${profile}`) : ""),
    ...words.map((entry) => choice(`${entry.word} ×`, JSON.stringify(entry), `Allow ${entry.word} again`)));
  byId("remembered").replaceChildren(...(groups.length ? groups.map(section) : [element("p", "soft", "Nothing yet.")]));
}

export function listenToMore(act) {
  byId("open-more").addEventListener("click", () => (byId("more").showModal(), act("remembered", {})));
  onChoice("remembered", (entry) => act("remembered", JSON.parse(entry)));
  byId("unpoint").addEventListener("click", () => act("choices", { region: null }));
  for (const control of document.querySelectorAll("[data-choice]")) {
    control.addEventListener("change", () => {
      if (!control.reportValidity()) return;
      const value = control.value === "" ? null : control.type === "number" ? Math.round(control.value) : control.value;
      act("choices", { [control.dataset.choice]: value });
    });
  }
}
