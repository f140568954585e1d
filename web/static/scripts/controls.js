// The bottom of the table view: the keypad and the buttons. Keys on a laptop press the same buttons.
import { api, change, live, play, seat } from "./api.js";
import { faces, hand } from "./dice.js";
import { button, h } from "./dom.js";
import { t } from "./language.js";

const KEYS = { " ": "stand", s: "stand", Enter: "count", u: "undo", r: "redo", n: "next-player", Backspace: "clear", Escape: "clear" };

addEventListener("keydown", (event) => {
  const pressesFocused = event.target.closest?.("button:not(.bare), a, summary") && [" ", "Enter"].includes(event.key);
  const pressesDie = event.target.closest?.("button") && event.key === "Enter";
  if (event.ctrlKey || event.metaKey || event.altKey || event.repeat || event.target.closest?.("input, select") || pressesFocused || pressesDie) return;
  // By position too, since a French keyboard needs Shift for its digits.
  const digit = /^(?:Digit)?([1-6])$/.exec(event.code)?.[1] ?? /^[1-6]$/.exec(event.key)?.[0];
  const id = document.querySelector("dialog") ? `pick-${digit}` : digit ? `key-${digit}` : KEYS[event.key];
  const target = document.getElementById(id);
  if (!target) return;
  event.preventDefault();
  target.click();
});

export const answer = (question, move) => api("POST", "/question", { id: question.id, move });

function rematch({ id, rules, players, left, house_rules: house, stake }) {
  const staying = players.filter((name) => !left.includes(name));
  const starter = staying.includes(house.starter) ? house.starter : null;
  return seat("/games", { rules, players: staying, house_rules: { ...house, starter }, stake, following: id });
}

function actions(state, draft) {
  const { may, question } = state;
  const step = (id, sign, label) => button(sign, () => change(state, "POST", `/${id}`), { id, disabled: !may[id], "aria-label": label, title: label });
  const history = [step("undo", `↶ ${t("Undo")}`, t("Undo")), may.redo && step("redo", "↷", t("Redo"))];
  const handOn = may.hand_on && button(t("That was the next player"), () => change(state, "POST", "/next-player"), { id: "next-player" });
  if (state.phase === "over" && !question?.blocking) {
    return [
      button(t("Rematch"), () => rematch(state), { id: "rematch", class: "primary" }),
      may.play_on && button(t("Play on for places"), () => play(state, "play on"), { id: "play-on" }),
      state.stake && h("a.button", { href: "#history" }, t("Stakes")),
      handOn,
      history,
    ];
  }
  if (question?.blocking) {
    return [
      button(t("Yes, count it"), () => answer(question, draft.guess), { id: "count", class: "primary" }),
      button(t("No throw"), () => answer(question, null), { id: "dismiss" }),
      history,
    ];
  }
  if (draft.typed) return button(t("Clear"), () => draft.type(null), { id: "clear" });
  return [
    button(t("Stand"), () => play(state, "stand"), { id: "stand", class: "primary", disabled: !may.stand }),
    handOn,
    history,
  ];
}

function offer(question) {
  return h("div.offer.row", t(question.text), hand(question.dice),
    button(t("Count it"), () => answer(question, question.dice), { id: "count" }),
    button("✕", () => answer(question, null), { id: "dismiss", "aria-label": t("No throw") }));
}

export function controls(state, draft) {
  return [
    state.question && !state.question.blocking && offer(state.question),
    state.phase !== "over" && h("div.keypad", { role: "group", "aria-label": t("Enter a throw by hand") }, h("span.caption", t("Enter a throw by hand")), faces(draft.type, "key")),
    h("div.actions", actions(state, draft)),
  ];
}

/** What this device has tapped and not yet sent. It lapses when the game moves on. */
export function newDraft(redraw) {
  let sending = Promise.resolve();
  const draft = {
    typed: "",
    guess: "",
    doubted: [],
    follow(state, before) {
      if (state.id !== before?.id || state.version !== before.version) draft.typed = "";
      if (state.question?.id === before?.question?.id && state.question?.dice.length === draft.guess.length) return;
      draft.guess = state.question?.dice ?? "";
      draft.doubted = state.question?.sure.map((sure) => !sure) ?? [];
    },
    async type(value) {
      // A quick typist is already on the next throw while the last is on its way.
      await sending;
      draft.typed = value ? draft.typed + value : "";
      if (draft.typed.length < (live.state.question?.blocking ? live.state.question.dice.length : live.state.dice_to_throw)) return redraw();
      const sent = play(live.state, draft.typed);
      draft.typed = "";
      sending = sent.catch(redraw);
      await sent;
    },
  };
  return draft;
}
