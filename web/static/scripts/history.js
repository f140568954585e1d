// The evening's stakes, past games, the players' records and the dice's.
import { Refusal, api } from "./api.js";
import { die } from "./dice.js";
import { button, card, confirmed, fill, h } from "./dom.js";
import { facts, language, listed, money, t, tn } from "./language.js";
import { gameName, victory } from "./words.js";

function stakes({ sips, payments, chores }, redraw) {
  const lines = [
    ...payments.map(([from, to, cents]) => t("%(from)s pays %(to)s %(sum)s", { from, to, sum: money(cents) })),
    ...sips.map(([name, count]) => tn("%(name)s owes %(count)s sip", "%(name)s owes %(count)s sips", count, { name })),
    ...chores.map(([name, chore, count]) => `${name}: ${chore}${count > 1 ? ` × ${count}` : ""}`),
  ];
  const settle = () => confirmed(t("Is everything paid? This starts a new evening."), t("All settled"), () => api("POST", "/evening/settle").then(redraw));
  return card(t("This evening's stakes"), lines.length
    ? [h("ul.list", { id: "debts" }, lines.map((text) => h("li", text))), button(t("All settled"), settle, { id: "settle" })]
    : h("p.soft", t("Nobody owes anything.")));
}

function pastGames(first) {
  const [list, footer] = [h("ol.list"), h("div.row")];
  const file = h("input", { type: "file", accept: ".json,application/json", hidden: true, id: "import" });
  file.onchange = async () => {
    const [record] = file.files;
    try {
      if (record.size > facts.limits.bytes) throw new Refusal(t("That is larger than the limit of %(size)s kB.", { size: facts.limits.bytes / 1000 }));
      location.hash = `game/${(await api("POST", "/import", record)).id}`;
    } finally {
      file.value = "";
    }
  };
  function add({ games, more }) {
    list.append(...games.map((game) => h("li", h("a.button.line", { href: `#game/${game.id}` },
      h("span", h("b", game.winners.length ? victory(game.winners) : t("Not finished")), h("br"), h("span.soft", listed(game.players))),
      h("span.soft", { style: { flex: "none", "text-align": "end" } }, gameName(game.rules), h("br"), new Date(game.started).toLocaleDateString(language))))));
    const older = async (event) => ((event.target.disabled = true), add(await api("GET", `/games?before=${games.at(-1).id}`)));
    fill(footer, more && button(t("Older games"), older), button(t("Import a record"), () => file.click()), file);
  }
  add(first);
  return card(t("Past games"), first.games.length ? list : h("p.soft", t("No game has been started yet.")), footer);
}

function records({ players }) {
  const columns = { games: t("Games"), wins: t("Won"), losses: t("Lost"), hands_421: "421", nenettes: "221" };
  return players.length > 0 && card(t("Players"), h("table",
    h("thead", h("tr", [t("Name"), ...Object.values(columns)].map((title) => h("th", { scope: "col" }, title)))),
    h("tbody", players.map((player) => h("tr", h("th", { scope: "row" }, player.name), Object.keys(columns).map((key) => h("td", player[key] ?? 0)))))));
}

function fairness({ faces, verdict, needed }) {
  const count = faces.reduce((a, b) => a + b);
  const verdicts = {
    too_few: t("Too few throws to say: %(count)s dice so far, and it takes %(needed)s.", { count, needed }),
    fair: t("Nothing unusual in %(count)s dice. A slight bias would not show in so few.", { count }),
    uneven: t("These %(count)s dice fell unevenly: fair dice do that less than once in a hundred.", { count }),
  };
  const bars = faces.map((seen, face) => h("div", seen, h("i", { style: { height: `${(4 * seen) / Math.max(1, ...faces)}rem` } }), die(face + 1)));
  return card(t("Are the dice fair?"), h("div.bars", bars), h("p", verdicts[verdict]), h("p.soft", t("Only fresh throws of the last ten games count, since kept dice were chosen.")));
}

export function historyView(main) {
  const page = h("div.stack");
  main.className = "page narrow";
  fill(main, page);
  async function draw() {
    const [evening, games, players, dice] = await Promise.all(["/evening", "/games", "/players", "/fairness"].map((path) => api("GET", path)));
    fill(page, h("h1", t("History and stakes")), stakes(evening, draw), pastGames(games), records(players), fairness(dice));
  }
  draw();
}
