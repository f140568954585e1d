// Tokens moved by hand.
import { change, Refusal } from "../common/api.js";
import { formDialog, h, select } from "../common/dom.js";
import { t } from "../common/language.js";
import { called } from "../common/words.js";

/** Such a move says in full what it means, so it holds though others have been made since. */
export const override = (state, move) => change(state, "POST", "/moves", { move, version: null });

/** The players who are still in the game, clockwise, as the options of a field. @param {TableState} state */
export const stillPlaying = (state) =>
  state.players.filter((name) => state.in_play.includes(name)).map((name) => [name, called(name)]);

/** @param {TableState} state */
export function moveTokens(state) {
  const places = [[null, t("Pot")], ...stillPlaying(state)];
  const [from, to] = [select(t("From"), places, null, null, "from"), select(t("To"), places, places[1]?.[0], null, "to")];
  const count = h("input", { inputmode: "numeric", value: 1, name: "count", autocomplete: "off" });
  function save() {
    if (!/^\s*\d+\s*$/.test(count.value)) throw new Refusal(t("Move at least one token, from one pile to another."));
    return override(state, { tokens: Number(count.value), from: from.chosen(), to: to.chosen() });
  }
  formDialog(t("Move tokens"), t("Save"), save, h("div.grid", from, to, h("label", t("Tokens"), count)));
}
