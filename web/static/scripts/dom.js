// Building elements. Strings only ever become text nodes, so a name can never be markup.
import { t } from "./language.js";

const SVG = new Set(["svg", "rect", "circle", "line", "polyline", "text"]);

export function h(selector, attributes, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = SVG.has(tag) ? document.createElementNS("http://www.w3.org/2000/svg", tag) : document.createElement(tag);
  element.classList.add(...classes.filter(Boolean));
  if (attributes?.constructor !== Object) return fill(element, attributes, children);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value ?? null);
    else if (name === "style") Object.entries(value).forEach((pair) => element.style.setProperty(...pair));
    else if (name.startsWith("aria-")) element.setAttribute(name, value);
    else if (value !== false && value != null) element.setAttribute(name, value === true ? "" : value);
  }
  return fill(element, children);
}

export function fill(element, ...children) {
  const focused = element.contains(document.activeElement) && document.activeElement.id;
  element.replaceChildren(...children.flat(Infinity).filter((child) => child || child === 0));
  if (focused) document.getElementById(focused)?.focus();
  return element;
}

export const button = (label, onclick, attributes = {}) => h("button", { type: "button", onclick, ...attributes }, label);
export const card = (title, ...children) => h("section.card.stack", title && h("h2", title), children);

export function select(label, options, current, onchange = null, name = null) {
  const list = h(
    "select",
    { name, onchange: () => onchange?.(options[list.selectedIndex][0]) },
    options.map(([value, text]) => h("option", { value: String(value), selected: value === current }, text)),
  );
  return Object.assign(h("label", label, list), { chosen: () => options[list.selectedIndex][0] });
}

export function closeDialog() {
  document.querySelector("dialog")?.remove();
}

export function dialog(title, ...children) {
  closeDialog();
  const top = h("div.top", h("h2", title), button("✕", closeDialog, { "aria-label": t("Close") }));
  const onclick = (event) => event.target === box && box.remove();
  const box = h("dialog", { "aria-label": title, onclick, onclose: () => box.remove() }, h("div.stack", top, children));
  document.body.append(box);
  box.showModal();
}

export function confirmed(question, label, act) {
  dialog(question, button(label, () => (closeDialog(), act()), { class: "danger", id: "confirm" }));
}

let toastTimer;
export function toast(text) {
  closeDialog();
  const box = Object.assign(document.getElementById("toast"), { textContent: text, hidden: false });
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (box.hidden = true), 4500);
}
