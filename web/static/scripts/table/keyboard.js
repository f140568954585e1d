// Keys on a laptop press the same buttons as fingers do.
const BUTTONS = {
  " ": "stand",
  s: "stand",
  Enter: "count",
  u: "undo",
  r: "redo",
  n: "next-player",
  Backspace: "clear",
  Escape: "clear",
};
const DOUBLE_PRESS_MS = 400;
let confirmedAt = Number.NEGATIVE_INFINITY;

function isForTheBrowser(event) {
  const pressesFocused = event.target.closest?.("button:not(.bare), a, summary") && [" ", "Enter"].includes(event.key);
  const pressesDie = event.target.closest?.("button") && event.key === "Enter";
  return (
    event.ctrlKey ||
    event.metaKey ||
    event.altKey ||
    event.repeat ||
    event.target.closest?.("input, select") ||
    pressesFocused ||
    pressesDie
  );
}

/** @param {KeyboardEvent} event */
export function pressKey(event) {
  if (event.key === "Enter" && !(event.target instanceof HTMLInputElement)) {
    // The second would confirm the next question unseen.
    if (event.timeStamp - confirmedAt < DOUBLE_PRESS_MS) return event.preventDefault();
    confirmedAt = event.timeStamp;
  }
  if (isForTheBrowser(event)) return;
  // By position too, since a French keyboard needs Shift for its digits.
  const digit = /^(?:Digit)?([1-6])$/.exec(event.code)?.[1] ?? /^[1-6]$/.exec(event.key)?.[0];
  const id = document.querySelector("dialog") ? `pick-${digit}` : digit ? `key-${digit}` : BUTTONS[event.key];
  const target = document.getElementById(id);
  if (!target) return;
  event.preventDefault();
  target.click();
}
