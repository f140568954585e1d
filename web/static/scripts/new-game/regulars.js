// Those who have played before, to be picked and not typed.
import { api, live } from "../common/api.js";
import { button, fill, h } from "../common/dom.js";

const MOST_BUTTONS = 12;
let names = [];

// A known name that is typed in other capitals would respell its player everywhere, which is what Rename is for.
addEventListener("change", ({ target }) => {
  if (!(target instanceof HTMLInputElement && target.list?.id.startsWith("regulars"))) return;
  const known = names.find((name) => name.toLowerCase() === target.value.trim().toLowerCase());
  if (known && known !== target.value) Object.assign(target, { value: known }).dispatchEvent(new Event("input"));
});

/**
 * The latest to play get a button each. A field with `list="regulars"` offers them all as a name is typed.
 * @param {(name: string) => unknown} pick @param {() => string[]} seated
 */
export function regulars(pick, seated) {
  const element = h("div.row.regulars");
  function draw() {
    const free = names.filter((name) => !seated().includes(name));
    const options = free.map((value) => h("option", { value }));
    const buttons = free
      .slice(0, MOST_BUTTONS)
      .map((name) => button(["+ ", h("bdi", name)], () => pick(name), { "data-player": name }));
    fill(element, buttons, h("datalist", { id: element.closest("dialog") ? "regulars-in-dialog" : "regulars" }, options));
  }
  api("GET", "/players").then(({ players }) => {
    const shown = players.filter((one) => !one.is_hidden).map(({ name }) => name);
    // Whoever has left this game is the likeliest to come back.
    names = [...new Set([...(live.state?.left ?? []), ...shown])];
    draw();
  });
  return { element, draw };
}
