// Starting a game: which one, who plays, and, tucked away, the stakes and house rules.
import { api, live, seat } from "../common/api.js";
import { button, card, fill, h, select } from "../common/dom.js";
import { choiceName, ruleName } from "../common/house.js";
import { facts, language, t } from "../common/language.js";
import { gameName } from "../common/words.js";
import { stakeFields } from "./stakes.js";

function nameList(names, changed) {
  const list = h("ol.names");
  function row(name, seat) {
    const label = t("Player %(number)s", { number: seat + 1 });
    const input = h("input", {
      value: name,
      id: `name-${seat}`,
      placeholder: label,
      "aria-label": label,
      maxlength: facts.limits.name,
      autocomplete: "off",
      enterkeyhint: "next",
    });
    input.oninput = () => {
      names[seat] = input.value;
      if (names.every(Boolean) && names.length < facts.limits.players) list.append(row("", names.push("") - 1));
      changed();
    };
    input.onkeydown = (event) => {
      const next = document.getElementById(`name-${seat + 1}`);
      if (event.key !== "Enter" || !input.value || !next) return;
      event.preventDefault();
      next.focus();
    };
    const edited = (act) => () => {
      act();
      draw();
      changed();
    };
    const edit = (sign, id, title, act, disabled) =>
      button(sign, edited(act), { id: `${id}-${seat}`, "aria-label": `${title}: ${label}`, disabled });
    return h(
      "li",
      input,
      edit("↑", "up", t("Move up"), () => names.splice(seat - 1, 0, ...names.splice(seat, 1)), seat === 0),
      edit("✕", "remove", t("Remove"), () => names.splice(seat, 1)),
    );
  }
  function draw() {
    while (names.length < 3 || (names.every(Boolean) && names.length < facts.limits.players)) names.push("");
    fill(list, names.map(row));
  }
  draw();
  return Object.assign(list, { draw });
}

export function newGameView(main) {
  const last = live.state;
  let rules = last?.rules ?? (language === "da" ? "danish" : "french");
  // What has been chosen, for either game.
  const house = { ...last?.house_rules };
  let regulars = [];
  const names = last?.players.filter((name) => !last.left.includes(name)) ?? [];
  const seated = () => names.map((name) => name.trim()).filter(Boolean);
  const [games, chips, houseRules, stakes] = [h("div.grid"), h("div.row"), h("div.grid.wide"), stakeFields(last?.stake)];
  const list = nameList(names, draw);
  const blurbs = {
    french: t("2 to 10 players. Empty the pot, then give your tokens away."),
    danish: t("3 to 10 players. Empty the pot, then put your tokens back."),
  };

  function add(name) {
    const free = names.findIndex((one) => !one.trim());
    if (free >= 0) names[free] = name;
    list.draw();
    draw();
  }

  function draw() {
    if (!seated().includes(String(house.starter))) delete house.starter;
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
        .filter((name) => !seated().includes(name))
        .slice(0, 12)
        .map((name) => button(`+ ${name}`, () => add(name))),
    );
    fill(
      houseRules,
      rule("starter", [[null, t("thrown for")], ...seated().map((name) => [name, name])]),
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
      players: seated(),
      house_rules: Object.fromEntries(chosen),
      stake: stakes.stake(),
      following: live.state?.id ?? 0,
    });
  }

  main.className = "page narrow";
  fill(
    main,
    h("h1", t("New game")),
    h(
      "form.stack",
      { onsubmit },
      games,
      card(t("Players, clockwise"), list, chips),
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
