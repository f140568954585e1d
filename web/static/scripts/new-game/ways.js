// A few named ways to play, and every house rule folded away beneath them.
import { button, fill, fold, h, select } from "../common/dom.js";
import { canApply, choiceName, ruleName } from "../common/house.js";
import { facts, t } from "../common/language.js";
import { calledAmong } from "../common/words.js";

/** Each way has an id, a name, a few words and its house rules. @type {() => Record<string, [string, string, string, object][]>} */
const ways = () => ({
  french: [
    ["book", t("By the book"), t("Match the leader’s throws"), {}],
    ["cafe", t("Café"), t("The ace counts as one"), { ace: "low" }],
    ["free", t("Le bon"), t("Stop when you like"), { followers: "free" }],
    ["quick", t("Quick"), t("A small pot, and one throw until it is empty"), { pot: 11, first_half_throws: 1 }],
  ],
  danish: [
    ["book", t("By the book"), t("No more throws than the leader"), {}],
    ["free", t("Le bon"), t("Stop when you like"), { followers: "free" }],
    ["quick", t("Quick"), t("Half as many tokens"), { pot: 5, tokens_each: 2 }],
  ],
});

/** @param {Record<string, any>} earlier the house rules of the last game */
export function houseFields(earlier) {
  // What has been chosen, for either game. Who started the last game says nothing of this one.
  let house = { ...earlier, starter: null };
  const [named, details] = [h("div.grid.ways"), h("div.grid.wide")];

  /** The rules that differ from that game's own. */
  function chosen(rules) {
    const { choices, defaults } = facts.games[rules];
    const differs = ([rule, value]) => rule in choices && value !== defaults[rule] && canApply(rule, { ...defaults, ...house });
    return Object.fromEntries(Object.entries(house).filter(differs).sort());
  }

  function draw(rules, players) {
    const { choices, defaults } = facts.games[rules];
    if (!players.includes(house.starter)) house.starter = null;
    const choose = (changed) => {
      house = changed;
      draw(rules, players);
    };
    const way = ([id, name, words, own]) =>
      button([h("b", name), h("span", words)], () => choose({ ...own, starter: house.starter }), {
        id: `way-${id}`,
        class: "game-choice",
        "aria-pressed": String(Object.entries(own).sort()) === String(Object.entries(chosen(rules))),
      });
    function rule(name, options) {
      const field = select(
        ruleName(name),
        options,
        house[name] ?? defaults[name],
        (value) => choose({ ...house, [name]: value }),
        name,
      );
      field.querySelector("select")?.setAttribute("id", `rule-${name}`);
      return field;
    }
    fill(named, ways()[rules].map(way));
    fill(
      details,
      rule("starter", [[null, t("thrown for")], ...players.map((name) => [name, calledAmong(players, name)])]),
      Object.entries(choices)
        .filter(([name]) => canApply(name, { ...defaults, ...house }))
        .map(([name, values]) =>
          rule(
            name,
            values.map((value) => [value, choiceName(name, value)]),
          ),
        ),
    );
  }

  return {
    element: [named, fold(t("Every house rule"), { id: "house-rules" }, details)],
    draw,
    rules: (game) => ({ ...chosen(game), starter: house.starter }),
  };
}
