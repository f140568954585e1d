// The fields in which the players' names are typed, clockwise.
import { button, fill, h } from "../common/dom.js";
import { facts, t } from "../common/language.js";

/** @param {import("./seating.js").Seating} seating @param {() => void} changed */
export function nameList(seating, changed) {
  const list = h("ol.names");

  /** @param {import("./seating.js").Seat} seat @param {number} place */
  function row(seat, place) {
    const label = t("Player %(number)s", { number: place + 1 });
    const input = h("input", {
      value: seat.name,
      id: `name-${place}`,
      placeholder: label,
      "aria-label": label,
      maxlength: facts.limits.name,
      autocomplete: "off",
      list: "regulars",
      dir: "auto",
      enterkeyhint: "next",
    });
    input.oninput = () => {
      seat.name = input.value;
      seating.makeRoom();
      // The other rows stay as they are, since someone is typing in one.
      list.append(...seating.seats.map(row).slice(list.children.length));
      changed();
    };
    input.onkeydown = (event) => {
      const next = document.getElementById(`name-${place + 1}`);
      if (event.key !== "Enter" || !input.value || !next) return;
      event.preventDefault();
      next.focus();
    };
    const edited = (act) => () => {
      act();
      draw();
      changed();
    };
    const edit = (sign, id, title, act, disabled) =>
      button(sign, edited(act), { id: `${id}-${place}`, "aria-label": `${title}: ${label}`, disabled });
    return h(
      "li",
      input,
      edit("↑", "up", t("Move up"), () => seating.moveUp(place), place === 0),
      edit("✕", "remove", t("Remove"), () => seating.remove(place)),
    );
  }

  function draw() {
    fill(list, seating.seats.map(row));
  }

  draw();
  return { element: list, draw };
}
