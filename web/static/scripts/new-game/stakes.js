// Choosing what a game is played for.
import { api, change, Refusal } from "../common/api.js";
import { fill, formDialog, h, select } from "../common/dom.js";
import { bareSum, currency, facts, t } from "../common/language.js";
import { whyNothingIsOwed } from "../common/words.js";

const [MOST_SIPS, MOST_CENTS, USUAL_CENTS, LONGEST_CHORE] = [100, 1000000, 10, 60];
const CURRENCIES = ["EUR", "DKK", "CHF", "GBP", "NOK", "SEK", "CAD", "USD"];

/** A number field would drop the comma on some devices, and make 50.00 of 0,50. */
export function centsIn(text) {
  const parts = /^(\d*)(?:[.,](\d{0,2}))?$/.exec(text.trim());
  return parts ? Number(parts[1]) * 100 + Number((parts[2] ?? "").padEnd(2, "0")) : 0;
}

function checked(input, isRight, problem) {
  if (isRight) return;
  input.focus();
  throw new Refusal(problem);
}

export function currencyField() {
  const codes = [...new Set([...CURRENCIES, currency()])].map((code) => [code, code]);
  const field = select(t("Currency of all the table’s debts"), codes, currency(), null, "currency");
  return Object.assign(field, { save: () => api("PUT", "/currency", { currency: field.chosen() }) });
}

/** @param {Stake | null | undefined} last */
export function stakeFields(last) {
  const box = h("div.grid.wide");
  let kind = last?.each_round ? "each-round" : (last?.kind ?? null);
  const field = (name, value, attributes) => h("input", { name, value, autocomplete: "off", ...attributes });
  const sips = field("sips", last?.kind === "sips" ? last.amount : 1, { inputmode: "numeric" });
  const cents = field("money", bareSum(last?.kind === "money" ? last.amount : USUAL_CENTS), { inputmode: "decimal" });
  const chore = field("chore", last?.kind === "chore" ? last.chore : t("the washing-up"), { maxlength: LONGEST_CHORE });
  const buysRound = h("input", { type: "checkbox", name: "buys-round", checked: Boolean(last?.buys_round) });
  // Once it has been chosen, it is changed on the page of the debts, which it would all rewrite.
  const paidIn = facts.currency ? null : currencyField();
  const fields = {
    sips: h("label", t("Sips for each token left")),
    "each-round": h("label", t("Sips for each token taken")),
    money: [h("label", t("Money for each token left"), cents), paidIn].filter(Boolean),
    chore: h("label", t("The loser's chore"), chore),
  };
  const kinds = [
    [null, t("the honour")],
    ["round", t("a round of drinks")],
    ["money", t("money")],
    ["sips", t("sips, at the end")],
    ["each-round", t("sips, each round")],
    ["chore", t("a chore")],
  ];
  const choice = select(t("Play for"), kinds, kind, draw, "stake");

  function draw(chosen) {
    kind = chosen;
    if (kind === "sips" || kind === "each-round") fields[kind].append(sips);
    const hasFields = kind && kind !== "round";
    while (choice.nextSibling) choice.nextSibling.remove();
    if (hasFields) box.append(...[fields[chosen]].flat(), h("label.tick", buysRound, t("The loser also buys a round")));
  }

  async function forMoney() {
    const amount = centsIn(cents.value);
    const advice = t("Give the money for a token as in %(sum)s, up to %(most)s.", { sum: bareSum(50), most: MOST_CENTS / 100 });
    checked(cents, amount > 0 && amount <= MOST_CENTS, advice);
    if (!facts.currency) await paidIn?.save();
    return { kind, amount };
  }

  function forSips() {
    const amount = Number(sips.value);
    const advice = t("Give the sips for a token as a number from 1 to %(most)s.", { most: MOST_SIPS });
    checked(sips, Number.isInteger(amount) && amount > 0 && amount <= MOST_SIPS, advice);
    return { kind: "sips", amount, each_round: kind === "each-round" };
  }

  function forAChore() {
    checked(chore, /[^\s\p{Cf}]/u.test(chore.value), t("Say what the loser’s chore is."));
    return { kind, chore: chore.value };
  }

  async function stake() {
    if (!kind || kind === "round") return kind && { kind };
    const own = kind === "money" ? await forMoney() : kind === "chore" ? forAChore() : forSips();
    return { ...own, buys_round: buysRound.checked };
  }

  fill(box, choice);
  draw(kind);
  return Object.assign(box, { stake });
}

/** @param {TableState} state */
export function correctStake(state) {
  const fields = stakeFields(state.stake);
  const save = async () => change(state, "PUT", "/stake", { stake: await fields.stake() });
  formDialog(t("The stake"), t("Save"), save, state.is_history && h("p.warning", whyNothingIsOwed()), fields);
}
