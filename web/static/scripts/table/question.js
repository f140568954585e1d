// The camera's question about a throw, and its offer of one.
import { api, live, Refusal } from "../common/api.js";
import { dieButton, hand, withDie } from "../common/dice.js";
import { button, h } from "../common/dom.js";
import { t, tn } from "../common/language.js";
import { dieLabel, pickFace } from "../log/corrections.js";

/** @type {(question: Question, move: string | null) => Promise<unknown>} */
export const answer = (question, move) => api("POST", "/question", { id: question.id, move });

/** The dice of the open question, as this device has corrected them so far. */
export class Guess {
  dice = "";
  /** @type {boolean[]} */
  doubted = [];
  about = "";

  /** @param {Question | null} question */
  follow(question) {
    const about = `${question?.id} ${question?.dice}`;
    if (about !== this.about)
      Object.assign(this, { about, dice: question?.dice ?? "", doubted: question?.sure.map((sure) => !sure) ?? [] });
  }
}

/** @type {(question: Question, guess: Guess, redraw: () => void) => unknown[]} */
export const askedDice = (question, guess, redraw) => {
  function correct(place, value) {
    if (live.state?.question?.id !== question.id) throw new Refusal(t("That question has already been answered."));
    guess.dice = withDie(guess.dice, place, value);
    guess.doubted[place] = false;
    return guess.doubted.includes(true) ? redraw() : answer(question, guess.dice);
  }
  const dice = [...guess.dice].map((value, place) =>
    dieButton(value, dieLabel(value), () => pickFace((picked) => correct(place, picked)), {
      id: `die-${place}`,
      class: guess.doubted[place] ? "bare unsure" : "bare",
    }),
  );
  return [
    h("div.thrown", { "data-about": question.id }, dice),
    h("p.caption.hint", t("Tap a die to correct it.")),
    question.waiting > 0 &&
      h(
        "p.warning",
        { id: "waiting" },
        tn("%(count)s more throw is waiting.", "%(count)s more throws are waiting.", question.waiting),
      ),
  ];
};

/** @param {Question} question */
export const questionPicture = (question) =>
  h("img", { src: `/api/question/picture?${question.id}`, alt: t("The camera's picture of this throw") });

/** @param {Question} question */
export function offer(question) {
  return h(
    "div.offer.row",
    { "data-about": question.id },
    h("span", t(question.text), " ", hand(question.dice)),
    button(t("Count it"), () => answer(question, question.dice), { id: "count" }),
    button("✕", () => answer(question, null), { id: "dismiss", "aria-label": t("No throw") }),
  );
}
