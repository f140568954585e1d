// What the referee says and asks at the table. Play goes on meanwhile, and one tap answers.
import { change } from "../common/api.js";
import { hand } from "../common/dice.js";
import { button, closingOnSuccess, h } from "../common/dom.js";
import { listed, t } from "../common/language.js";
import { called, noticeText } from "../common/words.js";
import { askDice, askMissing, askTurn, pictureOf } from "../log/mends.js";

const MOST_NAMES = 3;
// The question that this device has put aside.
let putAside;

/** @param {TableState} state */
export function notice({ notice: said }) {
  return said && h(`p.notice.${said.kind === "stood" ? "" : "revised"}`, noticeText(said));
}

/** The question's words, and its answers as a label and what a tap does. */
function asked(/** @type {TableState} */ state, /** @type {Inquiry} */ about) {
  const { topic, line, name, dice, players = [], unseen, stand } = about;
  // An answer names its throw, so it holds though others have been thrown since.
  const mend = (body) => () => change(state, "POST", "/mend", { version: null, is_an_answer: true, ...body });
  const tell = (said) => mend({ throw: line, ...said });
  const noThrow = [t("No throw"), mend({ not_a_throw: line })];
  const otherDice = () => askDice(t("What did the dice show?"), dice.length, (shown) => closingOnSuccess(tell({ dice: shown })));
  const missed = unseen
    ? t("A throw by %(name)s just before this one was not seen. What was it?", { name: called(unseen) })
    : t("Was a throw missed just before this one?");
  const notYet = stand ? mend({ no_stand: stand }) : () => location.assign(`#game/${state.id}`);
  return {
    whose: () => [
      t("Whose throw was this?"),
      ...players.slice(0, MOST_NAMES).map((player) => [called(player), tell({ player })]),
      noThrow,
    ],
    was_a_throw: () => [t("Was this a throw that counts?"), [t("Yes"), tell({})], noThrow],
    new_turn: () => [
      t("Was this the same turn, or a new one?"),
      [t("Same turn"), tell({ starts_turn: false })],
      [t("New turn"), tell({ starts_turn: true })],
      noThrow,
    ],
    unseen: () => [
      missed,
      [t("Enter it"), () => askMissing(state, line)],
      [t("None was missed"), tell({ follows_unseen: false })],
    ],
    dice: () => [
      t("Is this what %(name)s threw?", { name: called(name) }),
      [t("Yes"), tell({ dice })],
      [t("Other dice"), otherDice],
      noThrow,
    ],
    turn: () => [t("I have lost track. Whose turn is it?"), [t("Choose"), () => askTurn(state)]],
    win: () => [
      t("Is that the end, with the win for %(names)s?", { names: listed(state.winners.map(called)) }),
      [t("Yes"), mend({ agreed: true, version: state.version })],
      [t("No"), notYet],
    ],
  }[topic]();
}

/** @param {TableState} state */
export const inquiryText = (state) => state.inquiry && asked(state, state.inquiry)[0];

/** @param {TableState} state @param {() => void} redraw */
export function inquiry(state, redraw) {
  const about = state.inquiry;
  const key = about && `${state.id} ${about.topic} ${about.line}`;
  if (!about || key === putAside) return null;
  const [text, ...answers] = /** @type {[string, ...[string, () => unknown][]]} */ (asked(state, about));
  function notNow() {
    putAside = key;
    redraw();
  }
  const showsThrow = !["turn", "win"].includes(about.topic);
  return h(
    "div.inquiry",
    { "data-topic": about.topic, "data-about": key },
    showsThrow && pictureOf(about),
    h(
      "div",
      h("p", text, " ", showsThrow && hand(about.dice)),
      h(
        "div.answers",
        answers.map(([label, onclick], place) => button(label, onclick, { id: `answer-${place}` })),
        button("✕", notNow, { id: "put-aside", "aria-label": t("Not now") }),
      ),
    ),
  );
}
