// Each player's tokens, round by round.
import { h } from "../common/dom.js";
import { t } from "../common/language.js";

const COLOURS = ["#ffcf5c", "#8fd6ff", "#ff9a8a", "#a5e887", "#e0b0ff", "#ffffff", "#ffa94d", "#5eead4", "#f9a8d4", "#b8c0ff"];
const [LEFT, RIGHT, TOP, BOTTOM] = [30, 510, 12, 190];

/** `points` are the tokens at the start and after each round. A latecomer's line begins later. */
export function tokenChart(players, points) {
  const most = Math.max(2, ...points.flatMap(({ tokens }) => Object.values(tokens)));
  const x = (index) => LEFT + ((RIGHT - LEFT) * index) / (points.length - 1);
  const y = (count) => BOTTOM - ((BOTTOM - TOP) * count) / most;
  const levels = [0, Math.round(most / 2), most].map((count) => [
    h("line", { x1: LEFT, x2: RIGHT, y1: y(count), y2: y(count) }),
    h("text", { x: LEFT - 6, y: y(count) + 4, "text-anchor": "end" }, count),
  ]);
  const every = Math.ceil(points.length / 12);
  const numbers = points.map(({ round }, index) => index % every === 0 && h("text", { x: x(index), y: BOTTOM + 20, "text-anchor": "middle" }, round));
  // A hair apart, so that players with equal tokens do not hide each other.
  const lines = players.map((name, seat) =>
    h("polyline", { stroke: COLOURS[seat], points: points.map(({ tokens }, index) => (Object.hasOwn(tokens, name) ? `${x(index)},${y(tokens[name]) - seat * 1.2} ` : "")).join("") }));
  return [
    h("svg.chart", { viewBox: "0 0 520 215", role: "img", "aria-label": t("Tokens by round") }, levels, numbers, lines),
    h("ul.hands", players.map((name, seat) => h("li", h("i.swatch", { style: { background: COLOURS[seat] } }), name))),
  ];
}
