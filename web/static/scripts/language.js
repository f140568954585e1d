// What the server wrote into the page, and translation by the English text.
export const facts = JSON.parse(document.getElementById("facts").textContent);
export const language = document.documentElement.lang;

export function t(text, values = {}) {
  return (facts.catalogue[text] ?? text).replace(/%\((\w+)\)s/g, (_, name) => values[name]);
}

export function tn(one, many, count, values = {}) {
  return t(new Intl.PluralRules(language).select(count) === "one" ? one : many, { count, ...values });
}

export const listed = (names) => new Intl.ListFormat(language).format(names);
export const money = (cents) => (cents / 100).toLocaleString(language, { minimumFractionDigits: 2 });

export function speak(chosen) {
  document.cookie = `language=${chosen}; max-age=34560000; path=/; samesite=lax`;
  location.reload();
}
