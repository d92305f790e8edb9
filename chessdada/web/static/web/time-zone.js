// Tells the server this browser's time zone, so that the next pages show times in it.

const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
const YEAR_SECONDS = 365 * 24 * 60 * 60;

// biome-ignore lint/suspicious/noDocumentCookie: The Cookie Store API needs HTTPS.
document.cookie = `time_zone=${timeZone}; path=/; max-age=${YEAR_SECONDS}; samesite=lax`;
