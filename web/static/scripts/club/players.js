// Everyone who has played, and each one's own page.
import { api, Refusal } from "../common/api.js";
import { hand } from "../common/dice.js";
import { button, card, confirmed, dialog, fold, formDialog, h, refill, unlessGuest } from "../common/dom.js";
import { facts, percent, t, tn } from "../common/language.js";
import { debtList } from "./account.js";
import { pastGame } from "./history.js";
import { clubPage, playerAddress } from "./page.js";

const times = (count) => (count === 1 ? t("once") : t("%(count)s times", { count }));

function recordInWords({ games = 0, wins = 0, losses = 0, hands_421: best = 0, nenettes: worst = 0 }) {
  if (!games) return t("Has not finished a game yet.");
  const ended = (dice, count) =>
    count > 0 && tn("Has ended %(count)s turn on %(dice)s.", "Has ended %(count)s turns on %(dice)s.", count, { dice });
  const hands = [ended("421", best), ended("221", worst)];
  const played = tn("%(count)s game", "%(count)s games", games);
  return [t("Has played %(games)s, won %(wins)s and lost %(losses)s.", { games: played, wins, losses }), ...hands]
    .filter(Boolean)
    .join(" ");
}

const playerList = (players, attributes = {}) =>
  h(
    "ul.list",
    attributes,
    players.map((one) =>
      h(
        "li",
        h("a.button.past-game", { href: playerAddress(one.name) }, h("b", h("bdi", one.name)), h("span", recordInWords(one))),
      ),
    ),
  );

export function playersView(main) {
  const list = h("div.contents");
  return clubPage(main, "players", list, async () => {
    const { players } = await api("GET", "/players");
    players.sort((one, other) => one.name.localeCompare(other.name));
    const [shown, hidden] = [false, true].map((isHidden) => players.filter((one) => one.is_hidden === isHidden));
    refill(list, players, () =>
      card(
        t("Players"),
        players.length ? playerList(shown, { id: "records" }) : h("p.soft", t("No game has been started yet.")),
        hidden.length > 0 && fold(t("Hidden players"), { id: "hidden" }, playerList(hidden)),
      ),
    );
  });
}

// The page of a player who is being renamed from this device is left only once the new name is known.
let isRenaming = false;

async function rename(from, to) {
  isRenaming = true;
  try {
    location.replace(playerAddress((await api("POST", "/players/rename", { from, to })).name));
  } finally {
    isRenaming = false;
  }
}

function confirmMerging(name, other) {
  const words = t(
    "The games and debts of %(name)s go to %(other)s, and the name %(name)s is no longer shown. This cannot be undone.",
    { name, other },
  );
  confirmed(t("Are these one person?"), t("Merge them"), () => rename(name, other), words);
}

const othersThan = async (name) =>
  (await api("GET", "/players")).players.map((one) => one.name).filter((other) => other !== name);

function askName(name) {
  const field = h("input", { name: "name", value: name, maxlength: facts.limits.name, autocomplete: "off", dir: "auto" });
  async function save() {
    const { name: taken } = await api("GET", `/players/named?${new URLSearchParams({ name: field.value })}`);
    return taken && taken !== name ? confirmMerging(name, taken) : rename(name, field.value);
  }
  formDialog(t("Rename"), t("Save"), save, h("label", t("Name"), field));
}

async function askWhoToMergeWith(name) {
  const others = (await othersThan(name)).sort((one, other) => one.localeCompare(other));
  const choices = others.map((other) => button(other, () => confirmMerging(name, other), { "data-player": other }));
  dialog(t("Who is %(name)s really?", { name }), h("div.grid", choices));
}

function playerPage(player) {
  const { name, is_hidden: isHidden, best_hands: hands, latest } = player;
  const hide = () => api("POST", "/players/hide", { name, is_hidden: !isHidden });
  const handLine = ([dice, count]) => h("li", hand(dice), " ", times(count));
  return [
    h("h1", h("bdi", name)),
    h(
      "p",
      { id: "record" },
      recordInWords(player),
      player.games > 0 && ` ${t("That is a score of %(score)s.", { score: percent(player.score) })}`,
    ),
    isHidden &&
      h("p.soft", t("A hidden player is left out of the standings and is not offered for a new game. Debts still show.")),
    unlessGuest(
      h(
        "div.row",
        button(t("Rename"), () => askName(name), { id: "rename" }),
        button(t("Merge with another"), () => askWhoToMergeWith(name), { id: "merge" }),
        button(isHidden ? t("Show again") : t("Hide"), hide, { id: "hide" }),
      ),
    ),
    card(t("Debts"), debtList(player.owed, t("%(name)s owes nothing, and is owed nothing.", { name }))),
    hands.length > 0 && card(t("Best hands"), h("ul.hands", hands.map(handLine))),
    latest.length > 0 && card(t("Latest games"), h("ol.list", latest.map(pastGame))),
  ];
}

export function playerView(main, name = "") {
  const page = h("div.contents");
  return clubPage(main, "players", page, async () => {
    try {
      const player = await api("GET", `/player?${new URLSearchParams({ name })}`);
      refill(page, player, () => playerPage(player));
    } catch (error) {
      if (!(error instanceof Refusal && error.status === 404)) throw error;
      // They have been renamed on another device.
      if (page.isConnected && !isRenaming) location.replace("#players");
    }
  });
}
