// Putting things right: a die, an old throw, the tokens, or who is at the table.
import { change, live, play } from "./api.js";
import { dieButton, faces, withDie } from "./dice.js";
import { button, closeDialog, dialog, fill, h, select } from "./dom.js";
import { t, tn } from "./language.js";

export const dieLabel = (value) => t("Die showing %(value)s: tap to correct", { value });

export function pickFace(pick) {
  dialog(t("What does this die show?"), faces((value) => (closeDialog(), pick(value))));
}

function chooseWay(state, index, move, { rewind, keep }) {
  const way = (choice, label, { tokens, pot }, detail) =>
    h("div.stack",
      button(label, () => (closeDialog(), change(state, "PUT", `/moves/${index}`, { move, choice })), { id: choice }),
      h("p.soft", detail, " ", [[t("Pot"), pot], ...Object.entries(tokens)].map((pair) => pair.join(" ")).join(" · ")));
  const lost = tn("%(count)s later move is taken back.", "%(count)s later moves are taken back.", rewind.moves_lost);
  dialog(
    t("This changes who should have played"),
    way("rewind", t("Go back to that throw"), rewind, lost),
    keep
      ? way("keep", t("Keep the play and only move the tokens"), keep, t("Every later throw stands."))
      : h("p.soft", t("The play cannot be kept by moving tokens alone. To keep it anyway, close this and move tokens by hand.")),
  );
}

export async function correct(seen, index, move) {
  // Throws made while the player was choosing do not make the correction stale.
  const now = live.state;
  const onlyAdded = now?.id === seen.id && now.version - seen.version === now.last_move?.index - seen.last_move.index;
  const state = onlyAdded ? now : seen;
  try {
    await change(state, "PUT", `/moves/${index}`, { move });
  } catch (refusal) {
    if (!refusal.choices) throw refusal;
    chooseWay(state, index, move, refusal.choices);
  }
}

export function editThrow(state, entry) {
  const was = entry.really ?? entry.move;
  let [dice, place] = [was, 0];
  const picked = h("div.faces.picked");
  const draw = () =>
    fill(picked, [...dice].map((value, at) =>
      dieButton(value, dieLabel(value), () => ((place = at), draw()), { id: `edit-${at}`, "aria-pressed": at === place })));
  const picture = entry.picture && h("img", { src: `/api/pictures/${entry.picture}`, alt: t("The camera's picture of this throw"), onerror: () => picture.remove() });
  dialog(
    t("%(name)s threw", { name: entry.by }),
    picture,
    draw(),
    h("p.caption", t("Tap a die, then its right value.")),
    faces((value) => ((dice = withDie(dice, place, value)), draw())),
    button(t("Save"), () => (closeDialog(), dice !== was && correct(state, entry.index, dice)), { class: "primary", id: "save" }),
  );
}

export function moveTokens(state) {
  const piles = [[null, t("Pot")], ...state.in_play.map((name) => [name, name])];
  const [from, to] = [select(t("From"), piles, null, null, "from"), select(t("To"), piles, piles[1][0], null, "to")];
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
