// One game: its chart, and every throw, each of which can be corrected or mended.
import { api, change, live, Refusal } from "../common/api.js";
import { hand } from "../common/dice.js";
import { button, card, fill, h, refill, unlessGuest } from "../common/dom.js";
import { dated, facts, t } from "../common/language.js";
import { latestOnly } from "../common/pacing.js";
import {
  called,
  gameName,
  isThrow,
  lineText,
  outcome,
  phaseName,
  piles,
  reckoning,
  roundName,
  stakeName,
  tokens,
  victory,
} from "../common/words.js";
import { correctStake } from "../new-game/stakes.js";
import { resumeGame } from "../new-game/tables.js";
import { questionBox } from "../table/question.js";
import { placeOf } from "../table/seats.js";
import { askToUndo } from "../table/undoing.js";
import { tokenChart } from "./chart.js";
import { editThrow } from "./corrections.js";
import { confirmDeleting } from "./deleting.js";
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
    h(
      "li",
      h(
        `button.line.${entry.void ? "void" : ""}`,
        { id: `move-${entry.index ?? entry.id}`, onclick, disabled: facts.is_guest },
        children,
      ),
    );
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
    h("span", h("bdi", called(entry.by)), " ", h("span.soft", notesOn(entry).filter(Boolean).join(" · "))),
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
      unlessGuest(h("div.row", button(t("Play this round again"), again, { id: `again-${round}` }))),
  );
}

/** @param {TableState} state */
function placesCard(state) {
  const row = (name) =>
    h(
      "tr",
      h("td", placeOf(state, name)),
      h("th", { scope: "row" }, h("bdi", name)),
      h("td", state.left.includes(name) ? t("Has left") : tokens(state.tokens[name])),
    );
  return card(
    t("Places"),
    h("table.standings", { id: "places" }, h("tbody", state.places.flat().map(row))),
    reckoning(state).map((text) => h("p.reckoning", text)),
  );
}

/** @param {TableState} state @param {Round[]} rounds */
function throws(state, rounds) {
  const lines = rounds.flatMap((round) => round.lines);
  if (lines.length === 1 && Object.hasOwn(Object(lines[0].move), "result")) return h("p.soft", lineText(lines[0]));
  const tools = h(
    "div.row",
    button(t("Whose turn is it?"), () => askTurn(state), { id: "whose-turn" }),
    button(`↶ ${t("Undo")}`, () => askToUndo(state), { id: "log-undo", disabled: !state.may.undo }),
    state.may.redo && button(`↷ ${t("Redo")}`, () => change(state, "POST", "/redo"), { id: "log-redo" }),
  );
  return [
    unlessGuest(h("p.soft", t("Tap a throw or a stand to put it right.")), tools),
    [...rounds].reverse().map((round) => roundCard(state, round)),
  ];
}

/** @param {TableState} state */
function keeping(state) {
  const { id } = state;
  return h(
    "div.row",
    unlessGuest(button(t("The stake"), () => correctStake(state), { id: "stake" })),
    h("a.button", { href: `/api/games/${id}/record`, download: `421-game-${id}.json`, id: "export" }, t("Export record")),
    h("a.button", { href: `/api/games/${id}/spreadsheet`, download: true, id: "spreadsheet" }, t("Export CSV")),
    unlessGuest(button(t("Delete"), () => confirmDeleting(state), { id: "delete" })),
  );
}

/** @param {{ state: TableState, rounds: Round[], start: Record<string, number> }} log */
function logPage({ state, rounds, start }) {
  const isCurrent = state.id === live.state?.id;
  const about = [
    state.started && dated(state.started),
    gameName(state.rules),
    stakeName(state.stake),
    state.is_history && t("imported"),
  ];
  const toTheTable = isCurrent
    ? button(t("Back to the table"), () => location.assign("#"), { id: "resume" })
    : unlessGuest(button(t("Put it on the table"), () => resumeGame(state), { id: "resume" }));
  const points = [{ round: 0, tokens: start }, ...rounds.filter(({ result }) => result)];
  const [played, result] = [throws(state, rounds), [state.ending && placesCard(state), keeping(state)]];
  return [
    h("div.heading", h("h1", state.phase === "over" ? victory(state.winners) : phaseName(state)), toTheTable),
    h("p.soft", { id: "about" }, about.filter(Boolean).join(" · ")),
    state.question && unlessGuest(questionBox(state, state.question)),
    state.question?.doubt === "tokens" && h("p", piles(state)),
    state.ending && !isCurrent ? [result, played] : [played, result],
    points.length > 1 && card(t("Tokens by round"), tokenChart(state.players, points)),
  ];
}

export function logView(main, id) {
  const page = h("div.stack");
  main.className = "page narrow";
  fill(main, page);
  const update = latestOnly(async () => {
    try {
      const log = await api("GET", `/games/${id}/log`);
      refill(
        page,
        [log.state.version, log.state.question, log.state.to_undo, log.state.is_paid, live.state?.id, facts.currency],
        () => logPage(log),
      );
    } catch (error) {
      if (!(error instanceof Refusal && error.status === 404)) throw error;
      // It has been deleted, here or on another device.
      if (page.isConnected) location.replace("#history");
    }
  });
  update();
  return { update };
}
