// The players round the table. Each is a button.
import { hand } from "../common/dice.js";
import { h } from "../common/dom.js";
import { t } from "../common/language.js";
import { tokens } from "../common/words.js";
import { hasDepartures } from "./departures.js";
import { pile } from "./tokens.js";

/** @param {TableState} state @param {string} name */
export function placeOf({ places }, name) {
  const group = places.findIndex((names) => names.includes(name));
  return places.slice(0, group).flat().length + 1;
}

/** A player's hand, or where they stand if they have none. @param {TableState} state @param {string} name */
export function shown(state, name) {
  if (state.left.includes(name)) return t("Has left");
  if (state.sitting_out.includes(name)) return t("Sits out");
  if (state.phase === "over" || !state.in_play.includes(name)) return t("Place %(place)s", { place: placeOf(state, name) });
  /** @param {[string, string][] | undefined} hands */
  const among = (hands) => hands?.find(([who]) => who === name)?.[1];
  const now = state.contest?.players.includes(name) ? among(state.contest.hands) : among(state.hands);
  const past = !state.hands.length && among(state.last_round?.hands);
  return now ? hand(now) : past && hand(past, "past");
}

/** @param {TableState} state @param {(name: string) => void} tapped */
export function seats(state, tapped) {
  const count = state.players.length;
  const columns = (most) => Math.ceil(count / Math.ceil(count / most));
  const seat = (name, place) => {
    const isPlaying = state.in_play.includes(name) && !state.sitting_out.includes(name);
    const standing = state.phase === "over" && state.winners.includes(name) ? "won" : isPlaying ? "" : "gone";
    const isTied = state.round > 0 && state.contest?.players.includes(name);
    const isWorst = state.worst.includes(name);
    return h(
      `button.seat.${standing}.${isTied ? "tied" : ""}.${isWorst ? "worst" : ""}`,
      {
        type: "button",
        id: `seat-${place}`,
        disabled: !hasDepartures(state, name),
        onclick: () => tapped(name),
        "aria-haspopup": "dialog",
        "aria-current": name === state.to_play,
        "data-player": name,
      },
      h("bdi.name", { title: name }, name),
      pile(state.tokens[name]),
      h("span.count", { title: tokens(state.tokens[name]) }, state.tokens[name]),
      h("span.shown", shown(state, name), isWorst && h("span.badge", t("worst"))),
    );
  };
  const style = { "--wide": columns(5), "--tall": columns(4), "--narrow": count === 4 ? 2 : Math.min(count, 3) };
  return h("div.seats", { style, role: "group", "aria-label": t("Players") }, state.players.map(seat));
}
