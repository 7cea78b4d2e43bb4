// Holds the page's scripts to the browsers in package.json. tsconfig.json's `lib` does so for the language's built-ins.
import js from "@eslint/js";
import data from "@mdn/browser-compat-data/forLegacyNode";
import compat from "eslint-plugin-compat";
import globals from "globals";
import { readFileSync } from "node:fs";

const OLDEST = JSON.parse(readFileSync(new URL("package.json", import.meta.url))).browserslist
  .map((query) => query.replace("ios_saf", "safari_ios").split(" >= "));
// Lacking this, `compat` sees `navigator.locks` but not `node.checkVisibility()`: it knows no variable's type.
const USED_THROUGH_VARIABLES = /^(Node|Element|HTML\w*Element|Document|Event|AbortSignal|Response|Blob|URL\w*|\w*AudioContext)$/;

const isOld = ({ __compat: { support } }) =>
  OLDEST.every(([browser, version]) => [support[browser]].flat().some((each) => parseFloat(String(each?.version_added).replace("≤", "")) <= version));
const members = Object.entries(data.api).flatMap(([owner, all]) =>
  Object.entries(all).filter(([name]) => name !== "__compat").map(([name, feature]) => ({ owner, name, old: isOld(feature) })));
const old = new Set(members.filter((member) => member.old).map(({ name }) => name));
// A name of one word may well be the table's own, and a handler that is never called breaks nothing.
const tooNew = new Set(members.filter(({ owner, name }) => USED_THROUGH_VARIABLES.test(owner) && /^[a-z]+[A-Z]/.test(name) && !old.has(name))
  .map(({ name }) => name.replace("_static", "")));

export default [
  js.configs.recommended,
  compat.configs["flat/recommended"],
  {
    // Safari 14 has no class fields, and no `await` outside a function.
    languageOptions: { ecmaVersion: 2021, globals: { ...globals.browser, nacl: "readonly" } },
    rules: {
      eqeqeq: ["error", "smart"],
      "prefer-const": "error",
      "no-restricted-properties": ["error",
        ...["innerHTML", "insertAdjacentHTML"].map((property) => ({ property, message: "Players' text must stay text." })),
        ...[...tooNew].map((property) => ({ property, message: "The oldest browsers lack it." }))],
      "no-restricted-syntax": ["error", { selector: "ExportAllDeclaration[exported]", message: "Safari 14.0 lacks it." }],
    },
  },
  { files: ["companion/phone/static/start.js"], languageOptions: { ecmaVersion: 5, sourceType: "script", globals: { Promise: "readonly" } } },
];
