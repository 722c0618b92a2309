// The server's clock. The device's own may be wrong, and may be reset while the page is open.

const TICK_MS = 1000;
const LONGEST_TRIP_MS = 5000;
const DATE_HEADER_LAG_MS = 2000; // it has whole seconds, and is written once a second

// Measured from Date, since performance.now() stands still while a phone sleeps.
let aheadMs = 0;
/** @type {number | null} */
let askedAtEpoch = null;

/** When the device thinks that the page opened. It moves if the device sleeps or its clock is set. */
const epoch = () => Date.now() - performance.now();

export const serverNow = () => Date.now() + aheadMs;
/** @param {string} time */
export const secondsUntil = (time) => (Date.parse(time) - serverNow()) / 1000;

/** @param {string} time */
export function setClock(time) {
  aheadMs = Date.parse(time) - Date.now();
}

/** `time` came with the page, which may be a stored copy, so it is checked too. @param {string} time */
export function startClock(time) {
  setClock(time);
  document.addEventListener("visibilitychange", () => (askedAtEpoch = null));
  setInterval(checkIfInDoubt, TICK_MS);
  checkIfInDoubt();
}

async function checkIfInDoubt() {
  if (document.hidden || (askedAtEpoch !== null && Math.abs(epoch() - askedAtEpoch) < TICK_MS)) return;
  askedAtEpoch = epoch();
  const askedAt = Date.now();
  /** @type {RequestInit} */
  const options = { method: "HEAD", cache: "no-store", signal: AbortSignal.timeout(LONGEST_TRIP_MS) };
  const response = await fetch("/healthz", options).catch(() => null);
  if (!response) {
    askedAtEpoch = null;
    return;
  }
  const [earliest, tripMs] = [Date.parse(response.headers.get("Date") ?? ""), Date.now() - askedAt];
  const isWrong = serverNow() < earliest || serverNow() > earliest + DATE_HEADER_LAG_MS + tripMs;
  if (isWrong) aheadMs = earliest + DATE_HEADER_LAG_MS / 2 - Date.now();
}
