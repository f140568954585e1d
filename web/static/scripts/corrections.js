// Putting things right: a die, an old throw, the tokens, or who is at the table.
import { api, change, live, play } from "./api.js";
import { dieButton, faces, withDie } from "./dice.js";
import { button, closeDialog, dialog, fill, h, select } from "./dom.js";
import { t, tn } from "./language.js";
import { consequences, mendsOfThrow, pictureOf } from "./mends.js";
import { piles } from "./words.js";

export const dieLabel = (value) => t("Die showing %(value)s: tap to correct", { value });

export function pickFace(pick) {
  dialog(t("What does this die show?"), faces((value) => (closeDialog(), pick(value))));
}

function chooseWay(state, entry, move, { rewind, keep, deal }) {
  const way = (choice, label, outcome, detail) =>
    h("div.stack",
      button(label, () => (closeDialog(), correct(state, entry, move, choice)), { id: choice }),
      h("p.soft", detail, " ", piles(outcome)));
  const lost = tn("%(count)s later move is taken back.", "%(count)s later moves are taken back.", rewind.moves_lost);
  dialog(
    t("This changes who should have played"),
    deal && way("deal", t("We played on from the real dice"), deal, t("The later throws are dealt out again.")),
    way("rewind", t("Go back to that throw"), rewind, lost),
    keep
      ? way("keep", t("Keep the play and only move the tokens"), keep, t("Every later throw stands."))
      : h("p.soft", t("The play cannot be kept by moving tokens alone. To keep it anyway, close this and move tokens by hand.")),
  );
}

/** It names its throw, so other taps and throws meanwhile do no harm. A choice holds only for what it showed. */
export async function correct(state, entry, move, choice, isAgreed = Boolean(choice)) {
  const path = `/moves/${entry.index}`;
  const body = { move, choice, version: choice ? state.version : null, line: entry.id, was: entry.really ?? entry.move };
  try {
    const after = !isAgreed && state.winners.length > 0 && (await api("PUT", `/games/${state.id}${path}`, { ...body, preview: true }));
    if (!after.preview?.changes_winner) return await change(state, "PUT", path, body);
    const confirm = () => (closeDialog(), correct(state, entry, move, choice, true));
    dialog(t("%(name)s threw", { name: entry.by }), consequences(after), button(t("Mend it"), confirm, { id: "mend", class: "primary" }));
  } catch (refusal) {
    if (choice && refusal.isStale && !refusal.choices) return correct(state, entry, move);
    if (!refusal.choices) throw refusal;
    chooseWay(live.state?.id === state.id ? live.state : state, entry, move, refusal.choices);
  }
}

export function editThrow(state, entry) {
  const was = entry.really ?? entry.move;
  let [dice, place] = [was, 0];
  const picked = h("div.faces.picked");
  const draw = () =>
    fill(picked, [...dice].map((value, at) =>
      dieButton(value, dieLabel(value), () => ((place = at), draw()), { id: `edit-${at}`, "aria-pressed": at === place })));
  dialog(
    t("%(name)s threw", { name: entry.by }),
    pictureOf(entry),
    draw(),
    h("p.caption", t("Tap a die, then its right value.")),
    faces((value) => ((dice = withDie(dice, place, value)), draw())),
    button(t("Save"), () => (closeDialog(), dice !== was && correct(state, entry, dice)), { class: "primary", id: "save" }),
    mendsOfThrow(state, entry),
  );
}

export function moveTokens(state) {
  const places = [[null, t("Pot")], ...state.in_play.map((name) => [name, name])];
  const [from, to] = [select(t("From"), places, null, null, "from"), select(t("To"), places, places[1][0], null, "to")];
  const count = h("input", { type: "number", min: 1, value: 1, required: true, name: "count" });
  function onsubmit(event) {
    event.preventDefault();
    closeDialog();
    play(state, { tokens: Number(count.value), from: from.chosen(), to: to.chosen() });
  }
  const fields = h("div.grid", from, to, h("label", t("Tokens"), count));
  dialog(t("Move tokens"), h("form.stack", { onsubmit }, fields, h("button.primary", t("Move tokens"))));
}

export function leave(state) {
  const choices = state.in_play.map((name) => button(h("span.clipped", name), () => (closeDialog(), play(state, { leave: name }))));
  dialog(t("Who is leaving?"), h("p.soft", t("Their tokens go to the pot.")), h("div.grid", choices));
}
