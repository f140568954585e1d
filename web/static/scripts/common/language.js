// What the server wrote into the page, and translation by the English text.
export const facts = JSON.parse(document.getElementById("facts")?.textContent ?? "{}");
export const language = document.documentElement.lang;
// The reader's own way with dates and numbers, such as en-GB, if it is one of this language.
const locale = navigator.languages.find((tag) => tag.startsWith(language)) ?? language;

// French says d’Anne and qu’Anne.
const ELIDED = /\b([dD]|[qQ]u)e (%\((name|names|other|from|to)\)s)/g;
const VOWEL = /^[aeiouàâäåæéèêëîïôöøœùûü]/i;

const RIGHT_TO_LEFT = /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]/;

/** A name in Arabic or Hebrew would otherwise change places with the words and sums beside it. @param {any} name */
export const isolated = (name) => (RIGHT_TO_LEFT.test(name) && !name.includes("\u2068") ? `\u2068${name}\u2069` : name);

/** @type {(text: string, values?: Record<string, any>) => string} */
export const t = (text, values = {}) => {
  const elided = (whole, word, slot, name) => (language === "fr" && VOWEL.test(values[name]) ? `${word}’${slot}` : whole);
  return (facts.catalogue[text] ?? text).replace(ELIDED, elided).replace(/%\((\w+)\)s/g, (_, name) => isolated(values[name]));
};

/** @type {(one: string, many: string, count: number, values?: object) => string} */
export const tn = (one, many, count, values = {}) =>
  t(new Intl.PluralRules(language).select(count) === "one" ? one : many, { count, ...values });

/** @param {string[]} names */
export const listed = (names) => new Intl.ListFormat(language).format(names.map(isolated));
/** Until the table has chosen one, the language says which. */
export const currency = () => facts.currency ?? (language === "da" ? "DKK" : "EUR");
/** A sum as it is typed. @param {number} cents */
export const bareSum = (cents) => (cents / 100).toLocaleString(locale, { minimumFractionDigits: 2, useGrouping: false });
/** @param {number} cents */
export const money = (cents) =>
  (cents / 100).toLocaleString(locale, { style: "currency", currency: currency(), minimumFractionDigits: 2 });
/** @param {number} share */
export const percent = (share) => share.toLocaleString(locale, { style: "percent", maximumFractionDigits: 1 });
/** @param {string} time */
export const day = (time) => new Date(time).toLocaleDateString(locale, { dateStyle: "long" });
/** @param {string} time */
export const dated = (time) => new Date(time).toLocaleString(locale, { dateStyle: "medium", timeStyle: "short" });

export function speak(chosen) {
  // biome-ignore lint/suspicious/noDocumentCookie: the newer interface needs HTTPS
  document.cookie = `language=${chosen}; max-age=34560000; path=/; samesite=lax`;
  location.reload();
}
