// What the server wrote into the page, and translation by the English text.
export const facts = JSON.parse(document.getElementById("facts")?.textContent ?? "{}");
export const language = document.documentElement.lang;
// The reader's own way with dates and numbers, such as en-GB, if it is one of this language.
const locale = navigator.languages.find((tag) => tag.startsWith(language)) ?? language;

// French says d’Anne and qu’Anne.
const ELIDED = /\b([dD]|[qQ]u)e (%\((name|names|other|from|to)\)s)/g;
const VOWEL = /^[aeiouàâäåæéèêëîïôöøœùûü]/i;

/** @type {(text: string, values?: Record<string, any>) => string} */
export const t = (text, values = {}) => {
  const elided = (whole, word, slot, name) => (language === "fr" && VOWEL.test(values[name]) ? `${word}’${slot}` : whole);
  return (facts.catalogue[text] ?? text).replace(ELIDED, elided).replace(/%\((\w+)\)s/g, (_, name) => values[name]);
};

/** @type {(one: string, many: string, count: number, values?: object) => string} */
export const tn = (one, many, count, values = {}) =>
  t(new Intl.PluralRules(language).select(count) === "one" ? one : many, { count, ...values });

/** @param {string[]} names */
export const listed = (names) => new Intl.ListFormat(language).format(names);
/** @param {number} cents */
export const money = (cents, useGrouping = true) =>
  (cents / 100).toLocaleString(locale, { minimumFractionDigits: 2, useGrouping });
/** @param {string} time */
export const dated = (time) => new Date(time).toLocaleString(locale, { dateStyle: "medium", timeStyle: "short" });

export function speak(chosen) {
  // biome-ignore lint/suspicious/noDocumentCookie: the newer interface needs HTTPS
  document.cookie = `language=${chosen}; max-age=34560000; path=/; samesite=lax`;
  location.reload();
}
