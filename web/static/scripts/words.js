// The sentences of the table view. They only put into words what the server has worked out.
import { listed, t, tn } from "./language.js";

export const gameName = (rules) => (rules === "french" ? t("French") : t("Danish"));
export const tokens = (count) => tn("%(count)s token", "%(count)s tokens", count);
export const roundName = (round) => (round ? t("Round %(round)s", { round }) : t("Who starts?"));
export const victory = (winners) => tn("%(names)s wins!", "%(names)s win!", winners.length, { names: listed(winners) });

export const piles = ({ pot, tokens: held }) => [[t("Pot"), pot], ...Object.entries(held)].map((pair) => pair.join(" ")).join(" · ");

/** What the referee has worked out, or changed its mind about. */
export function noticeText({ kind, name, dice }) {
  return {
    stood: t("%(name)s stood.", { name }),
    whose: t("That was %(name)s’s throw: %(dice)s.", { name, dice }),
    dropped: t("%(dice)s was not counted: it does not fit the play.", { dice }),
    dice: t("%(name)s’s throw is now taken for %(dice)s.", { name, dice }),
    threw_again: t("%(name)s had not stood after all.", { name }),
    unseen: t("The camera missed a throw by %(name)s.", { name }),
  }[kind];
}

export function phaseName({ phase, rules, round }) {
  if (phase === "opening") return roundName(0);
  if (phase === "over") return t("Game over");
  const french = phase === "first" ? t("Charge") : t("Décharge");
  const danish = phase === "first" ? t("First phase") : t("Second phase");
  return `${rules === "french" ? french : danish} · ${roundName(round)}`;
}

export function whatNow(state) {
  const name = state.to_play;
  if (state.phase === "over") return victory(state.winners);
  if (state.dice_to_throw === 1) return t("%(name)s, throw one die.", { name });
  if (!state.throws_made) return t("%(name)s, throw the three dice.", { name });
  if (state.may.stand) return t("%(name)s, throw any dice again, or stand.", { name });
  return t("%(name)s, throw at least one die again.", { name });
}

export function transfer({ tokens: count, from, to }) {
  const values = { from, to, tokens: tokens(count) };
  if (from === null) return t("%(to)s takes %(tokens)s from the pot", values);
  if (to === null) return t("%(from)s puts %(tokens)s in the pot", values);
  return t("%(from)s gives %(tokens)s to %(to)s", values);
}

export function outcome({ payments, nenettes, best_hand: best, hands }) {
  if (!payments.length) return t("The best hand was %(best)s, and no tokens moved.", { best });
  const [{ to }] = payments;
  const paid = payments.length > 2 && nenettes.length ? t("%(count)s players take tokens", { count: new Set(payments.map((payment) => payment.to)).size }) : listed(payments.map(transfer));
  if (nenettes.length) return t("Nénette! %(paid)s.", { paid });
  if (to === null) return t("%(paid)s for the best hand, %(best)s.", { paid, best });
  const worst = hands.find(([name]) => name === to)[1];
  return t("%(paid)s: %(worst)s was the worst hand and %(best)s the best.", { paid, worst, best });
}

export function moveName(move) {
  if (move === "stand") return t("stands");
  if (move === "play on") return t("The table plays on for places.");
  return "leave" in move ? t("%(name)s has left the game.", { name: move.leave }) : `${transfer(move)}.`;
}

export function why(state) {
  const move = state.last_move?.move;
  if (state.contest?.for === "start") return t("Everyone throws once to see who starts.");
  if (state.contest?.for === "best") return t("A tie for the best hand: those tied throw once more.");
  if (state.contest) return t("A tie for the worst hand: those tied throw once more.");
  if (state.last_move?.via === "correction" && state.last_round) return `${outcome(state.last_round)} ${t("To make up for a correction:")} ${moveName(move)}`;
  if (move && (typeof move === "object" || move === "play on")) return moveName(move);
  return state.last_round ? outcome(state.last_round) : t("The worst hand takes tokens from the pot. You want none.");
}
