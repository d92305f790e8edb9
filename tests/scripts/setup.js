// Runs before each test file, and gives the site's modules the little that they need of a browser.

import { register } from "node:module";

register("./static-files.js", import.meta.url);
globalThis.location = new URL("https://club.example");
