// Saying who holds how many tokens, when the screen and the table disagree.
import { change, live, Refusal } from "../common/api.js";
import { button, closingOnSuccess, dialog, fill, h } from "../common/dom.js";
import { t } from "../common/language.js";
import { called } from "../common/words.js";

const isCount = (text) => /^\s*\d+\s*$/.test(text);

/** @param {TableState} state */
export function askHoldings(state) {
  const names = state.players.filter((name) => state.in_play.includes(name));
  const fields = names.map((name, seat) =>
    h("input", { id: `holds-${seat}`, value: state.tokens[name], inputmode: "numeric", autocomplete: "off", oninput: drawPot }),
  );
  const pot = h("p", { id: "rest", role: "status" });
  const countIn = (field) => (isCount(field.value) ? Number(field.value) : 0);

  function drawPot() {
    const rest = names.reduce((left, name, seat) => left + state.tokens[name] - countIn(fields[seat]), state.pot);
    fill(pot, rest < 0 ? t("That is more than the game has.") : t("The pot holds the rest: %(count)s.", { count: rest }));
  }

  function row(name, seat) {
    const field = fields[seat];
    function add(count) {
      field.value = Math.max(0, countIn(field) + count);
      drawPot();
    }
    return h(
      "li",
      { "data-repeats": true },
      h("label", { for: field.id }, called(name)),
      button("−", () => add(-1), { id: `fewer-${seat}`, "aria-label": t("One token fewer for %(name)s", { name }) }),
      field,
      button("+", () => add(+1), { id: `more-${seat}`, "aria-label": t("One token more for %(name)s", { name }) }),
    );
  }

  function save() {
    if (!fields.every((field) => isCount(field.value))) throw new Refusal(t("Give each player a whole number of tokens."));
    const holds = Object.fromEntries(names.map((name, seat) => [name, countIn(fields[seat])]));
    // The count holds though throws have been made since, unless they have moved tokens that it does not know of.
    const now = live.state?.id === state.id ? live.state : state;
    if (JSON.stringify(now.tokens) !== JSON.stringify(state.tokens)) {
      throw new Refusal(t("Tokens have moved since you opened this. Close it, and count again."));
    }
    return change(now, "POST", "/moves", { move: { holds } });
  }

  function onsubmit(event) {
    event.preventDefault();
    closingOnSuccess(save);
  }

  drawPot();
  dialog(
    t("Who holds what?"),
    h("form.stack", { onsubmit }, h("ul.holdings", names.map(row)), pot, h("button.primary", { id: "save" }, t("Save"))),
  );
}
