import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["dist", "target"] },
  js.configs.recommended,
  { files: ["site/start.js"], languageOptions: { sourceType: "script", globals: globals.browser } },
  { files: ["site/offline.js"], languageOptions: { sourceType: "script", globals: globals.serviceworker } },
  { files: ["tests/*.js"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
