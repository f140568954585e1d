// Deleting a game, with a warning of the debts that it would make.
import { isEmpty, owedInWords } from "../club/account.js";
import { api } from "../common/api.js";
import { button, closingOnSuccess, dialog, h } from "../common/dom.js";
import { t } from "../common/language.js";

const warning = (debts) =>
  !isEmpty(debts) &&
  h("div.warning", h("p", t("This game had been paid for, or set against other games. Without it:")), owedInWords(debts));

/** @param {TableState} state */
export async function confirmDeleting({ id }) {
  const { is_paid: isPaid, new_debts: newDebts, if_paid_back: ifPaidBack } = await api("GET", `/games/${id}/deleting`);
  const remove = (query) => () =>
    closingOnSuccess(() => api("DELETE", `/games/${id}${query}`).then(() => location.replace("#history")));
  dialog(
    t("Delete this game and its pictures for good?"),
    isPaid && h("p", t("Its stake has been settled.")),
    warning(newDebts),
    button(isPaid ? t("Delete, and leave that paid") : t("Delete"), remove(""), { id: "confirm", class: "danger" }),
    isPaid && [
      warning(ifPaidBack),
      button(t("Delete, and pay it back"), remove("?pay_back=true"), { id: "pay-back", class: "danger" }),
    ],
  );
}
