// Starting a game: which one, who plays, and, tucked away, the stakes and house rules.
import { api, live, seat } from "./api.js";
import { button, card, fill, h, select } from "./dom.js";
import { choiceName, ruleName } from "./house.js";
import { facts, language, t } from "./language.js";
import { gameName } from "./words.js";

function nameList(names, changed) {
  const list = h("ol.names");
  function row(name, seat) {
    const label = t("Player %(number)s", { number: seat + 1 });
    const input = h("input", { value: name, id: `name-${seat}`, placeholder: label, "aria-label": label, maxlength: facts.limits.name, autocomplete: "off", enterkeyhint: "next" });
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
    const edit = (sign, id, title, act, disabled) => button(sign, () => (act(), draw(), changed()), { id: `${id}-${seat}`, "aria-label": `${title}: ${label}`, disabled });
    return h("li", input,
      edit("↑", "up", t("Move up"), () => names.splice(seat - 1, 0, ...names.splice(seat, 1)), seat === 0),
      edit("✕", "remove", t("Remove"), () => names.splice(seat, 1)));
  }
  function draw() {
    while (names.length < 3 || (names.every(Boolean) && names.length < facts.limits.players)) names.push("");
    fill(list, names.map(row));
  }
  draw();
  return Object.assign(list, { draw });
}

function stakeFields(last) {
  const box = h("div.grid");
  let kind = last?.kind ?? null;
  const was = (which, value, otherwise) => (last?.kind === which ? value : otherwise);
  const inputs = {
    sips: [t("Sips for each token left"), h("input", { type: "number", name: "sips", min: 1, max: 100, required: true, value: was("sips", last?.amount, 1) })],
    money: [t("Money for each token left"), h("input", { type: "number", name: "money", min: 0.01, max: 10000, step: 0.01, required: true, value: was("money", last?.amount / 100, 0.1) })],
    chore: [t("The loser's chore"), h("input", { name: "chore", maxlength: 60, required: true, value: was("chore", last?.chore, t("the washing-up")) })],
  };
  const kinds = [[null, t("the honour")], ["sips", t("sips")], ["money", t("money")], ["chore", t("a chore")]];
  const choice = select(t("Play for"), kinds, kind, (chosen) => ((kind = chosen), draw()), "stake");
  const draw = () => fill(box, choice, kind && h("label", inputs[kind]));
  const read = (value) => (kind === "chore" ? { chore: value } : { amount: Math.round(value * (kind === "money" ? 100 : 1)) });
  return Object.assign(draw(), { stake: () => kind && { kind, ...read(inputs[kind][1].value) } });
}

export function newGameView(main) {
  const last = live.state;
  let rules = last?.rules ?? (language === "da" ? "danish" : "french");
  let house = { ...last?.house_rules };
  let regulars = [];
  const names = [...(last?.players ?? [])];
  const seated = () => names.map((name) => name.trim()).filter(Boolean);
  const [games, chips, houseRules, stakes] = [h("div.grid"), h("div.row"), h("div.grid.wide"), stakeFields(last?.stake)];
  const list = nameList(names, draw);
  const blurbs = { french: t("2 to 10 players. Empty the pot, then give your tokens away."), danish: t("3 to 10 players. Empty the pot, then put your tokens back.") };

  function add(name) {
    const free = names.findIndex((one) => !one.trim());
    if (free >= 0) names[free] = name;
    list.draw();
    draw();
  }

  function draw() {
    if (!seated().includes(house.starter)) delete house.starter;
    const { choices, defaults } = facts.games[rules];
    const choose = (game) => () => (game !== rules && (house = {}), (rules = game), draw());
    const rule = (name, options) => select(ruleName(name), options, house[name] ?? defaults[name], (value) => (house[name] = value), name);
    fill(games, ["french", "danish"].map((game) =>
      h("button.game-choice", { type: "button", id: game, "aria-pressed": game === rules, onclick: choose(game) }, h("b", gameName(game)), h("span", blurbs[game]))));
    fill(chips, regulars.filter((name) => !seated().includes(name)).slice(0, 12).map((name) => button(h("span.clipped", `+ ${name}`), () => add(name))));
    fill(houseRules,
      rule("starter", [[null, t("thrown for")], ...seated().map((name) => [name, name])]),
      Object.entries(choices).map(([name, values]) => rule(name, values.map((value) => [value, choiceName(name, value)]))));
  }

  function onsubmit(event) {
    event.preventDefault();
    seat("/games", { rules, players: seated(), house_rules: house, stake: stakes.stake(), following: live.state?.id ?? 0 });
  }

  main.className = "page narrow";
  fill(main, h("h1", t("New game")), h("form.stack", { onsubmit }, games,
    card(t("Players, clockwise"), list, chips),
    h("button.primary", { id: "start" }, t("Start the game")),
    h("div.card",
      h("details", { open: Boolean(last?.stake) }, h("summary", t("Stakes")), stakes),
      h("details", { open: Object.keys(house).length > 0 }, h("summary", t("House rules")), houseRules))));
  draw();
  api("GET", "/players").then(({ players }) => ((regulars = players.map(({ name }) => name)), draw()));
}
