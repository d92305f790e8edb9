import assert from "node:assert/strict";
import { test } from "node:test";

globalThis.catalogue = {
  language: "fr",
  plural: (n) => n > 1,
  messages: {
    "%(giver)s helps %(name)s": "%(name)s reçoit l’aide de %(giver)s",
    "%(count)s move": ["%(count)s coup", "%(count)s coups"],
    "%(others)s or %(last)s": "%(others)s ou %(last)s",
    "result\x04Draw": "Nulle",
  },
};
const { decimal, gettext, ngettext, orList, percent, pgettext } = await import("../web/words.js");

test("a translation may put its placeholders in another order", () => {
  const text = gettext("%(giver)s helps %(name)s", { giver: "Ann", name: "Bob" });
  assert.equal(text, "Bob reçoit l’aide de Ann");
});

test("a message with no translation stays in English", () => {
  assert.equal(gettext("%(share)s%% done", { share: 40 }), "40% done");
  assert.equal(ngettext("%(count)s day", "%(count)s days", 0), "0 days");
});

test("a value is never read as a placeholder", () => {
  assert.equal(gettext("“%(text)s”", { text: "%(text)s 5%% $&" }), "“%(text)s 5%% $&”");
});

test("the language's own rule chooses the plural", () => {
  const texts = [0, 1, 2].map((count) => ngettext("%(count)s move", "%(count)s moves", count));
  assert.deepEqual(texts, ["0 coup", "1 coup", "2 coups"]);
});

test("a context tells two meanings apart", () => {
  assert.deepEqual([pgettext("result", "Draw"), pgettext("verb", "Draw")], ["Nulle", "Draw"]);
});

test("numbers have the language's decimal separator, and ratings are not grouped", () => {
  assert.equal(gettext("%(k)s, %(rating)s", { k: 2.5, rating: 1500 }), "2,5, 1500");
  assert.equal(decimal(1500.04, 1), "1500,0");
  assert.match(percent(0.4), /^40\s%$/);
});

test("a list of choices has the language's word before the last", () => {
  assert.deepEqual([["a"], ["a", "b", "c"]].map(orList), ["a", "a, b ou c"]);
});

test("a node stays a node, in the place that the translation gives it", () => {
  globalThis.document = {
    createDocumentFragment: () => Object.assign([], { append: Array.prototype.push }),
  };
  const link = { nodeType: 1 };
  const parts = gettext("%(giver)s helps %(name)s", { giver: link, name: "<b>" });
  assert.deepEqual([...parts].filter(Boolean), ["<b>", " reçoit l’aide de ", link]);
});
