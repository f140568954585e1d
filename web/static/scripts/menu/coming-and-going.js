// A latecomer, a leaver, and a seat that is handed on.
import { change, live } from "../common/api.js";
import { button, closingOnSuccess, dialog, formDialog, h, select } from "../common/dom.js";
import { facts, money, t } from "../common/language.js";
import { called, sips, stillSeated, tokens } from "../common/words.js";
import { regulars } from "../new-game/regulars.js";
import { override, stillPlaying } from "./overrides.js";

/** @type {(state: TableState, title: string, move: (name: string) => object, ...fields: unknown[]) => void} */
const askName = (state, title, move, ...fields) => {
  const name = h("input", {
    name: "name",
    maxlength: facts.limits.name,
    autocomplete: "off",
    list: "regulars-in-dialog",
    dir: "auto",
  });
  const picks = regulars(
    (value) => Object.assign(name, { value }),
    () => stillSeated(state),
  );
  formDialog(title, t("Save"), () => override(state, move(name.value)), h("label", t("Name"), name), picks.element, fields);
};

/** @param {TableState} state */
export function join(state) {
  const seated = stillPlaying(state);
  if (state.may.join) {
    const after = select(t("Throws after"), seated, seated.at(-1)?.[0], null, "after");
    const when = h("p.soft", t("If a round has begun, they play from the next one."));
    return askName(state, t("A player joins"), (name) => ({ join: name, after: after.chosen(), waits: true }), after, when);
  }
  const leaver = select(t("Takes over from"), seated, null, null, "for");
  const why = h("p.soft", t("The first half is over, so a newcomer can only take over a seat, or wait for the next game."));
  askName(state, t("A player joins"), (name) => ({ join: name, for: leaver.chosen() }), leaver, why);
}

/** @param {Stake} stake @param {string} name @param {number} count */
function payingLabel({ kind, amount }, name, count) {
  if (kind === "money") return t("%(name)s pays %(sum)s to the winner", { name, sum: money(count * amount) });
  if (kind === "sips") return t("%(name)s drinks %(sum)s", { name, sum: sips(count * amount) });
  return t("%(name)s loses, unless someone ends with as many", { name });
}

/** @param {TableState} state @param {string} player */
function askHowToLeave(state, player) {
  const [name, count, { stake }] = [called(player), state.tokens[player], state];
  const mayOwe = stake && count > 0 && (!stake.each_round || stake.buys_round);
  // What is owed depends on the tokens shown, so that tap must not count once the game has moved on.
  const payAndLeave = () =>
    change(state, "POST", "/moves", { move: { leave: player, pays: true } }).catch((refusal) => {
      if (live.state?.id === state.id && live.state.in_play.includes(player)) askHowToLeave(live.state, player);
      throw refusal;
    });
  const handOn = () => askName(state, t("Who takes over from %(name)s?", { name }), (other) => ({ join: other, for: player }));
  dialog(
    t("%(name)s is leaving", { name }),
    count > 0 && h("p", t("%(name)s has %(tokens)s to put back in the pot.", { name, tokens: tokens(count) })),
    mayOwe &&
      button(
        payingLabel(stake.each_round ? { ...stake, kind: "round" } : stake, name, count),
        () => closingOnSuccess(payAndLeave),
        { id: "pays" },
      ),
    button(
      mayOwe ? t("%(name)s leaves and owes nothing", { name }) : t("%(name)s leaves", { name }),
      () => closingOnSuccess(() => override(state, { leave: player })),
      { id: "leaves" },
    ),
    button(t("Someone takes over the seat and the tokens"), handOn, { id: "hand-on" }),
  );
}

/** @param {TableState} state */
export function leave(state) {
  const ask = (name) => () => askHowToLeave(live.state?.id === state.id ? live.state : state, name);
  const choices = stillPlaying(state).map(([name]) => button(name, ask(name), { "data-player": name }));
  dialog(t("Who is leaving?"), h("div.grid.wide", choices));
}
