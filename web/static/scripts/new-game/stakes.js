// Choosing what a game is played for.
import { change, Refusal } from "../common/api.js";
import { closingOnSuccess, dialog, fill, h, select } from "../common/dom.js";
import { money, t } from "../common/language.js";

const [MOST_SIPS, MOST_CENTS, USUAL_CENTS, LONGEST_CHORE] = [100, 1000000, 10, 60];

/** A number field would drop the comma on some devices, and make 50.00 of 0,50. */
function centsIn(text) {
  const parts = /^(\d*)(?:[.,](\d{0,2}))?$/.exec(text.trim());
  return parts ? Number(parts[1]) * 100 + Number((parts[2] ?? "").padEnd(2, "0")) : 0;
}

/** @param {Stake | null | undefined} last */
export function stakeFields(last) {
  const box = h("div.grid.wide");
  let kind = last?.each_round ? "round" : (last?.kind ?? null);
  const field = (name, value, attributes) => h("input", { name, value, autocomplete: "off", ...attributes });
  const sips = field("sips", last?.kind === "sips" ? last.amount : 1, { inputmode: "numeric" });
  const cents = field("money", money(last?.kind === "money" ? last.amount : USUAL_CENTS, false), { inputmode: "decimal" });
  const chore = field("chore", last?.kind === "chore" ? last.chore : t("the washing-up"), { maxlength: LONGEST_CHORE });
  const fields = {
    sips: [t("Sips for each token left"), sips],
    round: [t("Sips for each token taken"), sips],
    money: [t("Money for each token left"), cents],
    chore: [t("The loser's chore"), chore],
  };
  const kinds = [
    [null, t("the honour")],
    ["sips", t("sips, at the end")],
    ["round", t("sips, each round")],
    ["money", t("money")],
    ["chore", t("a chore")],
  ];
  const draw = () => fill(box, choice, kind && h("label", fields[kind]));
  const choice = select(
    t("Play for"),
    kinds,
    kind,
    (chosen) => {
      kind = chosen;
      draw();
    },
    "stake",
  );

  function checked(input, isRight, problem) {
    if (isRight) return;
    input.closest("details")?.setAttribute("open", "");
    input.focus();
    throw new Refusal(problem);
  }

  function stake() {
    if (!kind) return null;
    if (kind === "chore") {
      checked(chore, /[^\s\p{Cf}]/u.test(chore.value), t("Say what the loser’s chore is."));
      return { kind, chore: chore.value };
    }
    if (kind === "money") {
      const amount = centsIn(cents.value);
      checked(
        cents,
        amount > 0 && amount <= MOST_CENTS,
        t("Give the money for a token as in %(sum)s, up to %(most)s.", { sum: money(50), most: MOST_CENTS / 100 }),
      );
      return { kind, amount };
    }
    const amount = Number(sips.value);
    checked(
      sips,
      Number.isInteger(amount) && amount > 0 && amount <= MOST_SIPS,
      t("Give the sips for a token as a number from 1 to %(most)s.", { most: MOST_SIPS }),
    );
    return { kind: "sips", amount, each_round: kind === "round" };
  }

  return Object.assign(draw(), { stake });
}

/** @param {TableState} state */
export function correctStake(state) {
  const fields = stakeFields(state.stake);
  function onsubmit(event) {
    event.preventDefault();
    closingOnSuccess(() => change(state, "PUT", "/stake", { stake: fields.stake() }));
  }
  dialog(t("The stake"), h("form.stack", { onsubmit }, fields, h("button.primary", { id: "save" }, t("Save"))));
}
