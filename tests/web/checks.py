"""What must hold on every screen."""

import os
from pathlib import Path

from axe_playwright_python.sync_playwright import Axe

LAYOUT_FAULTS = """() => {
  const faults = [], main = document.querySelector("main"), table = main.classList.contains("table");
  const name = (element) => element.id || element.className || element.tagName;
  const scope = document.querySelector("dialog") ?? document;
  for (const box of [document.documentElement, main, ...document.querySelectorAll("dialog")]) {
    if (box.scrollWidth > box.clientWidth + 1) faults.push(`${name(box)} is too wide`);
  }
  if (table && main.scrollHeight > main.clientHeight + 1) faults.push("the table is too tall");
  const parts = ".seat, .pot, .to-beat, .prompt, .thrown, .centre p, .why, .keypad, .actions";
  const boxes = [...document.querySelectorAll(parts)]
    .map((part) => [part, part.getBoundingClientRect()]).filter(([, box]) => box.width);
  boxes.forEach(([part, a], index) => boxes.slice(index + 1).forEach(([other, b]) => {
    const across = Math.min(a.right, b.right) - Math.max(a.left, b.left);
    const down = Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
    if (across > 2 && down > 2) faults.push(`${name(part)} overlaps ${name(other)}`);
  }));
  for (const target of scope.querySelectorAll("button, a, input, select, summary")) {
    if (!target.checkVisibility()) continue;
    if (Math.min(target.offsetWidth, target.offsetHeight) < 44) faults.push(`${name(target)} is too small to touch`);
    const spills = target.scrollWidth > target.clientWidth + 1;
    if (spills && target.matches("button:not(.bare)")) faults.push(`${name(target)} spills`);
  }
  return faults;
}"""


def check_layout(page):
    assert page.evaluate(LAYOUT_FAULTS) == []


def check_screen(page, name):
    """Layout and accessibility. Set SCREENSHOTS to a folder to keep a picture of each screen."""
    if folder := os.environ.get("SCREENSHOTS"):
        size, language = page.viewport_size["width"], page.get_attribute("html", "lang")
        page.screenshot(path=Path(folder) / f"{name}-{size}-{language}.png")
    check_layout(page)
    found = Axe().run(page).response["violations"]
    serious = [(one["id"], one["nodes"][0]["html"]) for one in found if one["impact"] in ("serious", "critical")]
    assert serious == []
