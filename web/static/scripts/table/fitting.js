// Names and sentences come in any length, so the table view shrinks what would not fit.
import { called } from "../common/words.js";

const SMALLEST_NAME = 0.6;
const SCALES = [1, 0.9, 0.8, 0.7];
// From this step on the hints go too.
const TIGHT_FROM = 1;

/** @param {HTMLElement} label */
function fitName(label) {
  for (const name of [label.title, called(label.title)]) {
    label.textContent = name;
    label.style.fontSize = "";
    // Fractions of a pixel are enough for an ellipsis.
    const room = label.getBoundingClientRect().width;
    label.style.width = "max-content";
    const share = room / label.getBoundingClientRect().width;
    label.style.width = "";
    if (share >= 1) return;
    label.style.fontSize = `${Math.max(SMALLEST_NAME, share * 0.96) * Number.parseFloat(getComputedStyle(label).fontSize)}px`;
    if (share * 0.96 >= SMALLEST_NAME + 0.1) return;
  }
}

/** @param {Element} box */
const overflows = (box) => box.scrollHeight > box.clientHeight + 1 || box.scrollWidth > box.clientWidth + 1;

/** @param {HTMLElement} main */
export function fit(main) {
  for (const [step, scale] of SCALES.entries()) {
    main.style.setProperty("--fit", String(scale));
    main.classList.toggle("tight", step >= TIGHT_FROM);
    if (![main, ...main.querySelectorAll(".stage, .centre, .side, .seats")].some(overflows)) break;
  }
  for (const label of main.querySelectorAll(".seat .name")) fitName(/** @type {HTMLElement} */ (label));
}
