// Checks that scripts run in the oldest browsers that `package.json` lists, and that they can be
// minified and translated. Biome does the rest.

import compat from "eslint-plugin-compat";

// The plugin misses these, mostly because it cannot tell what type of object they are called on.
const NEWER_METHODS = [
  ...["toReversed", "toSorted", "toSpliced", "with", "groupBy", "fromAsync", "withResolvers"],
  ...["canParse", "checkVisibility", "requestSubmit", "showPopover", "hidePopover", "timeout"],
];
const TRANSLATION = "CallExpression[callee.name=/^[np]?gettext$/]";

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
        {
          selector: "TemplateLiteral TemplateLiteral",
          message: "The minifier would damage a template literal inside another.",
        },
        {
          selector: `TemplateLiteral ${TRANSLATION}`,
          message: "xgettext does not find a message inside a template literal.",
        },
        {
          selector: `${TRANSLATION}[arguments.0.type!="Literal"]`,
          message: "xgettext finds only a message that is written out as a plain string.",
        },
      ],
    },
  },
];
