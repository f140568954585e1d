// What is owed, settling up, and past evenings.
import { api } from "../common/api.js";
import { button, card, closingOnSuccess, dialog, fill, h } from "../common/dom.js";
import { dated, money, t } from "../common/language.js";
import { sips } from "../common/words.js";

/** A change to a settled game can leave someone having drunk or done too much. */
function lines(account) {
  const times = (count) => (Math.abs(count) > 1 ? ` × ${Math.abs(count)}` : "");
  const drinks = ([name, count]) =>
    count > 0
      ? t("%(name)s owes %(sum)s", { name, sum: sips(count) })
      : t("%(name)s has drunk %(sum)s too many", { name, sum: sips(-count) });
  const does = ([name, chore, count]) =>
    (count > 0 ? t("%(name)s does %(chore)s", { name, chore }) : t("%(name)s was wrongly given %(chore)s", { name, chore })) +
    times(count);
  const pays = ([from, to, cents]) => t("%(from)s pays %(to)s %(sum)s", { from, to, sum: money(cents) });
  return [...account.payments.map(pays), ...account.sips.map(drinks), ...account.chores.map(does)];
}

const list = (account, attributes = {}) =>
  h(
    "ul.list",
    attributes,
    lines(account).map((text) => h("li", text)),
  );

function changed({ game, ...account }) {
  return h(
    "div.change",
    h(
      "p",
      h("a", { href: `#game/${game}` }, t("Game %(number)s", { number: game })),
      " ",
      t("changed after it was settled. Of the above, this is the difference:"),
    ),
    list(account),
  );
}

export function owedCard({ owed, span, changes }) {
  // It clears what this page showed, and nothing that is booked meanwhile.
  const settle = () => closingOnSuccess(() => api("POST", "/evening/settle", { shown: span }));
  const confirm = () =>
    dialog(t("Is all this paid?"), list(owed), button(t("All settled"), settle, { id: "confirm", class: "primary" }));
  if (!lines(owed).length) return card(t("This evening's stakes"), h("p.soft", t("Nobody owes anything.")));
  return card(
    t("This evening's stakes"),
    list(owed, { id: "debts" }),
    changes.map(changed),
    button(t("All settled"), confirm, { id: "settle" }),
  );
}

function evening({ id, settled, ...account }, isOpen) {
  const title = settled ? t("Settled on %(date)s", { date: dated(settled) }) : t("An earlier evening");
  const reopen = button(t("It was not paid: undo"), () => api("POST", `/evenings/${id}/reopen`), { id: `reopen-${id}` });
  return h("details", { open: isOpen }, h("summary", title), h("div.stack", list(account), h("div.row", reopen)));
}

export function eveningsCard(first) {
  const [all, footer] = [h("div", { id: "evenings" }), h("div.row")];
  function add({ evenings, more }) {
    for (const one of evenings) all.append(evening(one, !all.hasChildNodes()));
    fill(footer, more && button(t("Older evenings"), () => api("GET", `/ledger?before=${evenings.at(-1).id}`).then(add)));
  }
  add(first);
  return first.evenings.length > 0 && card(t("Past evenings"), all, footer);
}
