// The middle of the table view: the dice, the hand to beat, and the end of the game.
import { api } from "../common/api.js";
import { die, dieButton, hand, withDie } from "../common/dice.js";
import { fill, h } from "../common/dom.js";
import { percent, t, tn } from "../common/language.js";
import { preference } from "../common/preferences.js";
import { called, handName, reckoning, victory } from "../common/words.js";
import { correct, dieLabel, pickFace } from "../log/corrections.js";
import { outbox, STAND } from "./outbox.js";

const dotted = (...parts) => parts.filter(Boolean).join(" · ");

/** @param {TableState} state */
function throwsLeft({ throws_left: left, throws_made: made, contest }) {
  if (!left || contest) return null;
  const marks = Array.from({ length: left + made }, (_, index) => h(index < made ? "i" : "i.left"));
  return h("p.throws", marks, tn("%(count)s throw left", "%(count)s throws left", left));
}

/** @type {(state: TableState, last: Line, kind: string) => HTMLElement} */
const diceToCorrect = (state, last, kind) => {
  const dice = String(last.really ?? last.move);
  const fix = (place) => pickFace((value) => value !== dice[place] && correct(state, last, withDie(dice, place, value)));
  return h(
    `div.thrown.${kind}`,
    { "data-about": last.id },
    [...dice].map((value, place) => dieButton(value, dieLabel(value), () => fix(place), { id: `die-${place}` })),
  );
};

/** @type {(state: TableState, last: Line, isFresh?: boolean) => HTMLElement} */
const earlierThrow = (state, last, isFresh) => {
  const name = handName(state.rules, last.kind, String(last.really ?? last.move));
  const caption = h("p.caption", dotted(t("%(name)s threw", { name: called(last.by) }), name));
  return h("div.earlier", caption, diceToCorrect(state, last, isFresh ? "fresh" : ""));
};

/** The big dice are only ever those of the player in turn. An earlier throw is smaller, beside its thrower's name. */
export function thrownDice(/** @type {TableState} */ state, /** @type {boolean} */ isFresh) {
  const last = state.last_throw;
  if (!last) {
    const hint = h("p.caption.hint", t("Playing it your own way? Tap a player."));
    return [h("div.thrown", [..."000".slice(0, state.dice_to_throw)].map(die)), throwsLeft(state), hint];
  }
  const name = handName(state.rules, last.kind, String(last.really ?? last.move));
  if (state.throws_made && last.by === state.to_play) {
    return [
      diceToCorrect(state, last, isFresh ? "fresh" : ""),
      name && h("p.hand-name", name),
      h("p.caption.hint", t("Tap a die to correct it.")),
      throwsLeft(state),
    ];
  }
  return [throwsLeft(state), earlierThrow(state, last, isFresh)];
}

/** @type {(state: TableState) => unknown[]} */
export const typedDice = (state) => {
  const { moves, isPending, failure } = outbox;
  const size = state.question?.blocking ? state.question.dice.length : state.dice_to_throw;
  if (!isPending) return [h("div.thrown", [...(moves[0] ?? "").padEnd(size, "0")].map(die))];
  const shown = moves.map((move) => (move === STAND ? h("span", t("stands")) : hand(move)));
  return [h("div.pending.row", { id: "pending" }, shown), h("p.caption", failure ? t("Not saved yet") : t("Saving…"))];
};

/** @param {TableState} state */
export function ending(state) {
  const won = state.ending?.hand;
  const name = won && handName(state.rules, state.ending?.kind ?? null, won);
  const last = state.last_throw;
  const isLastThrow = last && won === (last.really ?? last.move) && state.winners.includes(last.by ?? "");
  const dice =
    last && isLastThrow
      ? diceToCorrect(state, last, "won")
      : won && h("div.thrown.won", { role: "img", "aria-label": won }, [...won].map(die));
  return [
    reckoning(state).map((text) => h("p.reckoning", text)),
    Boolean(state.ending?.losers.length) && h("p.hand-name", { id: "winner" }, victory(state.winners)),
    dice,
    name && name !== won && h("p.caption.hint", name),
    last && !isLastThrow && earlierThrow(state, last),
  ];
}

/** @param {TableState} state @param {Target} target */
function odds(state, target) {
  const line = h("span.caption", { id: "odds" }, "…");
  const tell = ({ chance, keep }) => {
    if (chance === null) return;
    const share = percent(chance);
    const advice =
      keep.length === 3 ? t("stand") : keep ? t("keep %(dice)s", { dice: [...keep].join(", ") }) : t("throw all three");
    fill(
      line,
      dotted(t("%(share)s to beat %(dice)s", { share, dice: target.hand }), chance > 0 && state.throws_made > 0 && advice),
    );
  };
  api("GET", `/games/${state.id}/odds`).then(tell, () => {});
  return line;
}

/** @param {TableState} state @param {Target} target */
export function handToBeat(state, target) {
  return [
    h("span.caption", target.place === "worst" ? t("Worst so far: beat it") : t("Best so far: beat it")),
    hand(target.hand),
    preference("odds") && !state.contest
      ? odds(state, target)
      : h("span.caption.holder", dotted(called(target.name), handName(state.rules, target.kind, target.hand))),
    target.at_stake > 0 && h("b.at-stake", tn("%(count)s token is at stake", "%(count)s tokens are at stake", target.at_stake)),
  ];
}
