// One game: its chart, and every throw, each of which can be corrected.
import { api, live, seat } from "./api.js";
import { tokenChart } from "./chart.js";
import { editThrow } from "./corrections.js";
import { hand } from "./dice.js";
import { button, card, confirmed, fill, h } from "./dom.js";
import { t } from "./language.js";
import { gameName, moveName, outcome, phaseName, roundName, victory } from "./words.js";

function line(state, entry) {
  if (!/^\d+$/.test(entry.move)) return h("li.soft", entry.by && `${entry.by} `, moveName(entry.move));
  const was = entry.really ? entry.move : entry.replaced;
  const notes = [entry.tie_break && t("tie-break"), was ? t("was %(dice)s", { dice: was }) : entry.via === "camera" && t("camera")];
  return h("li", h("button.line", { id: `move-${entry.index}`, onclick: () => editThrow(state, entry) },
    h("span.clipped", entry.by, " ", h("span.soft", notes.filter(Boolean).join(" · "))), hand(entry.really ?? entry.move)));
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
      h("p.soft", t("Tap a throw to see its picture or correct it.")),
      [...rounds].reverse().map(({ round, moves, result }) =>
        card(roundName(round), h("ol.list", moves.map((entry) => line(state, entry))), result && h("p", outcome(result)))));
  }

  draw();
  return draw;
}
