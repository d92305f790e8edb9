// A hook for Node's loader. It finds a module as the site does, which serves the `static` folders of
// all its apps as one. `STATIC_FOLDERS` lists them.

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { pathToFileURL } from "node:url";

const FOLDERS = process.env.STATIC_FOLDERS.split(delimiter);
const STAND_IN = new URL("practice-page-stand-in.js", import.meta.url).href;

export function resolve(specifier, context, nextResolve) {
  if (specifier === "./practice-page.js") return nextResolve(STAND_IN, context);
  const path = /^\.\.\/(.+)/.exec(specifier)?.[1];
  const file = path && FOLDERS.map((folder) => join(folder, path)).find(existsSync);
  return nextResolve(file ? pathToFileURL(file).href : specifier, context);
}
