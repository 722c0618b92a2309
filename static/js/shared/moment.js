// A time in the reader's zone: their account's, or else their device's.

/** @param {string} time */
export const when = (time) =>
  new Date(time).toLocaleString(document.documentElement.lang, {
    weekday: "short",
    day: "numeric",
    month: "short",
    hour: "2-digit",
    minute: "2-digit",
    timeZoneName: "short",
    timeZone: document.documentElement.dataset.zone,
  });
