// Tokens as stacks, and their flight from one pile to another.
import { h } from "../common/dom.js";

const STACK = 5;
const MOST_DRAWN = 25;

export function pile(count) {
  const drawn = Math.min(count, MOST_DRAWN);
  const stacks = Array.from({ length: Math.ceil(drawn / STACK) }, (_, stack) =>
    h("span", Array.from({ length: Math.min(STACK, drawn - stack * STACK) }, (_, level) => h("i.chip", { style: { "z-index": level } }))),
  );
  return h("div.pile", stacks);
}

function middle(element) {
  const box = element.getBoundingClientRect();
  return `translate(calc(${box.x + box.width / 2}px - 50%), calc(${box.y + box.height / 2}px - 50%))`;
}

/** `gains` pairs each pile's element with the tokens that it won or lost. */
export function fly(gains) {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  const each = (sign) => gains.flatMap(([element, gain]) => Array(Math.max(0, gain * sign)).fill(element));
  const [sources, targets] = [each(-1), each(+1)];
  sources.slice(0, MOST_DRAWN).forEach((source, index) => {
    const chip = document.body.appendChild(h("i.chip.flying"));
    const flight = { duration: 650, delay: index * 60, easing: "ease-in-out", fill: "both" };
    chip.animate({ transform: [middle(source), middle(targets[index])] }, flight).onfinish = () => chip.remove();
  });
}
