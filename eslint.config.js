// Checks that scripts run in the oldest browsers that `package.json` lists. Biome does the rest.

import compat from "eslint-plugin-compat";

// The plugin misses these, mostly because it cannot tell what type of object they are called on.
const NEWER_METHODS = [
  ...["toReversed", "toSorted", "toSpliced", "with", "groupBy", "fromAsync", "withResolvers"],
  ...["canParse", "checkVisibility", "requestSubmit", "showPopover", "hidePopover", "timeout"],
];

export default [
  { ignores: ["**/vendor", ".venv", "build"] },
  {
    files: ["**/static/**/*.js"],
    // Safari 15.4 reads the syntax of 2022, except for static blocks.
    languageOptions: { ecmaVersion: 2022 },
    plugins: { compat },
    rules: {
      "compat/compat": "error",
      "no-restricted-properties": ["error", ...NEWER_METHODS.map((property) => ({ property }))],
      "no-restricted-syntax": [
        "error",
        "StaticBlock",
        {
          selector: "Literal[value=/:has\\(/], TemplateElement[value.raw=/:has\\(/]",
          message: ":has() is not supported in Firefox 115.",
        },
      ],
    },
  },
];
