// The wording, in both languages. Keys are those of the catalogue.

/** @type {Record<string, Record<string, string>>} */
const words = {};
let language = "en";

/** @param {typeof words} more */
export const addWords = (more) => Object.assign(words, more);

/** @param {string} lang */
export function useLanguage(lang) {
  return (document.documentElement.lang = language = lang === "ja" ? "ja" : "en");
}

/** Bare kana would run into the particle that follows. @param {string} names */
const polite = (names) => names.split("、").map((name) => (/(さん|ちゃん|くん|君|さま|様)$/.test(name) ? name : `${name}さん`)).join("、");

/** @param {string} key @param {Record<string, string | number>} values */
export const t = (key, values = {}) =>
  words[key][language].replace(/\{(\w+)(:さん)?\}/g, (_, name, form) => (form ? polite : String)(`${values[name]}`));
