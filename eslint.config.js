import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["*/", "!tsl_sim/"] },
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: {
      eqeqeq: "error",
      "prefer-const": "error",
      "no-eval": "error",
      // Users' text must never be parsed as markup.
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({ property })),
      ],
    },
  },
  { files: ["**/compile.js"], languageOptions: { globals: globals.node } },
];
