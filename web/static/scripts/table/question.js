// The one question that is open, whatever it is about. The server gives its words and its answers.
import { api, live, Refusal } from "../common/api.js";
import { dieButton, hand, UNKNOWN, withDie } from "../common/dice.js";
import { button, closingOnSuccess, dialog, h } from "../common/dom.js";
import { isolated, listed, t, tn } from "../common/language.js";
import { called } from "../common/words.js";
import { dieLabel, pickFace } from "../log/corrections.js";
import { askDice, pictureOf } from "../log/mends.js";
import { askHoldings } from "../menu/holdings.js";
import { howLongAgo } from "./ago.js";

const MOST_ANSWERS_IN_A_ROW = 4;

/** @param {Question} question */
export const questionText = ({ text, names, hands, dice }) =>
  t(text, {
    name: called(names[0]),
    other: called(names[1]),
    names: listed(names.map(called)),
    hands: listed(hands.map(([name, held]) => `${isolated(called(name))}\u00a0${held}`)),
    dice,
  });

/** @param {Question} question */
export const thrower = ({ by }) => t("%(name)s’s throw", { name: called(by) });

/** The question's dice, without the values that were made up for those that nobody saw. @param {Question} question */
export const shownDice = ({ dice, unknown }) => [...dice].map((value, place) => (unknown[place] ? UNKNOWN : value)).join("");

/** @type {(state: TableState, question: Question, body: object) => Promise<unknown>} */
const send = (state, question, body) => api("POST", "/question", { game: state.id, id: question.id, ...body });

/**
 * `dice` gives the throw as this device has corrected it so far.
 * @type {(state: TableState, question: Question, attributes?: object, dice?: () => string) => HTMLElement[]}
 */
export const answerButtons = (state, question, attributes = {}, dice = () => shownDice(question)) =>
  question.answers.map(({ id, text, name, dice: shown, takes_dice: count }) => {
    const answer = (body) => closingOnSuccess(() => send(state, question, body));
    if (count && question.unknown.includes(true) && !dice().includes(UNKNOWN))
      return button(t("Yes, count it"), () => answer({ move: dice() }), { id: "count", class: "primary", ...attributes });
    function onclick() {
      if (id === "log") return location.assign(`#game/${state.id}`);
      if (id === "holds") return askHoldings(state);
      if (count) return askDice(t("What did the dice show?"), count, (move) => answer({ answer: id, move }));
      return answer(id === "count" && dice() !== question.dice ? { move: dice() } : { answer: id });
    }
    const looks = { id, class: question.blocking && id === "count" && "primary", ...attributes };
    return button(t(text, { name: called(name), dice: shown }), onclick, looks);
  });

/** @param {Question} question */
const throwsWaiting = ({ waiting }) =>
  waiting > 0 &&
  h("p.warning", { id: "waiting" }, tn("%(count)s more throw is waiting.", "%(count)s more throws are waiting.", waiting));

/**
 * The question in a box of its own. One that holds nothing up can be put aside.
 * @type {(state: TableState, question: Question, putAside?: () => void) => HTMLElement}
 */
export const questionBox = (state, question, putAside) => {
  const text = questionText(question);
  const choose = () => dialog(text, h("div.grid.wide", answerButtons(state, question)));
  const answers =
    question.answers.length > MOST_ANSWERS_IN_A_ROW
      ? button(t("Choose"), choose, { id: "choose" })
      : answerButtons(state, question);
  return h(
    "div.question",
    { "data-doubt": question.doubt, "data-about": question.id },
    pictureOf(question),
    h(
      "div",
      question.by && h("span.thrower", thrower(question)),
      h("p", text, " ", question.shows_dice && hand(shownDice(question))),
      question.ago && howLongAgo(state, question.ago),
      h("div.answers", answers, putAside && button("✕", putAside, { id: "put-aside", "aria-label": t("Not now") })),
      throwsWaiting(question),
    ),
  );
};

/** The dice of a throw that has not been counted yet, as this device has corrected them so far. */
export class Guess {
  dice = "";
  /** @type {boolean[]} */
  doubted = [];
  about = "";

  /** @param {Question | null} question */
  follow(question) {
    const about = `${question?.id} ${question && shownDice(question)}`;
    if (about !== this.about)
      Object.assign(this, {
        about,
        dice: question ? shownDice(question) : "",
        doubted: question?.sure.map((sure) => !sure) ?? [],
      });
  }
}

/**
 * A question that holds up the count takes the middle of the table, where its dice can be corrected.
 * @type {(state: TableState, question: Question, guess: Guess, redraw: () => void) => unknown[]}
 */
export const askedDice = (state, question, guess, redraw) => {
  function correct(place, value) {
    if (live.state?.question?.id !== question.id) throw new Refusal(t("That question has already been answered."));
    guess.dice = withDie(guess.dice, place, value);
    guess.doubted[place] = false;
    return guess.doubted.includes(true) ? redraw() : send(state, question, { move: guess.dice });
  }
  const dice = [...guess.dice].map((value, place) =>
    dieButton(
      value,
      value === UNKNOWN ? t("Die that was not seen: tap to enter it") : dieLabel(value),
      () => pickFace((picked) => correct(place, picked)),
      {
        id: `die-${place}`,
        class: guess.doubted[place] ? "bare unsure" : "bare",
      },
    ),
  );
  return [
    question.by && h("p.thrower", thrower(question)),
    h("div.thrown", { "data-about": question.id }, dice),
    guess.dice.includes(UNKNOWN)
      ? h("p.caption", t("Tap each ? and say what that die shows."))
      : h("p.caption.hint", t("Tap a die to correct it.")),
    throwsWaiting(question),
  ];
};
