// What the browser keeps between pages. Its user may have blocked storage, and then nothing is kept.

/** @template T @param {"localStorage" | "sessionStorage"} storage @param {string} key @returns {T | null} */
export function load(storage, key) {
  try {
    return JSON.parse(window[storage].getItem(key) ?? "null");
  } catch {
    return null;
  }
}

/** @param {"localStorage" | "sessionStorage"} storage @param {string} key @param {unknown} value */
export function save(storage, key, value) {
  try {
    window[storage].setItem(key, JSON.stringify(value));
  } catch {
    // The page works without it.
  }
}
