// What the pages about the evening share: their tabs, following every change, and lists that go on.
import { button, fill, h } from "../common/dom.js";
import { t } from "../common/language.js";
import { latestOnly } from "../common/pacing.js";

/** Draw the tabs above these parts, and call `read` now and after each change. */
export function clubPage(main, current, parts, read) {
  const titles = { standings: t("Standings"), debts: t("Debts"), history: t("Games"), players: t("Players") };
  const tabs = Object.entries(titles).map(([hash, title]) =>
    h("a.button", { href: `#${hash}`, id: `tab-${hash}`, "aria-current": hash === current ? "page" : false }, title),
  );
  main.className = "page narrow";
  fill(main, h("div.stack", h("nav.tabs", { "aria-label": t("Standings and debts") }, tabs), parts));
  const update = latestOnly(read);
  update();
  return { update };
}

/** @param {string} name */
export const playerAddress = (name) => `#player/${encodeURIComponent(name)}`;

/**
 * A list of which the server gives one page at a time. It is read anew at each change, as far as it has been opened.
 * @param {string} key @param {(before: string) => Promise<any>} readPage
 */
export function pages(key, readPage) {
  let wanted = 1;
  async function read() {
    const first = await readPage("");
    let [items, more] = [first[key], first.more];
    for (let count = 1; count < wanted && more; count += 1) {
      const page = await readPage(`?before=${items.at(-1).id}`);
      [items, more] = [[...items, ...page[key]], page.more];
    }
    return { ...first, [key]: items, more };
  }
  function olderButton(label, update) {
    async function onclick({ currentTarget }) {
      currentTarget.disabled = true;
      wanted += 1;
      await update().finally(() => Object.assign(currentTarget, { disabled: false }));
    }
    return button(label, onclick, { id: `older-${key}` });
  }
  return { read, olderButton };
}
