// Checks that styles work in the oldest browsers that `package.json` lists.

// A browser that lacks one of these passes over it, and the page is only a little plainer.
const HARMLESS = [
  "at-rules.page",
  "properties.resize",
  "properties.text-wrap",
  "selectors.-webkit-meter-bar",
  "selectors.-webkit-meter-optimum-value",
  // The plugin cannot tell a grid, where `start` has always worked, from a flex box.
  "properties.align-content.flex_context.start_end",
];

export default {
  ignoreFiles: ["**/vendor/**"],
  plugins: ["stylelint-browser-compat"],
  rules: {
    "plugin/browser-compat": [true, { allow: { features: HARMLESS, partialImplementation: true } }],
    // The plugin misses these.
    "declaration-property-value-disallowed-list": { "/.*/": ["/light-dark\\(|subgrid/"] },
    "max-nesting-depth": [0, { ignoreAtRules: ["media", "supports"] }],
  },
};
