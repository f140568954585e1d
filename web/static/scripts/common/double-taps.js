// A finger that has just tapped may tap again. For a moment a shield lies there and takes that tap: after any
// control but a key, and whenever another control comes to lie under it.
import { h } from "./dom.js";

const SHIELD_MS = 400;
const FINGER_STAYS_MS = 4000;
const CONTROLS = "button, a, summary";

const shield = h("div.shield", { onclick: raise, onmousedown: (event) => event.preventDefault() });
let finger = { x: 0, y: 0, at: Number.NEGATIVE_INFINITY, under: "" };
let [isRaised, timer] = [false, 0];

/** The same button may answer another question by now. */
function meaningOf(element) {
  const control = element?.closest(CONTROLS);
  return control ? `${control.id || control.textContent} ${control.closest("[data-about]")?.dataset.about}` : "";
}

function place() {
  // Everything outside an open dialog is inert.
  const parent = document.querySelector("dialog") ?? document.body;
  if (!isRaised) shield.remove();
  else if (shield.parentNode !== parent) parent.append(shield);
}

function raise() {
  Object.assign(shield.style, { left: `${finger.x}px`, top: `${finger.y}px` });
  isRaised = true;
  clearTimeout(timer);
  timer = setTimeout(() => {
    isRaised = false;
    place();
  }, SHIELD_MS);
  place();
}

function noteTap(event) {
  const isByKeyboard = !event.detail;
  if (isByKeyboard || event.target === shield) return;
  finger = { x: event.clientX, y: event.clientY, at: performance.now(), under: meaningOf(event.target) };
  const isControl = event.target.closest(CONTROLS) || event.target.matches("dialog");
  if (isControl && !event.target.closest("[data-repeats]")) raise();
}

function lookUnderTheFinger() {
  place();
  if (performance.now() - finger.at > FINGER_STAYS_MS) return;
  const top = document.elementsFromPoint(finger.x, finger.y).find((element) => element !== shield);
  const under = top?.matches("dialog") ? "outside the dialog" : meaningOf(top);
  if (under && under !== finger.under) raise();
  finger.under = under;
}

export function shieldTaps() {
  document.addEventListener("click", noteTap, { capture: true });
  new MutationObserver(lookUnderTheFinger).observe(document.body, { childList: true, subtree: true });
}
