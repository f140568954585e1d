// Entering the result of a game that was played at another table.
import { api, live, Refusal } from "../common/api.js";
import { formDialog, h, select } from "../common/dom.js";
import { facts, language, t } from "../common/language.js";
import { gameName } from "../common/words.js";
import { regulars } from "../new-game/regulars.js";
import { stakeFields } from "../new-game/stakes.js";

export function enterResult() {
  const games = ["french", "danish"].map((rules) => [rules, gameName(rules)]);
  const game = select(t("Game"), games, live.state?.rules ?? (language === "da" ? "danish" : "french"), null, "rules");
  const [list, stakes] = [h("ol.names.result"), stakeFields(live.state?.stake)];
  /** @type {Record<"name" | "tokens", import("../common/dom.js").Box>[]} */
  const rows = [];
  const taken = () => rows.filter(({ name }) => name.value.trim());
  const names = () => taken().map(({ name }) => name.value.trim());
  const picks = regulars(pick, names);

  function keepARowFree() {
    if (rows.length >= facts.limits.players || (rows.length > 1 && taken().length < rows.length)) return;
    const [place, label] = [rows.length, t("Player %(number)s", { number: rows.length + 1 })];
    const typed = {
      autocomplete: "off",
      maxlength: facts.limits.name,
      list: "regulars-in-dialog",
      dir: "auto",
      oninput: keepARowFree,
    };
    const name = h("input", { id: `name-${place}`, placeholder: label, "aria-label": label, ...typed });
    const tokens = h("input", {
      id: `tokens-${place}`,
      placeholder: t("Tokens"),
      "aria-label": `${t("Tokens")}: ${label}`,
      inputmode: "numeric",
      autocomplete: "off",
    });
    rows.push({ name, tokens });
    list.append(h("li", name, tokens));
    keepARowFree();
  }

  async function pick(name) {
    const free = rows.find((row) => !row.name.value.trim());
    if (!free) throw new Refusal(t("A table seats at most %(most)s players.", { most: facts.limits.players }));
    free.name.value = name;
    keepARowFree();
    picks.draw();
  }

  async function save() {
    const twice = names().find((name, place) => names().indexOf(name) < place);
    if (twice) throw new Refusal(t("Two players are both called %(name)s.", { name: twice }));
    const isHalfFilled = ({ name, tokens }) => (name.value.trim() ? !/^\s*\d+\s*$/.test(tokens.value) : tokens.value);
    if (rows.some(isHalfFilled)) throw new Refusal(t("Give each player a whole number of tokens."));
    const tokens = Object.fromEntries(taken().map((row) => [row.name.value.trim(), Number(row.tokens.value)]));
    const { id } = await api("POST", "/results", { rules: game.chosen(), tokens, stake: await stakes.stake() });
    location.hash = `game/${id}`;
  }

  keepARowFree();
  const how = h("p.soft", t("Give the tokens that each player held at the end. The fewest win."));
  formDialog(t("Enter another table’s result"), t("Save"), save, how, list, picks.element, game, stakes);
}
