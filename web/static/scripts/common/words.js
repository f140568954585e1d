// The sentences of the table view. They only put into words what the server has worked out.
import { live } from "./api.js";
import { isolated, listed, money, t, tn } from "./language.js";

const LONGEST_CALLED = 16;
// With more than this many, those who take tokens are counted instead of named.
const MOST_TAKERS_NAMED = 2;

/** A long name is called by its first words, as far as they tell it from the others at the table. */
export function called(name) {
  return calledAmong(live.state?.players ?? [], name);
}

/** @param {string[]} players @param {string} name */
export function calledAmong(players, name) {
  if (!players.includes(name) || name.length <= LONGEST_CALLED) return name;
  const words = name.split(/\s+/);
  const starts = words.map((_, count) => words.slice(0, count + 1).join(" "));
  return starts.find((start) => !players.some((other) => other !== name && other.startsWith(start))) ?? name;
}

export const gameName = (rules) => (rules === "french" ? t("French rules") : t("Danish rules"));
export const tokens = (count) => tn("%(count)s token", "%(count)s tokens", count);
export const sips = (count) => tn("%(count)s sip", "%(count)s sips", count);
export const roundName = (round) => (round ? t("Round %(round)s", { round }) : t("Who starts?"));
export const victory = (winners) =>
  tn("%(names)s wins!", "%(names)s win!", winners.length, { names: listed(winners.map(called)) });

/** @param {Piles} piles */
export const piles = ({ pot, tokens: held }) =>
  [[t("Pot"), pot], ...Object.entries(held)].map(([name, count]) => `${isolated(name)} ${count}`).join(" · ");

/** @type {(rules: TableState["rules"], kind: string | null, hand: string) => string} */
export const handName = (rules, kind, hand) => {
  const french = {
    aces: t("fiche"),
    triple: hand === "111" ? t("brelan of aces") : t("brelan"),
    straight: t("suite"),
    nenette: t("nénette"),
  };
  const danish = { aces: t("two aces"), triple: t("three of a kind"), straight: t("straight") };
  return kind === "421" ? kind : ((rules === "french" ? french : danish)[kind ?? ""] ?? "");
};

/** @param {Stake | null | undefined} stake */
export function stakeName(stake) {
  if (!stake) return "";
  if (stake.kind === "round") return t("The loser buys a round");
  if (stake.buys_round) return t("%(stake)s, and a round", { stake: stakeName({ ...stake, buys_round: false }) });
  if (stake.kind === "chore") return t("The chore: %(chore)s", { chore: stake.chore });
  if (stake.each_round) return t("%(sum)s a token, each round", { sum: sips(stake.amount) });
  return t("%(sum)s a token", { sum: stake.kind === "money" ? money(stake.amount) : sips(stake.amount) });
}

/** A sentence from the server, such as a notice or what a move did. @param {Sentence} sentence */
export const inWords = ({ text, values }) => t(text, { ...values, name: called(values.name), other: called(values.other) });

/** @param {Written} move */
export const isThrow = (move) => /^\d+$/.test(String(move));

/** Those who have not left, though they may be out of the game. @param {TableState} state */
export const stillSeated = ({ players, left }) => players.filter((name) => !left.includes(name));

/** @param {TableState} state */
export const isAnticlockwise = (state) => state.house_rules.play_goes === "anticlockwise";

/** @param {TableState} state */
export function phaseName({ phase, rules, round }) {
  if (phase === "opening") return roundName(0);
  if (phase === "over") return t("Game over");
  const french = phase === "first" ? t("Charge") : t("Décharge");
  const danish = phase === "first" ? t("First phase") : t("Second phase");
  return `${rules === "french" ? french : danish} · ${roundName(round)}`;
}

/** @param {TableState} state */
export function whatNow(state) {
  if (state.phase === "over") return verdict(state);
  if (state.question?.doubt === "tie") return t("Play waits for your answer.");
  const name = called(state.to_play);
  if (state.dice_to_throw === 1) return t("%(name)s, throw one die.", { name });
  if (!state.throws_made) return t("%(name)s, throw the three dice.", { name });
  if (state.may.stand) return t("%(name)s, throw any dice again, or stand.", { name });
  return t("%(name)s, throw again, or stand early.", { name });
}

/** @param {Gift} gift */
export function transfer({ tokens: count, from, to }) {
  const values = { from: called(from), to: called(to), tokens: tokens(count) };
  if (from === null) return t("%(to)s takes %(tokens)s from the pot", values);
  if (to === null) return t("%(from)s puts %(tokens)s in the pot", values);
  return t("%(from)s gives %(tokens)s to %(to)s", values);
}

/** @param {Gift[]} gifts */
function transfers(gifts) {
  const takers = new Set(gifts.map((gift) => gift.to)).size;
  return takers > MOST_TAKERS_NAMED ? t("%(count)s players take tokens", { count: takers }) : listed(gifts.map(transfer));
}

/** @param {Settlement} round */
function payment({ payments, nenettes, best_hand: best, hands }) {
  if (!payments.length) return t("The best hand was %(best)s, and no tokens moved.", { best });
  const [{ to }] = payments;
  const paid = transfers(payments);
  if (nenettes.length) return t("Nénette! %(paid)s.", { paid });
  if (to === null) return t("%(paid)s for the best hand, %(best)s.", { paid, best });
  const worst = hands.find(([name]) => name === to)?.[1];
  return t("%(paid)s: %(worst)s was the worst hand and %(best)s the best.", { paid, worst, best });
}

/** @param {Settlement} round */
export function outcome(round) {
  const decided = {
    best: t("A tie-break decided the best hand."),
    worst: t("A tie-break decided the worst hand."),
    "best worst": t("A tie-break decided both places."),
  }[round.tie_breaks.join(" ")];
  const drinks = round.sips.map(([name, count]) => t("%(name)s drinks %(sum)s.", { name: called(name), sum: sips(count) }));
  return [payment(round), decided, ...drinks].filter(Boolean).join(" ");
}

/** A move that is no throw, where the server has no words for it. @param {Written} move */
export const moveName = (move) =>
  typeof move === "object" && "tokens" in move ? `${transfer(/** @type {Gift} */ (move))}.` : t("A decision of the table.");

/** What a line does, if it is no throw. @param {Line} line */
export const lineText = ({ words, move }) => (words ? inWords(words) : moveName(move));

/** @param {Contest} contest @param {boolean} isEveryone */
function contestText(contest, isEveryone) {
  const names =
    contest.players.length > 3 ? t("%(count)s players", { count: contest.players.length }) : listed(contest.players.map(called));
  return {
    start: isEveryone
      ? t("Everyone throws once to see who starts.")
      : t("%(names)s are tied, and throw again to see who starts.", { names }),
    best: t("Tie-break for the best hand: %(names)s throw once more.", { names }),
    worst: t("Tie-break for the worst hand: %(names)s throw once more.", { names }),
    both: t("Everyone is tied: one tie-break decides the best and the worst hand."),
  }[contest.for];
}

/** The last move in words, unless it is ordinary play or the notice already says it. @param {TableState} state */
export function departure({ last_move: last, notice }) {
  if (!last || last.move === "stand" || (isThrow(last.move) && !last.words)) return "";
  return notice && inWords(notice) === lineText(last) ? "" : lineText(last);
}

/** @param {TableState} state @param {boolean} followsADeparture */
function situation(
  { last_move: last, last_round: round, contest, phase, about_to_move: gifts, to_play: name, in_play: inPlay },
  followsADeparture,
) {
  if (contest) return contestText(contest, contest.players.length === inPlay.length);
  if (gifts.length) return t("If %(name)s stands, %(paid)s.", { name: called(name), paid: transfers(gifts) });
  // A departure that ended a round is told with what that round paid, and any other is told alone.
  if (followsADeparture && round?.round !== last?.round) return "";
  if (round?.phase === "first" && phase === "second") return `${outcome(round)} ${t("Now the best hand gets rid of tokens.")}`;
  if (round) return outcome(round);
  return phase === "over" ? "" : t("The worst hand takes tokens from the pot. You want none.");
}

/** @param {TableState} state */
export function why(state) {
  if (state.question?.doubt === "tie") return "";
  const said = departure(state);
  return [said, situation(state, Boolean(said))].filter(Boolean).join(" ");
}

/** Who lost, or else who won. @param {TableState} state */
export function verdict({ ending, winners }) {
  if (!ending?.losers.length) return victory(winners);
  const losers = { names: listed(ending.losers.map(called)) };
  return ending.took_the_whole_pot
    ? t("%(names)s took the whole pot, and loses.", losers)
    : tn("%(names)s loses.", "%(names)s lose.", ending.losers.length, losers);
}

/** @param {Ending} ending */
function moneyOwed({ payments }) {
  const pays = ([from, to, cents]) =>
    t("%(from)s pays %(to)s %(sum)s", { from: called(from), to: called(to), sum: money(cents) });
  if (payments.length === 1) return [`${pays(payments[0])}.`];
  return [...new Set(payments.map(([, to]) => to))].map((winner) => {
    const own = payments.filter(([, to]) => to === winner);
    const parts = own.map(([from, , cents]) => t("%(sum)s from %(name)s", { sum: money(cents), name: called(from) }));
    return t("%(name)s gets %(sums)s.", { name: called(winner), sums: listed(parts) });
  });
}

/** @param {Ending} ending */
function sipsOwed({ owed }) {
  const drinks = owed.map(([name, count]) => t("%(name)s drinks %(sum)s", { name: called(name), sum: sips(count) }));
  const briefly = owed.map(([name, count]) => t("%(sum)s for %(name)s", { name: called(name), sum: sips(count) }));
  return [owed.length > MOST_TAKERS_NAMED ? t("There are %(sums)s.", { sums: listed(briefly) }) : `${listed(drinks)}.`];
}

export const whyNothingIsOwed = () => t("This game was imported when it was already finished, so nobody owes its stake.");

/** What is owed for a finished game. @param {TableState} state */
export function reckoning({ ending, stake, is_history: isHistory }) {
  if (!ending || !stake) return [];
  if (isHistory) return [whyNothingIsOwed()];
  const names = (some) => listed(some.map(called));
  const { owed, round_buyers: buyers } = ending;
  const chore = () => [t("The chore falls to %(names)s: %(chore)s.", { names: names(ending.losers), chore: stake.chore })];
  return [
    ...(owed.length ? { money: moneyOwed, sips: sipsOwed, chore, round: () => [] }[stake.kind](ending) : []),
    ...(buyers.length
      ? [tn("%(names)s buys a round.", "%(names)s each buy a round.", buyers.length, { names: names(buyers) })]
      : []),
  ];
}
