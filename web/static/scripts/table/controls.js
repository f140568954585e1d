// The bottom of the table view: the keypad and the buttons. Each button keeps its place, whether or not it can be used.
import { change, live, play, seat } from "../common/api.js";
import { faces } from "../common/dice.js";
import { button, h, refill, toast } from "../common/dom.js";
import { facts, t } from "../common/language.js";
import { called, stillSeated } from "../common/words.js";
import { knownSides } from "../new-game/seating.js";
import { otherDiceLabel } from "./departures.js";
import { outbox, STAND } from "./outbox.js";
import { answerButtons } from "./question.js";
import { askToUndo } from "./undoing.js";

/** @param {TableState} state */
const loserWhoStays = ({ ending, left }) => ending?.losers.find((name) => !left.includes(name)) ?? null;

/** @param {TableState} state */
function rematch(state) {
  const { id, rules, house_rules: house, stake } = state;
  const staying = stillSeated(state);
  if (staying.length < facts.games[rules].fewest) {
    location.hash = "new";
    return toast(t("Too few players are left for a rematch. Add one, or choose the other game."));
  }
  const starter = loserWhoStays(state);
  const sides = knownSides(state, staying);
  return seat("/games", {
    rules,
    players: staying,
    sides,
    house_rules: { ...house, starter },
    stake,
    ...(live.second ? { beside: true } : { following: id }),
  });
}

/** @type {(state: TableState, guess: () => string) => unknown[]} */
const actions = (state, guess) => {
  const { may, question } = state;
  const disabled = live.saves > 0;
  const post = (path) => () => change(state, "POST", path);
  const step = (id, label, title, onclick) =>
    button(label, onclick, { id, disabled: disabled || !may[id], "aria-label": title, title });
  const history = [
    step("undo", ["↶", h("span", t("Undo"))], t("Undo"), () => askToUndo(state)),
    step("redo", "↷", t("Redo"), post("/redo")),
  ];
  const handOn = button(t("That was the next player"), post("/next-player"), {
    id: "next-player",
    disabled: disabled || !may.hand_on,
  });
  const clear = button(t("Clear"), () => outbox.clear(), { id: "clear" });
  // It can be tapped where the rules allow no stand, since the screen may be out of step with the table.
  const stand = button(t("Stand"), () => outbox.press(STAND), {
    id: "stand",
    class: may.stand && !outbox.failure ? "primary stand" : "stand",
    disabled: !outbox.mayStand || (disabled && !outbox.sending),
  });
  if (outbox.failure) return [button(t("Try again"), () => outbox.retry(), { id: "retry", class: "primary" }), stand, clear];
  if (outbox.keys.length && !outbox.sending) return [clear];
  if (question?.blocking) return [answerButtons(state, question, { disabled }, guess), history];
  if (question?.doubt === "tie") return history;
  if (state.phase === "over") {
    const loser = loserWhoStays(state);
    const label = [t("Rematch"), loser && h("small", t("%(name)s starts", { name: called(loser) }))];
    return [
      button(label, () => rematch(state), { id: "rematch", class: "primary", disabled }),
      may.play_on && button(t("Play on for places"), () => play(state, "play on"), { id: "play-on", disabled }),
      may.hand_on && handOn,
      history,
    ];
  }
  const dice = may.other_dice;
  const otherDice = dice && button(otherDiceLabel(state), () => play(state, dice), { id: "change-dice", disabled });
  return [stand, (!may.hand_on && otherDice) || handOn, history];
};

/** @param {() => string} guess the dice of the open question */
export function controls(guess) {
  const keys = faces((value) => outbox.press(value), "key", true);
  const keypad = h(
    "div.keypad",
    { role: "group", "aria-label": t("Enter a throw by hand") },
    h("span.caption", t("Enter a throw by hand")),
    keys,
  );
  const buttons = h("div.actions");

  /** @param {TableState} state */
  function draw(state) {
    keypad.hidden = (state.phase === "over" && !state.question?.blocking) || state.question?.doubt === "tie";
    buttons.dataset.about = state.question?.id ?? "";
    const typing = [outbox.failure, outbox.sending, outbox.keys.length > 0, outbox.mayStand];
    const game = [state.id, state.version, state.question, state.to_undo, state.is_paid];
    refill(buttons, [game, live.saves > 0, typing, guess()], () => actions(state, guess));
  }

  return { element: h("div.controls", keypad, buttons), draw };
}
