// The wording, in both languages. Keys are those of the catalogue.

/** @type {Record<string, Record<string, string>>} */
const words = { en: {}, ja: {} };
let language = "en";

/** @param {typeof words} more */
export function addWords(more) {
  for (const lang in words) Object.assign(words[lang], more[lang]);
}

/** @param {string} lang */
export function useLanguage(lang) {
  return (document.documentElement.lang = language = lang === "ja" ? "ja" : "en");
}

/** @param {string} key @param {Record<string, string | number>} values */
export const t = (key, values = {}) => words[language][key].replace(/\{(\w+)\}/g, (_, name) => String(values[name]));
