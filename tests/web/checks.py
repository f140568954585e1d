"""What must hold on every screen."""

import os
from pathlib import Path

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

SIZES = [(1024, 768), (768, 1024), (360, 640), (667, 375)]
AXE = Axe().axe_script
SERIOUS_FAULTS = """async () => (await axe.run({ resultTypes: ["violations"] })).violations
  .filter(({ impact }) => ["serious", "critical"].includes(impact)).map(({ id, nodes }) => [id, nodes[0].html])"""
LAYOUT_FAULTS = """() => {
  const faults = [], main = document.querySelector("main"), table = main.classList.contains("table");
  const name = (element) => element.id || element.className || element.tagName;
  const scope = document.querySelector("dialog") ?? document;
  if (!main.innerText.trim()) faults.push("nothing has been drawn");
  for (const box of [document.documentElement, main, ...document.querySelectorAll("dialog")]) {
    if (box.scrollWidth > box.clientWidth + 1) faults.push(`${name(box)} is too wide`);
  }
  if ((table || main.matches(".tv")) && main.scrollHeight > main.clientHeight + 1) faults.push("the table is too tall");
  const parts = `.seat, .pot, .to-beat, .eye img, .still, .prompt, .thrown, .centre p, .why, .notice, .question,
    .keypad, .actions`;
  const boxes = [...document.querySelectorAll(parts)]
    .map((part) => [part, part.getBoundingClientRect()]).filter(([, box]) => box.width);
  boxes.forEach(([part, a], index) => boxes.slice(index + 1).forEach(([other, b]) => {
    const across = Math.min(a.right, b.right) - Math.max(a.left, b.left);
    const down = Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
    if (across > 2 && down > 2) faults.push(`${name(part)} overlaps ${name(other)}`);
  }));
  const inside = (a, b) => a.left > b.left - 2 && a.right < b.right + 2 && a.top > b.top - 2 && a.bottom < b.bottom + 2;
  for (const [part, box] of boxes) {
    if (!inside(box, main.getBoundingClientRect())) faults.push(`${name(part)} is cut off`);
  }
  for (const die of document.querySelectorAll(".seat .die")) {
    const seat = die.closest(".seat").getBoundingClientRect();
    if (!inside(die.getBoundingClientRect(), seat)) faults.push("a die sticks out");
  }
  for (const chip of document.querySelectorAll(".pot .chip")) {
    const pot = chip.closest(".pot").getBoundingClientRect(), radius = pot.width / 2;
    const { left, right, top, width } = chip.getBoundingClientRect();
    const far = Math.max(...[left, right].map((x) => Math.hypot(x - pot.x - radius, top - pot.y - radius)));
    if (width && far > radius) faults.push("tokens spill out of the pot");
  }
  const texts = document.createTreeWalker(scope.body ?? scope, NodeFilter.SHOW_TEXT), range = new Range();
  while (texts.nextNode()) {
    const text = texts.currentNode, holder = text.parentElement;
    if (!holder.checkVisibility() || holder.closest("option, svg, .moment, #address, noscript")) continue;
    const frame = holder.closest("button, .button, .seat, .tv-seat, .to-beat, .earlier, .card, .why, header");
    const label = holder.closest(".name, small");
    if (label && label.scrollWidth > label.clientWidth + 1) faults.push(`"${text.data}" is clipped`);
    for (const word of text.data.matchAll(/[\\p{L}\\d]+/gu)) {
      range.setStart(text, word.index);
      range.setEnd(text, word.index + word[0].length);
      if (range.getClientRects().length > 1) faults.push(`"${word[0]}" is broken`);
      const box = range.getBoundingClientRect();
      if (box.width && frame && !inside(box, frame.getBoundingClientRect())) faults.push(`"${word[0]}" sticks out`);
    }
  }
  for (const target of scope.querySelectorAll("button, a, input, select, summary")) {
    if (!target.checkVisibility()) continue;
    if (Math.min(target.offsetWidth, target.offsetHeight) < 44) faults.push(`${name(target)} is too small to touch`);
    const spills = target.scrollWidth > target.clientWidth + 1;
    if (spills && target.matches("button:not(.bare)")) faults.push(`${name(target)} spills`);
  }
  const pen = document.createElement("canvas").getContext("2d"), paddingAndArrow = 42;
  for (const option of scope.querySelectorAll("select option")) {
    const { fontSize, fontFamily } = getComputedStyle(option.parentElement), room = option.parentElement.clientWidth;
    pen.font = `${fontSize} ${fontFamily}`;
    if (room && pen.measureText(option.text).width > room - paddingAndArrow) faults.push(`"${option.text}" is clipped`);
  }
  return [...new Set(faults)];
}"""


def resize(page, size):
    page.set_viewport_size({"width": size[0], "height": size[1]})


def check_layout(page, name=""):
    """Set SCREENSHOTS to a folder to keep a picture of each screen that has a name."""
    where = name and f"{name}-{page.viewport_size['width']}-{page.evaluate('document.documentElement.lang')}"
    if name and (folder := os.environ.get("SCREENSHOTS")):
        page.screenshot(path=Path(folder) / f"{where.replace(' ', '-')}.png")
    faults = page.evaluate(LAYOUT_FAULTS)
    assert not faults, f"{where}: {faults}"


def check_screen(page, name):
    """Layout and accessibility. The second costs twenty times the first, so a screen need not have it at every size."""
    check_layout(page, name)
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE)
    faults = page.evaluate(SERIOUS_FAULTS)
    assert not faults, f"{name}: {faults}"


def expect_tokens(page, tokens):
    for name, count in tokens.items():
        expect(page.locator(f'.seat[data-player="{name}"] .count')).to_have_text(str(count))
