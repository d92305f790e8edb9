// Turns what was typed for a number into JSON.

/** Parses a typed number. Any other text is returned as it is, for the server to refuse. */
export function typedNumber(typed) {
  const text = typed
    .trim()
    .replace(/\s*½$/, ".5")
    .replace(/,(?=\d{0,2}$)/, ".");
  return /^-?(\d+\.?\d*|\.\d+)$/.test(text) && Number.isFinite(+text) ? +text : typed;
}
