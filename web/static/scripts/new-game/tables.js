// Which table a game is played at. The routes act at once, so it is the screen that asks before it replaces a game.
import { isOfTonight, live, playBeside, seat } from "../common/api.js";
import { button, closingOnSuccess, dialog, h } from "../common/dom.js";
import { listed, t } from "../common/language.js";
import { stillSeated } from "../common/words.js";

/** @param {TableState | null | undefined} state */
const isInProgress = (state) => Boolean(state?.last_move && state.phase !== "over");

/** Other people who sat down there tonight will want their tablet, even between two games. */
const isOthers = (/** @type {TableState} */ state, /** @type {string[]} */ players) =>
  isOfTonight(state) && !state.players.some((name) => players.includes(name));

/** @type {(state: TableState, replace: () => unknown, beside?: () => unknown, atBoth?: string[]) => void} */
const ask = (state, replace, beside, atBoth = []) => {
  const names = listed(state.players);
  dialog(
    isInProgress(state) ? t("A game is being played") : t("Is this a second table?"),
    h("p", t("The table’s screen shows the game of %(names)s.", { names })),
    beside && [
      button(t("Play at a second table"), () => closingOnSuccess(beside), { id: "beside", class: !atBoth.length && "primary" }),
      atBoth.length > 0 && h("p.warning", t("%(names)s would then sit at both tables.", { names: listed(atBoth) })),
      h("p.soft", t("You tap the dice in on this device, and their game keeps its screen and the camera.")),
    ],
    button(t("Replace their game"), () => closingOnSuccess(replace), { id: "replace" }),
    isInProgress(state) && h("p.soft", t("It stays among the past games, and can be taken up again.")),
  );
};

export async function startGame(game) {
  const { state } = live;
  const beside = () => seat("/games", { ...game, beside: true });
  const replace = () => seat("/games", { ...game, following: state?.id ?? 0 });
  if (live.second) return state && isInProgress(state) ? ask(state, beside) : beside();
  if (!state || !(isInProgress(state) || isOthers(state, game.players))) return replace();
  // The form opens with the first table's names, and nobody plays at two tables at once.
  const atBoth = stillSeated(state).filter((name) => game.players.includes(name));
  return ask(state, replace, beside, atBoth);
}

/** @param {TableState} game */
export async function resumeGame(game) {
  const { first } = live;
  const replace = () => seat(`/games/${game.id}/resume`);
  function beside() {
    playBeside(game);
    location.hash = "";
  }
  if (!first || first.id === game.id) return replace();
  return live.second || isInProgress(first) || isOthers(first, game.players) ? ask(first, replace, beside) : replace();
}
