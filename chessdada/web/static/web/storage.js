// What the browser remembers. Storage may be switched off, and then it remembers nothing.

function shelf(storage) {
  return {
    get(key) {
      try {
        return JSON.parse(storage().getItem(key));
      } catch {
        return null;
      }
    },
    set(key, value) {
      try {
        storage().setItem(key, JSON.stringify(value));
      } catch {}
    },
  };
}

export const browserStorage = shelf(() => localStorage);
export const tabStorage = shelf(() => sessionStorage);
