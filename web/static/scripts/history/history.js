// The evening's stakes, past games, the players' records and the dice's. It follows every change.
import { api, Refusal } from "../common/api.js";
import { die } from "../common/dice.js";
import { button, byId, card, dialog, fill, h, refill } from "../common/dom.js";
import { dated, facts, listed, t } from "../common/language.js";
import { latestOnly } from "../common/pacing.js";
import { gameName, stakeName, victory } from "../common/words.js";
import { eveningsCard, owedCard } from "./ledger.js";

async function importRecord(record) {
  if (record.size > facts.limits.bytes)
    throw new Refusal(t("That is larger than the limit of %(size)s kB.", { size: facts.limits.bytes / 1000 }));
  const { id, was_there: wasThere, warnings = [] } = await api("POST", "/import", record);
  byId("toast").hidden = true; // It may still tell why an earlier file was refused.
  const notes = [...(wasThere ? [t("That game is in the history already.")] : []), ...warnings];
  if (notes.length)
    dialog(
      t("Import a record"),
      notes.map((text) => h("p", text)),
      h("a.button", { href: `#game/${id}`, id: "open" }, t("Open the game")),
    );
  else location.hash = `game/${id}`;
}

function pastGame(game) {
  if (game.is_damaged) {
    return h(
      "li.row",
      h("span", t("Game %(number)s is damaged.", { number: game.id })),
      button(t("Delete"), () => api("DELETE", `/games/${game.id}`)),
    );
  }
  const about = [
    `#${game.id}`,
    dated(game.started),
    gameName(game.rules),
    stakeName(game.stake),
    game.is_history && t("imported"),
  ];
  return h(
    "li",
    h(
      "a.button.past-game",
      { href: `#game/${game.id}` },
      h("b", game.winners.length ? victory(game.winners) : t("Not finished")),
      h("span", listed(game.players)),
      h("span.soft", about.filter(Boolean).join(" · ")),
    ),
  );
}

function pastGames(first, file) {
  const [list, footer] = [h("ol.list"), h("div.row")];
  function add({ games, more }) {
    list.append(...games.map(pastGame));
    async function older(event) {
      event.target.disabled = true;
      add(await api("GET", `/games?before=${games.at(-1).id}`));
    }
    fill(
      footer,
      more && button(t("Older games"), older),
      button(t("Import a record"), () => file.click()),
    );
  }
  add(first);
  return card(t("Past games"), first.games.length ? list : h("p.soft", t("No game has been started yet.")), footer);
}

function records({ players }) {
  const columns = { games: t("Games"), wins: t("Won"), losses: t("Lost"), hands_421: "421", nenettes: "221" };
  const count = (player, key) => h("div", h("dt", columns[key]), h("dd", player[key] ?? 0));
  const record = (player) =>
    h(
      "li.record",
      h("b", player.name),
      h(
        "dl",
        Object.keys(columns).map((key) => count(player, key)),
      ),
    );
  return players.length > 0 && card(t("Players"), h("ul.list", { id: "records" }, players.map(record)));
}

function fairness({ faces, verdict, needed }) {
  const count = faces.reduce((sum, seen) => sum + seen);
  const verdicts = {
    too_few: t("Too few throws to say: it takes %(needed)s dice, and there are %(count)s so far.", { count, needed }),
    fair: t("Nothing unusual in %(count)s dice. A slight bias would not show in so few.", { count }),
    uneven: t("These %(count)s dice fell unevenly: fair dice do that less than once in a hundred.", { count }),
  };
  const bars = faces.map((seen, face) =>
    h("div", seen, h("i", { style: { height: `${(4 * seen) / Math.max(1, ...faces)}rem` } }), die(face + 1)),
  );
  return card(
    t("Are the dice fair?"),
    h("div.bars", bars),
    h("p", verdicts[verdict]),
    h("p.soft", t("Only fresh throws of the last ten games count, since kept dice were chosen.")),
  );
}

export function historyView(main) {
  const [owed, evenings, past, players, dice] = Array.from({ length: 5 }, () => h("div.contents"));
  const file = h("input", { type: "file", accept: ".json,application/json", hidden: true, id: "import" });
  file.onchange = () => importRecord(file.files[0]).finally(() => Object.assign(file, { value: "" }));
  main.className = "page narrow";
  fill(main, h("div.stack", h("h1", t("History and stakes")), owed, evenings, past, players, dice, file));
  const update = latestOnly(async () => {
    const [ledger, games, people, faces] = await Promise.all(
      ["/ledger", "/games", "/players", "/fairness"].map((path) => api("GET", path)),
    );
    refill(owed, [ledger.owed, ledger.span, ledger.changes], () => owedCard(ledger));
    refill(evenings, ledger.evenings, () => eveningsCard(ledger));
    refill(past, [games.games.map((game) => ({ ...game, tokens: null, rounds: null, phase: null })), games.more], () =>
      pastGames(games, file),
    );
    refill(players, people, () => records(people));
    refill(dice, faces, () => fairness(faces));
  });
  update();
  return { update };
}
