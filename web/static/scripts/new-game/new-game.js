// Starting a game: which one, who plays, in which way and for what.
import { live, Refusal } from "../common/api.js";
import { button, card, fill, h } from "../common/dom.js";
import { facts, language, t } from "../common/language.js";
import { gameName } from "../common/words.js";
import { nameList } from "./names.js";
import { regulars } from "./regulars.js";
import { Seating } from "./seating.js";
import { stakeFields } from "./stakes.js";
import { tablePlan } from "./table-plan.js";
import { startGame } from "./tables.js";
import { houseFields } from "./ways.js";

export function newGameView(main) {
  const last = live.state;
  let rules = last?.rules ?? (language === "da" ? "danish" : "french");
  const seating = new Seating(last);
  const [games, house, stakes] = [h("div.grid"), houseFields(last?.house_rules ?? {}), stakeFields(last?.stake)];
  const [list, plan] = [nameList(seating, draw), tablePlan(seating, drawWithNames)];
  const picks = regulars(add, () => seating.players);
  const tableIsFull = t("A table seats at most %(most)s players.", { most: facts.limits.players });
  const full = h("p.soft", { id: "full" }, tableIsFull);
  const blurbs = {
    french: t("2 to 10 players. Empty the pot, then give your tokens away."),
    danish: t("3 to 10 players. Empty the pot, then put your tokens back."),
  };

  function add(name) {
    if (!full.hidden) return Promise.reject(new Refusal(tableIsFull));
    seating.add(name);
    drawWithNames();
  }

  function drawWithNames() {
    list.draw();
    draw();
  }

  function gameButton(game) {
    function choose() {
      rules = game;
      draw();
    }
    const looks = { id: game, class: "game-choice", "aria-pressed": game === rules };
    return button([h("b", gameName(game)), h("span", blurbs[game])], choose, looks);
  }

  function draw() {
    full.hidden = seating.players.length < facts.limits.players;
    fill(games, ["french", "danish"].map(gameButton));
    plan.draw();
    picks.draw();
    house.draw(rules, seating.players);
  }

  async function onsubmit(event) {
    event.preventDefault();
    if (live.saves) return;
    const game = { rules, players: seating.players, sides: seating.sides, house_rules: house.rules(rules) };
    await startGame({ ...game, stake: await stakes.stake() });
  }

  main.className = "page";
  fill(
    main,
    h("h1", t("New game")),
    h(
      "form.stack",
      { onsubmit },
      games,
      card(t("Players, clockwise"), h("div.seating", h("div.stack", list.element, full, picks.element, stakes), plan.element)),
      card(t("Way to play"), house.element),
      h("button.primary", { id: "start" }, t("Start the game")),
    ),
  );
  draw();
}
