// A habit of the table, offered as a house rule. Play goes on whether or not anyone answers.
import { change, live } from "../common/api.js";
import { button, h } from "../common/dom.js";
import { t } from "../common/language.js";

/** @param {TableState} state @param {Suggestion} suggestion */
export function suggestionBox(state, { text, yes, no }) {
  // The answer holds though throws have been made since.
  const answer = (move) => () => live.saves || change(state, "POST", "/moves", { move, version: null });
  return h(
    "div.suggestion",
    { "data-about": text },
    h("p", t(text)),
    button(t("Yes"), answer(yes), { id: "adopt" }),
    button(t("No"), answer(no), { id: "decline" }),
  );
}
