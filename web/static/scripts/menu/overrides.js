// What the table decides by itself: tokens moved by hand, and who comes and goes.
import { change, Refusal } from "../common/api.js";
import { button, closingOnSuccess, dialog, h, select } from "../common/dom.js";
import { facts, t } from "../common/language.js";

/** Such a move says in full what it means, so it holds though others have been made since. */
const override = (state, move) => closingOnSuccess(() => change(state, "POST", "/moves", { move: move(), version: null }));

/** @type {(title: string, state: TableState, move: () => Written, ...fields: unknown[]) => void} */
const form = (title, state, move, ...fields) => {
  function onsubmit(event) {
    event.preventDefault();
    override(state, move);
  }
  dialog(
    title,
    h("form.stack", { onsubmit, novalidate: true }, h("div.grid", fields), h("button.primary", { id: "save" }, t("Save"))),
  );
};

/** @param {TableState} state */
export function moveTokens(state) {
  const places = [[null, t("Pot")], ...state.players.filter((name) => state.in_play.includes(name)).map((name) => [name, name])];
  const [from, to] = [select(t("From"), places, null, null, "from"), select(t("To"), places, places[1]?.[0], null, "to")];
  const count = h("input", { inputmode: "numeric", value: 1, name: "count", autocomplete: "off" });
  function move() {
    if (!/^\s*\d+\s*$/.test(count.value)) throw new Refusal(t("Move at least one token, from one pile to another."));
    return { tokens: Number(count.value), from: from.chosen(), to: to.chosen() };
  }
  form(t("Move tokens"), state, move, from, to, h("label", t("Tokens"), count));
}

/** @param {TableState} state */
export function join(state) {
  const name = h("input", { name: "name", maxlength: facts.limits.name, autocomplete: "off" });
  const seated = state.players.filter((player) => state.in_play.includes(player));
  const after = select(
    t("Throws after"),
    seated.map((player) => [player, player]),
    seated.at(-1),
    null,
    "after",
  );
  const when = !state.may.join && h("p.soft", t("A latecomer sits down between two rounds, while the first half lasts."));
  form(t("A player joins"), state, () => ({ join: name.value, after: after.chosen() }), h("label", t("Name"), name), after, when);
}

/** @param {TableState} state */
export function leave(state) {
  const choices = state.in_play.map((name) => button(name, () => override(state, () => ({ leave: name }))));
  dialog(t("Who is leaving?"), h("p.soft", t("Their tokens go to the pot.")), h("div.grid.wide", choices));
}
