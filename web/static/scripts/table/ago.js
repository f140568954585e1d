// How long ago the throw was that a question is about.
import { live } from "../common/api.js";
import { h } from "../common/dom.js";
import { language, tn } from "../common/language.js";

const SECOND_MS = 1000;
const UNITS = /** @type {const} */ ([
  ["hour", 3600],
  ["minute", 60],
  ["second", 1],
]);
// Time is told in steps of this many seconds, so that the words do not flicker.
const STEP_SECONDS = 5;

function timeAgo(seconds) {
  const rounded = Math.max(1, Math.round(seconds / STEP_SECONDS)) * STEP_SECONDS;
  const [unit, length] = UNITS.find(([, length]) => rounded >= length) ?? UNITS[0];
  return new Intl.RelativeTimeFormat(language).format(-Math.round(rounded / length), unit);
}

/** The server counts up to the game's latest event, and the page counts on from there. @param {TableState} state @param {Ago} ago */
export function howLongAgo(state, { throws, seconds }) {
  const since = tn("%(count)s throw back", "%(count)s throws back", throws);
  // Nothing tells how long a game has been off the table.
  if (state.id !== live.state?.id) return h("span.ago", since);
  const words = () => {
    const time = timeAgo(seconds + (Date.now() - live.movedAt) / SECOND_MS);
    return `${since} · ${time}`;
  };
  // A screen reader must not read each tick aloud.
  const label = h("span.ago", { "aria-live": "off" }, words());
  const timer = setInterval(
    () => (label.isConnected ? label.replaceChildren(words()) : clearInterval(timer)),
    STEP_SECONDS * SECOND_MS,
  );
  return label;
}
