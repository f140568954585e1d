// One game: its chart, and every throw, each of which can be corrected or mended.
import { api, live, Refusal, seat, undo } from "../common/api.js";
import { hand } from "../common/dice.js";
import { button, card, closingOnSuccess, dialog, fill, h, refill } from "../common/dom.js";
import { dated, t } from "../common/language.js";
import { latestOnly } from "../common/pacing.js";
import {
  called,
  gameName,
  isThrow,
  lineText,
  outcome,
  phaseName,
  piles,
  roundName,
  stakeName,
  victory,
} from "../common/words.js";
import { correctStake } from "../new-game/stakes.js";
import { questionBox } from "../table/question.js";
import { tokenChart } from "./chart.js";
import { editThrow } from "./corrections.js";
import { askTurn, editMove, editStand, editVoid, propose } from "./mends.js";

/** @param {Line} entry */
function notesOn(entry) {
  const was = entry.really ? entry.move : entry.replaced;
  if (entry.via === "referee") return [t("not seen: a guess")];
  if (entry.is_guessed) return [t("hard to read: a guess")];
  return [
    entry.words && lineText(entry),
    entry.tie_break && t("tie-break"),
    was ? t("was %(dice)s", { dice: was }) : entry.via === "camera" && t("camera"),
  ];
}

/** @param {TableState} state @param {Line} entry */
function line(state, entry) {
  const row = (onclick, ...children) =>
    h("li", h(`button.line.${entry.void ? "void" : ""}`, { id: `move-${entry.index ?? entry.id}`, onclick }, children));
  const isStand = entry.move === "stand" || entry.move === "stop";
  if (entry.void && !isThrow(entry.move)) {
    if (entry.struck) return null;
    const words = `${t("Not counted")} · ${isStand ? t("Stand") : lineText(entry)}`;
    return isStand ? row(() => editStand(state, entry), h("span", words)) : h("li.soft", words);
  }
  if (entry.void) {
    const words = entry.words ? lineText(entry) : [entry.by && called(entry.by), t("Not counted")].filter(Boolean).join(" · ");
    return entry.via !== "referee" && row(() => editVoid(state, entry), h("span", words), hand(String(entry.move)));
  }
  if (!isThrow(entry.move)) {
    if (entry.via === "correction") return h("li.soft", t("To make up for a correction:"), " ", lineText(entry));
    return row(
      () => (isStand ? editStand : editMove)(state, entry),
      h("span", lineText(entry), " ", h("span.soft", entry.via === "referee" && t("worked out"))),
    );
  }
  return row(
    () => editThrow(state, entry),
    h("span", called(entry.by), " ", h("span.soft", notesOn(entry).filter(Boolean).join(" · "))),
    hand(String(entry.really ?? entry.move)),
  );
}

/** @param {TableState} state @param {Round} round */
function roundCard(state, { round, lines, result }) {
  const again = () => propose(state, { round_again: round }, t("Play this round again"));
  return card(
    roundName(round),
    h(
      "ol.list",
      lines.map((entry) => line(state, entry)),
    ),
    result && h("p", outcome(result)),
    lines.some((entry) => isThrow(entry.move) && !entry.void) &&
      h("div.row", button(t("Play this round again"), again, { id: `again-${round}` })),
  );
}

/** @param {TableState} state @param {boolean} isPaid */
function confirmDeleting(state, isPaid) {
  const remove = (query) => () =>
    closingOnSuccess(() => api("DELETE", `/games/${state.id}${query}`).then(() => location.replace("#history")));
  dialog(
    t("Delete this game and its pictures for good?"),
    isPaid && h("p", t("Its stake has been settled.")),
    button(isPaid ? t("Delete, and leave that paid") : t("Delete"), remove(""), { id: "confirm", class: "danger" }),
    isPaid && button(t("Delete, and pay it back"), remove("?pay_back=true"), { id: "pay-back", class: "danger" }),
  );
}

/** @param {{ state: TableState, rounds: Round[], start: Record<string, number>, is_paid: boolean }} log */
function logPage({ state, rounds, start, is_paid: isPaid }) {
  const { id } = state;
  const isCurrent = id === live.state?.id;
  const about = [
    state.started && dated(state.started),
    gameName(state.rules),
    stakeName(state.stake),
    state.is_history && t("imported"),
  ];
  return [
    h("h1", state.phase === "over" ? victory(state.winners) : phaseName(state)),
    h("p.soft", { id: "about" }, about.filter(Boolean).join(" · ")),
    state.question && questionBox(state, state.question),
    state.question?.doubt === "tokens" && h("p", piles(state)),
    h(
      "div.row",
      button(
        isCurrent ? t("Back to the table") : t("Put it on the table"),
        () => (isCurrent ? location.assign("#") : seat(`/games/${id}/resume`)),
        { id: "resume" },
      ),
      button(t("The stake"), () => correctStake(state), { id: "stake" }),
      h("a.button", { href: `/api/games/${id}/record`, download: `421-game-${id}.json`, id: "export" }, t("Export record")),
      h("a.button", { href: `/api/games/${id}/spreadsheet`, download: true, id: "spreadsheet" }, t("Export CSV")),
      button(t("Delete"), () => confirmDeleting(state, isPaid), { id: "delete" }),
    ),
    card(
      t("Tokens by round"),
      tokenChart(state.players, [{ round: 0, tokens: start }, ...rounds.filter(({ result }) => result)]),
    ),
    h("p.soft", t("Tap a throw or a stand to put it right.")),
    h(
      "div.row",
      button(t("Whose turn is it?"), () => askTurn(state), { id: "whose-turn" }),
      button(`↶ ${t("Undo")}`, () => undo(state), { id: "log-undo", disabled: !state.may.undo }),
    ),
    [...rounds].reverse().map((round) => roundCard(state, round)),
  ];
}

export function logView(main, id) {
  const page = h("div.stack");
  main.className = "page narrow";
  fill(main, page);
  const update = latestOnly(async () => {
    try {
      const log = await api("GET", `/games/${id}/log`);
      refill(page, [log.state.version, log.state.question, log.state.to_undo, log.is_paid, live.state?.id], () => logPage(log));
    } catch (error) {
      if (!(error instanceof Refusal && error.status === 404)) throw error;
      // It has been deleted, here or on another device.
      if (page.isConnected) location.replace("#history");
    }
  });
  update();
  return { update };
}
