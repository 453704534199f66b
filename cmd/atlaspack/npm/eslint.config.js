import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  {
    languageOptions: { globals: globals.node },
    rules: { eqeqeq: "error", "no-shadow": "error", "no-var": "error", "prefer-const": "error" },
  },
  { files: ["test/game/**"], languageOptions: { globals: globals.browser } },
  { files: ["worker.js"], languageOptions: { globals: globals.worker } },
];
