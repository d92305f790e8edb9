// Turns what was typed for a number into JSON.

/** Anything but a number is sent as it is, for the server to refuse in its own words. */
export function typedNumber(typed) {
  const text = typed
    .trim()
    .replace(/\s*½$/, ".5")
    .replace(/,(?=\d{0,2}$)/, ".");
  return /^-?(\d+\.?\d*|\.\d+)$/.test(text) && Number.isFinite(+text) ? +text : typed;
}
