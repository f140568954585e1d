// Putting a misread die right.
import { api, change, live, Refusal } from "../common/api.js";
import { dieButton, faces, withDie } from "../common/dice.js";
import { button, closingOnSuccess, dialog, fill, h } from "../common/dom.js";
import { t, tn } from "../common/language.js";
import { piles } from "../common/words.js";
import { consequences, leftOverWarning, mendsOfThrow, pictureOf, winnerWarning } from "./mends.js";

export const dieLabel = (value) => t("Die showing %(value)s: tap to correct", { value });

export function pickFace(pick) {
  dialog(
    t("What does this die show?"),
    faces((value) => closingOnSuccess(() => pick(value))),
  );
}

function chooseWay(state, entry, move, { rewind, keep, deal }) {
  const way = (choice, label, outcome, detail) =>
    h(
      "div.stack",
      button(label, () => closingOnSuccess(() => correct(state, entry, move, choice)), { id: choice }),
      h("p.soft", detail, " ", piles(outcome)),
      String(outcome.winners) !== String(state.winners) && winnerWarning(outcome),
      leftOverWarning(outcome.left_over),
    );
  const lost = tn("%(count)s later move is taken back.", "%(count)s later moves are taken back.", rewind.moves_lost);
  const kept = keep.asks_about_a_tie
    ? t("The true dice make a tie, so you will be asked who gets the place.")
    : t("Each throw stays with its player, and the tokens follow from the true dice.");
  dialog(
    t("This changes who should have played"),
    deal && way("deal", t("We played on from the real dice"), deal, t("The later throws are dealt out again.")),
    way("rewind", t("Go back to that throw"), rewind, lost),
    way("keep", t("Keep the play"), keep, kept),
  );
}

/** It names its throw, so other taps and throws meanwhile do no harm. A choice holds only for what it showed.
 * @param {TableState} state @param {Line} entry @param {string} move @param {string} [choice] */
export async function correct(state, entry, move, choice, isAgreed = Boolean(choice)) {
  const path = `/moves/${entry.index}`;
  const body = { move, choice, version: choice ? state.version : null, line: entry.id, was: entry.really ?? entry.move };
  try {
    const after =
      !isAgreed && state.winners.length > 0 && (await api("PUT", `/games/${state.id}${path}`, { ...body, preview: true }));
    if (!after?.preview?.changes_winner) return await change(state, "PUT", path, body);
    const confirm = () => closingOnSuccess(() => correct(state, entry, move, choice, true));
    dialog(
      t("%(name)s threw", { name: entry.by }),
      consequences(after),
      button(t("Mend it"), confirm, { id: "mend", class: "primary" }),
    );
  } catch (refusal) {
    if (!(refusal instanceof Refusal)) throw refusal;
    if (choice && refusal.isStale && !refusal.choices) return correct(state, entry, move);
    if (!refusal.choices) throw refusal;
    chooseWay(live.state?.id === state.id ? live.state : state, entry, move, refusal.choices);
  }
}

/** @param {TableState} state @param {Line} entry */
export function editThrow(state, entry) {
  const was = String(entry.really ?? entry.move);
  let [dice, place] = [was, 0];
  const picked = h("div.faces.picked");
  function draw(now = dice, chosen = place) {
    [dice, place] = [now, chosen];
    return fill(
      picked,
      [...dice].map((value, at) =>
        dieButton(value, dieLabel(value), () => draw(dice, at), { id: `edit-${at}`, "aria-pressed": at === place }),
      ),
    );
  }
  dialog(
    t("%(name)s threw", { name: entry.by }),
    pictureOf(entry),
    draw(),
    h("p.caption", t("Tap a die, then its right value.")),
    faces((value) => draw(withDie(dice, place, value))),
    button(t("Save"), () => closingOnSuccess(() => dice !== was && correct(state, entry, dice)), {
      class: "primary",
      id: "save",
    }),
    mendsOfThrow(state, entry),
  );
}
