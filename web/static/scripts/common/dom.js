// Building elements. Strings only ever become text nodes, so a name can never be markup.
import { facts, t } from "./language.js";

/** @typedef {HTMLElement & Record<string, any>} Box */

const SVG = new Set(["svg", "rect", "circle", "line", "polyline", "text"]);
const TOAST_MS = 4500;

/** @type {(id: string) => Box} */
export const byId = (id) => /** @type {Box} */ (document.getElementById(id));

/** @type {(selector: string, ...attributesAndChildren: any[]) => Box} */
export const h = (selector, attributes, ...children) => {
  const [tag, ...classes] = selector.split(".");
  const made = SVG.has(tag) ? document.createElementNS("http://www.w3.org/2000/svg", tag) : document.createElement(tag);
  const element = /** @type {Box} */ (made);
  element.classList.add(...classes.filter(Boolean));
  if (attributes?.constructor !== Object) return fill(element, attributes, children);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value ?? null);
    else if (name === "style") for (const key in value) element.style.setProperty(key, value[key]);
    else if (name.startsWith("aria-")) element.setAttribute(name, value);
    else if (value !== false && value !== null && value !== undefined) element.setAttribute(name, value === true ? "" : value);
  }
  return fill(element, children);
};

/** @type {(element: Box, ...children: any[]) => Box} */
export const fill = (element, ...children) => {
  const focused = element.contains(document.activeElement) && document.activeElement?.id;
  element.replaceChildren(...children.flat(Number.POSITIVE_INFINITY).filter((child) => child || child === 0));
  if (focused) document.getElementById(focused)?.focus();
  return element;
};

/**
 * Only when the facts have changed: a button that is replaced under a finger loses its tap.
 * @type {(element: Box, facts: unknown, build: () => unknown) => void}
 */
export const refill = (element, facts, build) => {
  const key = JSON.stringify(facts);
  if (element.drawnFor !== key) Object.assign(fill(element, build()), { drawnFor: key });
};

/** @type {(label: unknown, onclick: (event: any) => unknown, attributes?: object) => Box} */
export const button = (label, onclick, attributes = {}) => h("button", { type: "button", onclick, ...attributes }, label);

/** @type {(title: unknown, ...children: unknown[]) => Box} */
export const card = (title, ...children) => h("section.card.stack", title && h("h2", title), children);

/** @type {(label: string, options: any[][], current: unknown, onchange?: ((value: any) => unknown) | null, name?: string) => Box} */
export const select = (label, options, current, onchange, name) => {
  const list = h(
    "select",
    { name, onchange: () => onchange?.(options[list.selectedIndex][0]) },
    options.map(([value, text]) => h("option", { value: String(value), selected: value === current }, text)),
  );
  return Object.assign(h("label", label, list), { chosen: () => options[list.selectedIndex][0] });
};

/** What changes something is not shown to a guest. @type {(...controls: unknown[]) => unknown} */
export const unlessGuest = (...controls) => !facts.is_guest && controls;

/** @type {(title: unknown, attributes: object, ...children: unknown[]) => Box} */
export const fold = (title, attributes, ...children) => h("details", attributes, h("summary", title), children);

/** A dialog with fields and one button. @type {(title: string, label: string, act: () => unknown, ...fields: unknown[]) => Box} */
export const formDialog = (title, label, act, ...fields) => {
  function onsubmit(event) {
    event.preventDefault();
    closingOnSuccess(act);
  }
  return dialog(title, h("form.stack", { onsubmit, novalidate: true }, fields, h("button.primary", { id: "save" }, label)));
};

export function closeDialog() {
  document.querySelector("dialog")?.remove();
}

/** @type {(title: string, ...children: unknown[]) => Box} */
export const dialog = (title, ...children) => {
  closeDialog();
  const top = h("div.top", h("h2", title), button("✕", closeDialog, { "aria-label": t("Close") }));
  const onclick = (event) => event.target === box && box.remove();
  const box = h("dialog", { "aria-label": title, onclick, onclose: () => box.remove() }, h("div.stack", top, children));
  document.body.append(box);
  box.showModal();
  return box;
};

/** A dialog stays, with what was typed in it, until its change is saved. It is sent once, however often it is tapped. */
export async function closingOnSuccess(act) {
  const box = /** @type {Box | null} */ (document.querySelector("dialog"));
  if (box?.hasAttribute("aria-busy")) return;
  box?.setAttribute("aria-busy", "true");
  try {
    await act();
    box?.remove();
  } finally {
    box?.removeAttribute("aria-busy");
  }
}

export function confirmed(question, label, act, warning = "") {
  dialog(
    question,
    warning && h("p", warning),
    button(label, () => closingOnSuccess(act), { class: "danger", id: "confirm" }),
  );
}

let toastTimer;

/** Over a dialog nothing else can be read, so there it goes inside. */
export function toast(text) {
  const inDialog = document.querySelector("dialog > div");
  inDialog?.querySelector(".problem")?.remove();
  if (inDialog) return inDialog.appendChild(h("p.problem", { role: "alert" }, text)).scrollIntoView({ block: "nearest" });
  const box = Object.assign(byId("toast"), { textContent: text, hidden: false });
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => Object.assign(box, { hidden: true }), TOAST_MS);
}
