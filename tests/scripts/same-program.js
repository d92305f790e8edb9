// Reads `{name: [source, minified]}` as JSON, and prints the names whose two texts parse differently.

import { json } from "node:stream/consumers";
import { Linter } from "eslint";

const PLACES = ["start", "end", "range", "loc", "parent", "tokens", "comments"];

function syntaxOf(text) {
  const linter = new Linter();
  linter.verify(text, {});
  const tree = linter.getSourceCode().ast;
  return JSON.stringify(tree, (key, value) => (PLACES.includes(key) ? undefined : value));
}

for (const [name, [source, minified]] of Object.entries(await json(process.stdin))) {
  if (syntaxOf(source) !== syntaxOf(minified)) console.log(name);
}
