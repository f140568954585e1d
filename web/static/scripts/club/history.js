// The past games, and whether the dice are fair.
import { api } from "../common/api.js";
import { die } from "../common/dice.js";
import { button, card, confirmed, h, refill, unlessGuest } from "../common/dom.js";
import { dated, facts, listed, t } from "../common/language.js";
import { gameName, stakeName, victory } from "../common/words.js";
import { importRecord } from "./importing.js";
import { clubPage, pages } from "./page.js";
import { enterResult } from "./result.js";

// These outlive the page, so that Back from an old game returns to it.
const games = pages("games", (before) => api("GET", `/games${before}`));
let scrolledTo = 0;

export function pastGame(game) {
  if (game.is_damaged) {
    const ask = () =>
      confirmed(t("Delete this game and its pictures for good?"), t("Delete"), () => api("DELETE", `/games/${game.id}`));
    return h("li.row", h("span", t("Game %(number)s is damaged.", { number: game.id })), unlessGuest(button(t("Delete"), ask)));
  }
  const stake = game.is_history ? t("imported, so nothing is owed") : stakeName(game.stake);
  const about = [`#${game.id}`, dated(game.started), gameName(game.rules), stake];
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
  const [past, dice] = [h("div.contents"), h("div.contents")];
  const file = h("input", { type: "file", accept: ".json,application/json", hidden: true, id: "import" });
  file.onchange = () => importRecord(file.files[0]).finally(() => Object.assign(file, { value: "" }));
  const adding = h(
    "div.grid",
    button(t("Enter another table’s result"), enterResult, { id: "enter-result" }),
    button(t("Import a record"), () => file.click()),
  );
  const view = clubPage(main, "history", [unlessGuest(adding, file), past, dice], async () => {
    const [list, faces] = await Promise.all([games.read(), api("GET", "/fairness")]);
    const shown = list.games.map((game) => ({ ...game, tokens: null, rounds: null, phase: null }));
    refill(past, [shown, list.more, facts.currency], () =>
      card(
        t("Past games"),
        shown.length ? h("ol.list", shown.map(pastGame)) : h("p.soft", t("No game has been started yet.")),
        list.more && games.olderButton(t("Older games"), view.update),
      ),
    );
    refill(dice, faces, () => fairness(faces));
    if (scrolledTo && past.isConnected) [main.scrollTop, scrolledTo] = [scrolledTo, 0];
  });
  function dispose() {
    scrolledTo = location.hash.startsWith("#game/") ? main.scrollTop : 0;
  }
  return { ...view, dispose };
}
