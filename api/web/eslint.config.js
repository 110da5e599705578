import js from "@eslint/js";
import { configs as lit } from "eslint-plugin-lit";
import globals from "globals";

export default [
  { ignores: ["target"] },
  js.configs.recommended,
  lit["flat/recommended"],
  {
    languageOptions: { globals: globals.browser },
    rules: { eqeqeq: "error", "prefer-const": "error", "no-eval": "error", "no-implied-eval": "error" },
  },
];
