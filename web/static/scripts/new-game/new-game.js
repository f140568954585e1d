// Starting a game: which one, who plays, and, tucked away, the stakes and house rules.
import { api, live, seat } from "../common/api.js";
import { button, card, fill, h, select } from "../common/dom.js";
import { choiceName, ruleName } from "../common/house.js";
import { facts, language, t } from "../common/language.js";
import { gameName } from "../common/words.js";
import { nameList } from "./names.js";
import { Seating } from "./seating.js";
import { stakeFields } from "./stakes.js";
import { tablePlan } from "./table-plan.js";

export function newGameView(main) {
  const last = live.state;
  let rules = last?.rules ?? (language === "da" ? "danish" : "french");
  // What has been chosen, for either game.
  const house = { ...last?.house_rules };
  let regulars = [];
  const seating = new Seating(last);
  const [games, chips, houseRules, stakes] = [h("div.grid"), h("div.row"), h("div.grid.wide"), stakeFields(last?.stake)];
  const [list, plan] = [nameList(seating, draw), tablePlan(seating, drawWithNames)];
  const blurbs = {
    french: t("2 to 10 players. Empty the pot, then give your tokens away."),
    danish: t("3 to 10 players. Empty the pot, then put your tokens back."),
  };

  function add(name) {
    seating.add(name);
    drawWithNames();
  }

  function drawWithNames() {
    list.draw();
    draw();
  }

  function draw() {
    const { players } = seating;
    if (!players.includes(String(house.starter))) delete house.starter;
    plan.draw();
    const { choices, defaults } = facts.games[rules];
    const choose = (game) => () => {
      rules = game;
      draw();
    };
    const rule = (name, options) =>
      select(ruleName(name), options, house[name] ?? defaults[name], (value) => Object.assign(house, { [name]: value }), name);
    fill(
      games,
      ["french", "danish"].map((game) =>
        h(
          "button.game-choice",
          { type: "button", id: game, "aria-pressed": game === rules, onclick: choose(game) },
          h("b", gameName(game)),
          h("span", blurbs[game]),
        ),
      ),
    );
    fill(
      chips,
      regulars
        .filter((name) => !players.includes(name))
        .slice(0, 12)
        .map((name) => button(`+ ${name}`, () => add(name))),
    );
    fill(
      houseRules,
      rule("starter", [[null, t("thrown for")], ...players.map((name) => [name, name])]),
      Object.entries(choices).map(([name, values]) =>
        rule(
          name,
          values.map((value) => [value, choiceName(name, value)]),
        ),
      ),
    );
  }

  async function onsubmit(event) {
    event.preventDefault();
    if (live.saves) return;
    const chosen = Object.entries(house).filter(([rule]) => rule === "starter" || rule in facts.games[rules].choices);
    await seat("/games", {
      rules,
      players: seating.players,
      sides: seating.sides,
      house_rules: Object.fromEntries(chosen),
      stake: stakes.stake(),
      following: live.state?.id ?? 0,
    });
  }

  main.className = "page";
  fill(
    main,
    h("h1", t("New game")),
    h(
      "form.stack",
      { onsubmit },
      games,
      card(t("Players, clockwise"), h("div.seating", h("div.stack", list.element, chips), plan.element)),
      h("button.primary", { id: "start" }, t("Start the game")),
      h(
        "div.card",
        h("details", { open: Boolean(last?.stake) }, h("summary", t("Stakes")), stakes),
        h("details", { open: Object.keys(house).length > 0 }, h("summary", t("House rules")), houseRules),
      ),
    ),
  );
  draw();
  api("GET", "/players").then(({ players }) => {
    regulars = players.map(({ name }) => name);
    draw();
  });
}
