// Who owes whom, the payments made, and the evenings that were settled.
import { api } from "../common/api.js";
import { button, card, closingOnSuccess, confirmed, dialog, fold, formDialog, h, refill, unlessGuest } from "../common/dom.js";
import { dated, money, t, tn } from "../common/language.js";
import { currencyField } from "../new-game/stakes.js";
import { debtList, isEmpty, owedInWords, paidInWords, sentences } from "./account.js";
import { clubPage, pages } from "./page.js";

function changed({ game, is_deleted: isDeleted, ...account }) {
  const words = isDeleted
    ? t("Game %(number)s was deleted after it was settled, and is being paid back. That added this:", { number: game })
    : t("Game %(number)s changed after it was settled. That added this:", { number: game });
  return h(
    "div.change",
    h("p", words),
    owedInWords(account),
    !isDeleted && h("a", { href: `#game/${game}` }, t("Open the game")),
  );
}

/** It clears what this page showed, and nothing that is booked meanwhile. */
function askToSettle(title, account, shown, isShortened, ...notes) {
  const settle = () => closingOnSuccess(() => api("POST", "/evening/settle", { shown, fewer_payments: isShortened }));
  dialog(title, notes, account, button(t("All this is paid"), settle, { id: "confirm", class: "primary" }));
}

function fewerPayments({ owed, span, fewer_payments: fewer }) {
  if (fewer.length >= owed.payments.length) return null;
  const label = fewer.length
    ? tn("Settle with %(count)s payment", "Settle with %(count)s payments", fewer.length)
    : t("Settle with no payment");
  const pays = fewer.map(([from, to, cents]) => t("%(from)s pays %(to)s %(sum)s", { from, to, sum: money(cents) }));
  const note = h("p.soft", t("Everyone ends up with the same money. Some may pay a person whom they did not play with."));
  const lines = [sentences(pays, { id: "fewer-payments" }), owedInWords({ ...owed, payments: [] })];
  return button(label, () => askToSettle(label, lines, span, true, note), { id: "fewer" });
}

function askCurrency() {
  const field = currencyField();
  const warning = h("p.warning", t("Nothing is converted: every debt and past payment keeps its number."));
  formDialog(t("Change the currency"), t("Save"), field.save, field, warning);
}

function owedCard(ledger) {
  const { owed, span, changes } = ledger;
  const settle = () => askToSettle(t("Is all this paid?"), owedInWords(owed), span, false);
  return card(
    t("Who owes what"),
    debtList(owed),
    changes.map(changed),
    !isEmpty(owed) && unlessGuest(h("div.row", button(t("All settled"), settle, { id: "settle" }), fewerPayments(ledger))),
  );
}

function payment(made) {
  const [{ id, at }, [text]] = [made, paidInWords(made)];
  const ask = () => confirmed(text, t("It was not paid: undo"), () => api("DELETE", `/payments/${id}`));
  const takeBack = button(t("Take back"), ask, { id: `take-back-${id}`, "aria-label": `${t("Take back")}: ${text}` });
  return h("li.debt", h("span", text, h("small.soft", dated(at))), unlessGuest(takeBack));
}

function evening(account, place) {
  const { id, settled } = account;
  const title = settled ? t("Settled on %(date)s", { date: dated(settled) }) : t("An earlier evening");
  const reopen = button(t("It was not paid: undo"), () => api("POST", `/evenings/${id}/reopen`), { id: `reopen-${id}` });
  const paid = isEmpty(account) ? h("p", t("It all came out even.")) : sentences(paidInWords(account));
  return fold(title, { open: !place }, h("div.stack", paid, unlessGuest(h("div.row", reopen))));
}

export function debtsView(main) {
  const [owed, paid, settled] = Array.from({ length: 3 }, () => h("div.contents"));
  const currency = unlessGuest(h("div.row", button(t("Change the currency"), askCurrency, { id: "currency" })));
  const evenings = pages("evenings", (before) => api("GET", `/ledger${before}`));
  const payments = pages("payments", (before) => api("GET", `/payments${before}`));
  const view = clubPage(main, "debts", [owed, paid, settled, currency], async () => {
    const [ledger, made] = await Promise.all([evenings.read(), payments.read()]);
    refill(owed, [ledger.owed, ledger.span, ledger.changes, ledger.currency], () => owedCard(ledger));
    refill(paid, [made, ledger.currency], () => {
      const older = made.more && payments.olderButton(t("Older payments"), view.update);
      return made.payments.length > 0 && card(t("Paid"), h("ul.list", { id: "payments" }, made.payments.map(payment)), older);
    });
    refill(settled, [ledger.evenings, ledger.more, ledger.currency], () => {
      const older = ledger.more && evenings.olderButton(t("Older evenings"), view.update);
      return (
        ledger.evenings.length > 0 && card(t("Past evenings"), h("div", { id: "evenings" }, ledger.evenings.map(evening)), older)
      );
    });
  });
  return view;
}
