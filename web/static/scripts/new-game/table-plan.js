// The players round a picture of the table, which is the camera's own if one is running. A name moves by drag, taps or keys.
import { button, fill, h } from "../common/dom.js";
import { cameraView } from "../common/eye.js";
import { t } from "../common/language.js";
import { FULL_TURN } from "./seating.js";

const PICTURE_EVERY_MS = 700;
const DRAG_FROM_PIXELS = 8;
const KEY_DEGREES = { ArrowRight: 15, ArrowDown: 15, ArrowLeft: -15, ArrowUp: -15 };
const LETTERS_SHOWN = 7;
const RADIANS_IN_A_DEGREE = (2 * Math.PI) / FULL_TURN;

/** @param {string} name */
function shortened(name) {
  const letters = [...name.trim()];
  return letters.length > LETTERS_SHOWN ? `${letters.slice(0, LETTERS_SHOWN - 1).join("")}…` : letters.join("");
}

/** @param {HTMLElement} label @param {number} side */
function showAt(label, side) {
  label.style.setProperty("--right", Math.sin(side * RADIANS_IN_A_DEGREE).toFixed(3));
  label.style.setProperty("--up", Math.cos(side * RADIANS_IN_A_DEGREE).toFixed(3));
}

/** @param {import("./seating.js").Seating} seating @param {() => void} moved */
export function tablePlan(seating, moved) {
  const picture = cameraView(PICTURE_EVERY_MS, undefined, drawHint);
  const [labels, hint] = [h("div.contents"), h("p.caption", { id: "plan-hint", role: "status" })];
  const plan = h("div.plan", { role: "group", "aria-label": t("Places round the table") }, picture, h("div.cloth"), labels);
  /** @type {import("./seating.js").Seat | undefined} The player who was tapped, and goes where the next tap is. */
  let chosen;

  /** @param {MouseEvent} event */
  function sideOf({ clientX, clientY }) {
    const { x, y, width, height } = plan.getBoundingClientRect();
    return (Math.atan2(clientX - x - width / 2, y + height / 2 - clientY) / RADIANS_IN_A_DEGREE + FULL_TURN) % FULL_TURN;
  }

  function put(seat, side) {
    chosen = undefined;
    seating.put(seat, side, !picture.hidden);
    moved();
  }

  function nameLabel([seat, side]) {
    const id = () => `place-${seating.seats.indexOf(seat)}`;
    /** @type {PointerEvent | undefined} */
    let press;
    let isDragged = false;
    function onclick(event) {
      event.stopPropagation();
      if (chosen && chosen !== seat) return put(chosen, side);
      chosen = chosen ? undefined : seat;
      draw();
    }
    function onpointerdown(event) {
      press = event;
      label.setPointerCapture(event.pointerId);
    }
    function onpointermove(event) {
      isDragged ||= Boolean(press && Math.hypot(event.x - press.x, event.y - press.y) > DRAG_FROM_PIXELS);
      if (isDragged) showAt(label, sideOf(event));
    }
    function onpointerup(event) {
      press = undefined;
      if (isDragged) put(seat, sideOf(event));
    }
    function onkeydown(event) {
      if (!Object.hasOwn(KEY_DEGREES, event.key)) return;
      event.preventDefault();
      seating.move(seat, side + KEY_DEGREES[event.key], !picture.hidden);
      moved();
      document.getElementById(id())?.focus();
    }
    const label = button(shortened(seat.name), onclick, {
      id: id(),
      title: seat.name,
      "aria-label": seat.name,
      "aria-pressed": seat === chosen,
      "aria-keyshortcuts": Object.keys(KEY_DEGREES).join(" "),
      onpointerdown,
      onpointermove,
      onpointerup,
      onpointercancel: draw,
      onkeydown,
    });
    showAt(label, side);
    return label;
  }

  function drawHint() {
    const usual = picture.hidden ? t("Drag a name to change places.") : t("Drag each name to the side where that person sits.");
    fill(hint, chosen ? t("Tap where %(name)s sits.", { name: shortened(chosen.name) }) : usual);
  }

  function draw() {
    if (chosen && !seating.taken.includes(chosen)) chosen = undefined;
    fill(labels, [...seating.places].map(nameLabel));
    drawHint();
  }

  plan.onclick = (event) => chosen && put(chosen, sideOf(event));
  return { element: h("div.stack", plan, hint), draw };
}
