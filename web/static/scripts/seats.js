// The players round the table.
import { hand } from "./dice.js";
import { h } from "./dom.js";
import { t } from "./language.js";
import { pile } from "./tokens.js";
import { tokens } from "./words.js";

function shown(state, name) {
  if (state.left.includes(name)) return t("Has left");
  if (state.phase === "over" || !state.in_play.includes(name)) {
    const place = state.places.findIndex((group) => group.includes(name));
    return t("Place %(place)s", { place: state.places.slice(0, place).flat().length + 1 });
  }
  const of = (hands) => hands?.find(([who]) => who === name)?.[1];
  const now = of(state.contest?.hands) ?? of(state.hands);
  const past = !state.hands.length && of(state.last_round?.hands);
  return now ? hand(now) : past && hand(past, "past");
}

export function seats(state) {
  const count = state.players.length;
  const columns = (most) => Math.ceil(count / Math.ceil(count / most));
  return h("ol.seats", { style: { "--wide": columns(5), "--tall": columns(4) } }, state.players.map((name) => {
    const standing = state.phase === "over" && state.winners.includes(name) ? "won" : state.in_play.includes(name) ? "" : "gone";
    const held = state.tokens[name];
    return h(`li.seat.${standing}`, { "aria-current": name === state.to_play, "data-player": name },
      h("bdi.name", { title: name }, name),
      pile(held),
      h("span.count", { title: tokens(held) }, held),
      h("span.shown", shown(state, name)));
  }));
}
