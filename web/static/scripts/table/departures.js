// The sheet that a tap on a player opens: the ways in which the table can depart from the rules just now.
import { change, live } from "../common/api.js";
import { button, closeDialog, closingOnSuccess, dialog, h, refill } from "../common/dom.js";
import { t } from "../common/language.js";
import { called, isAnticlockwise } from "../common/words.js";

/** @type {(state: TableState, id: string, label: string, move: Written) => HTMLElement} */
const moveButton = (state, id, label, move) =>
  button(label, () => closingOnSuccess(() => change(state, "POST", "/moves", { move })), { id });

/** @param {TableState} state */
export const otherDiceLabel = ({ may }) =>
  may.other_dice === "one die" ? t("Throw one die instead") : t("Throw three dice instead");

/** @param {TableState} state @param {string} name */
function turnLabel({ phase, hands, contest }, name) {
  if (phase === "opening") return t("%(name)s starts: skip the opening", { name });
  return hands.length || contest ? t("It is %(name)s’s turn", { name }) : t("%(name)s leads this round", { name });
}

/** @type {(state: TableState, player: string) => unknown[]} */
const aboutThePlayer = (state, player) => {
  const name = called(player);
  const tie = state.contest?.for === "worst" ? t("%(name)s loses the tie", { name }) : t("%(name)s wins the tie", { name });
  /** @type {["tie_goes_to" | "turn" | "opens" | "skip", string][]} */
  const moves = [
    ["tie_goes_to", tie],
    ["turn", turnLabel(state, name)],
    ["opens", t("%(name)s throws first in the opening", { name })],
    ["skip", t("%(name)s sits this round out", { name })],
  ];
  const allowOneMore = () => change(state, "POST", "/mend", { one_more: player });
  return [
    state.may.one_more.includes(player) &&
      button(t("%(name)s gets one more throw", { name }), () => closingOnSuccess(allowOneMore), { id: "one-more" }),
    ...moves
      .filter(([kind]) => state.may[kind].includes(player))
      .map(([kind, label]) => moveButton(state, kind.replaceAll("_", "-"), label, { [kind]: player })),
  ].filter(Boolean);
};

/** @param {TableState} state @param {string} player */
function swaps(state, player) {
  const swap = (other) => moveButton(state, `swap-${state.players.indexOf(other)}`, called(other), { swap: player, with: other });
  const others = state.players.filter((other) => other !== player && state.in_play.includes(other));
  const title = t("Swap seats with");
  return [h("h3", title), h("div.swaps", { role: "group", "aria-label": title }, others.map(swap))];
}

/** @param {TableState} state */
function aboutTheTable(state) {
  const [label, direction] = isAnticlockwise(state)
    ? [`↻ ${t("Play clockwise")}`, "clockwise"]
    : [`↺ ${t("Play anticlockwise")}`, "anticlockwise"];
  return [
    h("h3", t("The whole table")),
    h(
      "div.grid",
      state.may.other_dice && moveButton(state, "with-other-dice", otherDiceLabel(state), state.may.other_dice),
      moveButton(state, "direction", label, { rule: "play_goes", is: direction }),
    ),
  ];
}

/** @param {TableState} state @param {string} player */
const mayChangeSeats = (state, player) =>
  state.phase !== "over" && state.question?.doubt !== "tie" && state.in_play.includes(player);

/** @param {TableState} state @param {string} player */
export const hasDepartures = (state, player) =>
  mayChangeSeats(state, player) || [...state.may.one_more, ...state.may.tie_goes_to].includes(player);

/** The sheet follows the game, since the camera may count a throw while it is open. @param {string} player */
export function openDepartures(player) {
  // If another device makes the same swap first, a tap here would swap the two back.
  const seating = () => JSON.stringify([live.state?.id, live.state?.players]);
  const [content, whenOpened] = [h("div.stack"), seating()];
  function draw() {
    const state = live.state;
    if (!content.isConnected) return live.removeEventListener("change", draw);
    if (!state || seating() !== whenOpened || !hasDepartures(state, player)) return closeDialog();
    refill(content, state.version, () => {
      const choices = aboutThePlayer(state, player);
      return [
        choices.length > 0 && h("div.grid.wide", choices),
        mayChangeSeats(state, player) && [swaps(state, player), aboutTheTable(state)],
      ];
    });
  }
  dialog(called(player), content).classList.add("departures");
  live.addEventListener("change", draw);
  draw();
}
