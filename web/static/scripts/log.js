// One game: its chart, and every throw, each of which can be corrected or mended.
import { api, change, live, seat } from "./api.js";
import { tokenChart } from "./chart.js";
import { editThrow } from "./corrections.js";
import { hand } from "./dice.js";
import { button, card, confirmed, fill, h } from "./dom.js";
import { t } from "./language.js";
import { askTurn, editStand, editVoid, isThrow, propose } from "./mends.js";
import { gameName, moveName, outcome, phaseName, roundName, victory } from "./words.js";

function notesOn(entry) {
  const was = entry.really ? entry.move : entry.replaced;
  if (entry.via === "referee") return [t("not seen: a guess")];
  if (entry.is_guessed) return [t("hard to read: a guess")];
  return [entry.tie_break && t("tie-break"), was ? t("was %(dice)s", { dice: was }) : entry.via === "camera" && t("camera")];
}

function line(state, entry) {
  const row = (onclick, ...children) => h("li", h(`button.line.${entry.void ? "void" : ""}`, { id: `move-${entry.index ?? entry.id}`, onclick }, children));
  if (entry.void && !isThrow(entry.move)) return !entry.struck && h("li.soft", `${t("Not counted")} · `, moveName(entry.move));
  if (entry.void) return entry.via !== "referee" && row(() => editVoid(state, entry), h("span.clipped", t("Not counted")), hand(entry.move));
  if (entry.move === "stand") return row(() => editStand(state, entry), h("span.clipped", entry.by, " ", moveName(entry.move), " ", h("span.soft", entry.via === "referee" && t("worked out"))));
  if (!isThrow(entry.move)) return h("li.soft", entry.via === "correction" && `${t("To make up for a correction:")} `, moveName(entry.move));
  return row(() => editThrow(state, entry),
    h("span.clipped", entry.by, " ", h("span.soft", notesOn(entry).filter(Boolean).join(" · "))), hand(entry.really ?? entry.move));
}

function roundCard(state, { round, moves, lines, result }) {
  const again = () => propose(state, { round_again: round }, t("Play this round again"));
  return card(roundName(round),
    h("ol.list", lines.map((entry) => line(state, entry))),
    result && h("p", outcome(result)),
    moves.some(({ move }) => isThrow(move)) && h("div.row", button(t("Play this round again"), again, { id: `again-${round}` })));
}

export function logView(main, id) {
  const page = h("div.stack");
  main.className = "page narrow";
  fill(main, page);

  async function remove() {
    await api("DELETE", `/games/${id}`);
    location.hash = "history";
  }

  async function draw() {
    const { state, rounds } = await api("GET", `/games/${id}/log`);
    fill(page,
      h("h1", `${gameName(state.rules)} · ${state.phase === "over" ? victory(state.winners) : phaseName(state)}`),
      h("div.row",
        button(id === live.state?.id ? t("Back to the table") : t("Put it on the table"), () => (id === live.state?.id ? (location.hash = "") : seat(`/games/${id}/resume`)), { id: "resume" }),
        h("a.button", { href: `/api/games/${id}/record`, download: `421-game-${id}.json`, id: "export" }, t("Export record")),
        h("a.button", { href: `/api/games/${id}/csv`, download: true }, t("Export CSV")),
        button(t("Delete"), () => confirmed(t("Delete this game and its pictures for good?"), t("Delete"), remove), { id: "delete" })),
      card(t("Tokens by round"), tokenChart(state.players, rounds)),
      h("div.row", h("p.soft", t("Tap a throw or a stand to put it right.")), button(t("Whose turn is it?"), () => askTurn(state), { id: "whose-turn" }),
        button(`↶ ${t("Undo")}`, () => change(state, "POST", "/undo"), { id: "log-undo", disabled: !state.may.undo })),
      [...rounds].reverse().map((round) => roundCard(state, round)));
  }

  draw();
  return draw;
}
