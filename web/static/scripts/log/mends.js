// Mending what happened: each mend shows the tokens that would follow before it is made.
import { api, change, Refusal } from "../common/api.js";
import { die, faces, hand } from "../common/dice.js";
import { button, closingOnSuccess, dialog, fill, h } from "../common/dom.js";
import { t, tn } from "../common/language.js";
import { called, isThrow, lineText, moveName, stillSeated, victory } from "../common/words.js";

export function pictureOf({ picture }) {
  const image =
    picture &&
    h("img", { src: `/api/pictures/${picture}`, alt: t("The camera's picture of this throw"), onerror: () => image.remove() });
  return image;
}

function tokenTable(before, after) {
  const rows = [
    [t("Pot"), before.pot, after.pot],
    ...after.players.map((name) => [name, before.tokens[name] ?? 0, after.tokens[name]]),
  ];
  return h(
    "table",
    { id: "preview" },
    h(
      "thead",
      h(
        "tr",
        h("td"),
        [t("Now"), t("After")].map((title) => h("th", { scope: "col" }, title)),
      ),
    ),
    h(
      "tbody",
      rows.map(([name, now, then]) =>
        h("tr", h("th", { scope: "row" }, called(name)), h("td", now), h("td", now === then ? then : h("b.activity", then))),
      ),
    ),
  );
}

export function winnerWarning({ winners }) {
  return h(
    "p.warning",
    winners.length ? `${t("This changes the winner.")} ${victory(winners)}` : t("This takes the win back: the game goes on."),
  );
}

export const leftOverWarning = (moves) =>
  moves.length > 0 &&
  h(
    "p.warning",
    t("This no longer counts:"),
    moves.map((move) => [" ", isThrow(move) ? hand(String(move)) : moveName(move)]),
  );

/** What a change would leave, and all that it would do besides. @param {TableState} after */
export function consequences(after) {
  if (!after.preview) return [];
  const { before, changes_winner: changesWinner, left_over: leftOver, guessed, later_rounds: laterRounds } = after.preview;
  return [
    changesWinner && winnerWarning(after),
    laterRounds > 0 &&
      h(
        "p.warning",
        { id: "later-rounds" },
        tn("%(count)s later round is struck out too.", "%(count)s later rounds are struck out too.", laterRounds),
      ),
    after.question?.doubt === "contradiction" &&
      h("p.warning", t("This does not fit something else that was said, so you will be asked which is right.")),
    tokenTable(before, after),
    after.to_play && h("p", t("Then it is %(name)s’s turn.", { name: after.to_play })),
    guessed.map((name) => h("p.warning", t("A throw by %(name)s is then missing, and is guessed.", { name }))),
    leftOverWarning(leftOver),
  ];
}

export async function propose(state, mend, title, hasMovedOn = false) {
  const after = await api("POST", `/games/${state.id}/mend`, { ...mend, preview: true });
  async function confirm() {
    try {
      await change(after, "POST", "/mend", mend);
    } catch (refusal) {
      if (!(refusal instanceof Refusal && refusal.isStale)) throw refusal;
      await propose(state, mend, title, true);
    }
  }
  dialog(
    title,
    hasMovedOn && h("p.warning", t("The game has moved on. Look again before you mend it.")),
    consequences(after),
    button(t("Mend it"), () => closingOnSuccess(confirm), { id: "mend", class: "primary" }),
  );
}

/** `usual` dice end it by themselves. A single die needs saying so. */
export function askDice(title, usual, done) {
  let typed = "";
  const shown = h("div.faces.picked");
  const one = button(t("It was one die"), () => done(typed), { id: "one-die", disabled: true });
  const clear = button(t("Clear"), () => type(null));
  function type(value) {
    if (value && typed.length >= usual) return;
    typed = value ? typed + value : "";
    fill(shown, [...typed.padEnd(usual, "0")].map(die));
    one.disabled = typed.length !== 1;
    if (typed.length === usual) done(typed);
  }
  type(null);
  dialog(
    title,
    shown,
    h("p.caption", t("Tap the dice as they lay, kept ones too.")),
    faces(type, "pick", true),
    h("div.row", clear, usual > 1 && one),
  );
}

function askMissing(state, line) {
  const title = t("A throw is missing before this");
  askDice(title, 3, (missed) => propose(state, { missed, before: line }, title));
}

function askPlayer(title, names, chosen) {
  dialog(
    title,
    h(
      "div.grid.wide",
      names.map((name) => button(name, () => chosen(name), { "data-player": name })),
    ),
  );
}

export function askTurn(state) {
  const names = stillSeated(state);
  askPlayer(t("Whose turn is it?"), names, (turn) => propose(state, { turn }, t("It is %(name)s’s turn", { name: turn })));
}

function askThrower(state, entry) {
  const others = state.players.filter((name) => name !== entry.by);
  askPlayer(t("Whose throw was this?"), others, (player) =>
    propose(state, { throw: entry.id, player }, t("This was %(name)s’s throw", { name: player })),
  );
}

const mendButton = (state, id, label, mend) => button(label, () => propose(state, mend, label), { id });
const missingButton = (state, entry) =>
  button(t("A throw is missing before this"), () => askMissing(state, entry.id), { id: "missing" });

export function mendsOfThrow(state, entry) {
  return h(
    "div.grid.wide",
    mendButton(state, "not-a-throw", t("Not a throw"), { not_a_throw: entry.id }),
    missingButton(state, entry),
    entry.may_stand && mendButton(state, "stood", t("Stood here"), { stood_after: entry.id }),
    button(t("Someone else’s throw"), () => askThrower(state, entry), { id: "whose" }),
  );
}

export function editStand(state, entry) {
  dialog(
    entry.void ? t("Not counted") : lineText(entry),
    h("div.grid.wide", mendButton(state, "no-stand", t("Did not stand"), { no_stand: entry.id }), missingButton(state, entry)),
  );
}

export function editMove(state, entry) {
  dialog(lineText(entry), mendButton(state, "not-a-throw", t("That did not happen"), { not_a_throw: entry.id }));
}

export function editVoid(state, entry) {
  dialog(
    t("Not counted"),
    entry.words && h("p", lineText(entry)),
    pictureOf(entry),
    h("div.faces.picked", hand(entry.move)),
    mendButton(state, "was-a-throw", t("It was a throw"), { throw: entry.id }),
  );
}
