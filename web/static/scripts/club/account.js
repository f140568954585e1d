// What is owed, in sentences, each with a way to mark it as paid.
import { api, Refusal } from "../common/api.js";
import { button, formDialog, h, unlessGuest } from "../common/dom.js";
import { bareSum, money, t, tn } from "../common/language.js";
import { sips } from "../common/words.js";
import { centsIn } from "../new-game/stakes.js";

const rounds = (count) => tn("%(count)s round of drinks", "%(count)s rounds of drinks", count);
const timesOver = (text, count) =>
  Math.abs(count) > 1 ? t("%(what)s, %(count)s times", { what: text, count: Math.abs(count) }) : text;

function askPayment([from, to, owed]) {
  const sum = h("input", { name: "sum", value: bareSum(owed), inputmode: "decimal", autocomplete: "off" });
  function save() {
    const cents = centsIn(sum.value);
    if (!(cents > 0 && cents <= owed))
      throw new Refusal(t("Give a sum from %(least)s to %(most)s.", { least: bareSum(1), most: bareSum(owed) }));
    return api("POST", "/payments", { from, to, cents, owed });
  }
  const title = t("%(from)s owes %(to)s %(sum)s", { from, to, sum: money(owed) });
  formDialog(title, t("Mark as paid"), save, h("label", t("How much has been paid?"), sum));
}

function askDone(text, name, what, owed) {
  const count = h("input", { name: "count", value: owed, inputmode: "numeric", autocomplete: "off" });
  function save() {
    const done = Number(count.value);
    if (!Number.isInteger(done) || !(done / owed > 0 && done / owed <= 1))
      throw new Refusal(t("Give a number from 1 to %(most)s.", { most: owed }));
    return api("POST", "/payments/done", { name, what, count: done, owed });
  }
  formDialog(text, t("Mark as done"), save, owed > 1 && h("label", t("How many?"), count));
}

/** A change to a settled game can leave someone having drunk, bought or done too much. */
function owing({ payments, rounds: bought, sips: drunk, chores }) {
  const other = (text, ...due) => ({ text, label: t("Done"), settle: () => askDone(text, due[0], due[1], due[2]) });
  const owes = (name, sum) => t("%(name)s owes %(sum)s", { name, sum });
  const pays = (payment) => ({
    text: t("%(from)s owes %(to)s %(sum)s", { from: payment[0], to: payment[1], sum: money(payment[2]) }),
    label: t("Paid"),
    settle: () => askPayment(payment),
  });
  const buys = ([name, count]) =>
    other(
      count > 0 ? owes(name, rounds(count)) : t("%(name)s has bought %(sum)s too many", { name, sum: rounds(-count) }),
      name,
      "round",
      count,
    );
  const drinks = ([name, count]) =>
    other(
      count > 0 ? owes(name, sips(count)) : t("%(name)s has drunk %(sum)s too many", { name, sum: sips(-count) }),
      name,
      "sips",
      count,
    );
  function does([name, chore, count]) {
    const text =
      count > 0 ? t("%(name)s does %(chore)s", { name, chore }) : t("%(name)s was wrongly given %(chore)s", { name, chore });
    return other(timesOver(text, count), name, `chore:${chore}`, count);
  }
  return [...payments.map(pays), ...bought.map(buys), ...drunk.map(drinks), ...chores.map(does)];
}

export const isEmpty = (account) => !owing(account).length;

export const sentences = (texts, attributes = {}) =>
  h(
    "ul.list",
    attributes,
    texts.map((text) => h("li", text)),
  );

export const owedInWords = (account) => sentences(owing(account).map(({ text }) => text));

export function debtList(account, ifEmpty = t("Nobody owes anything.")) {
  const row = ({ text, label, settle }) =>
    h(
      "li.debt",
      { "data-about": text },
      h("span", text),
      unlessGuest(button(label, settle, { "aria-label": `${label}: ${text}` })),
    );
  return isEmpty(account) ? h("p.soft", ifEmpty) : h("ul.list", { id: "debts" }, owing(account).map(row));
}

/** What was paid, drunk, bought or done. */
export function paidInWords({ payments, rounds: bought, sips: drunk, chores }) {
  const letOff = (name) => t("What %(name)s did too much was written off", { name });
  const each = (lines, words) => lines.map((line) => (line.at(-1) > 0 ? words(line) : letOff(line[0])));
  return [
    ...each(payments, ([from, to, cents]) => t("%(from)s paid %(to)s %(sum)s", { from, to, sum: money(cents) })),
    ...each(bought, ([name, count]) => t("%(name)s bought %(sum)s", { name, sum: rounds(count) })),
    ...each(drunk, ([name, count]) => t("%(name)s drank %(sum)s", { name, sum: sips(count) })),
    ...each(chores, ([name, chore, count]) => timesOver(t("%(name)s did %(chore)s", { name, chore }), count)),
  ];
}
