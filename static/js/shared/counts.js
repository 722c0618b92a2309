// How many turns and notices are waiting: in the header, the tab's title and the app's icon.
import { get } from "./api.js";
import { listen } from "./socket.js";

const CHECK_MS = 30_000; // a broadcast can be lost
/** @param {string} name */
const badgeOf = (name) => document.querySelector(`[data-count="${name}"]`);
/** @param {string} name */
const read = (name) => Number(badgeOf(name)?.textContent ?? 0);
let title = document.title.replace(/^\(\d+\) /, "");

/** @type {Api.Counts} */
export const counts = { my_turn: read("my_turn"), unread: read("unread"), table: null };

/** @param {string} words */
export function setTitle(words) {
  title = `${words} · ${document.querySelector('meta[name="application-name"]')?.getAttribute("content")}`;
  drawTitle();
}

/** @param {Api.Counts} counts */
export function showCounts({ my_turn, unread, table }) {
  Object.assign(counts, { my_turn, unread, table });
  for (const [name, count] of Object.entries({ my_turn, unread })) badgeOf(name)?.replaceChildren(String(count || ""));
  drawTitle();
  navigator.setAppBadge?.(my_turn).catch(() => {});
  dispatchEvent(new Event("counts"));
}

export const recount = () => get("/me/counts").then(showCounts, () => {});

export function startCounting() {
  listen("/ws/me", (frame) => frame.type === "counts" && showCounts(frame));
  setInterval(recount, CHECK_MS);
  document.addEventListener("visibilitychange", () => document.hidden || recount());
}

function drawTitle() {
  document.title = counts.my_turn ? `(${counts.my_turn}) ${title}` : title;
}
