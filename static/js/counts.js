// How many turns and notices are waiting: in the header, the tab's title and the app's icon.
import { get } from "./api.js";

const CHECK_MS = 60_000; // a broadcast can be lost
const LONGEST_RETRY_MS = 30_000;
const badgeOf = (name) => document.querySelector(`[data-count="${name}"]`);
const read = (name) => Number(badgeOf(name)?.textContent ?? 0);
let title = document.title.replace(/^\(\d+\) /, "");
let failures = 0;

export const counts = { my_turn: read("my_turn"), unread: read("unread") };

export function setTitle(words) {
  title = `${words} · Antsite`;
  drawTitle();
}

export function showCounts({ my_turn, unread }) {
  Object.assign(counts, { my_turn, unread });
  for (const [name, count] of Object.entries(counts)) badgeOf(name)?.replaceChildren(count || "");
  drawTitle();
  navigator.setAppBadge?.(my_turn).catch(() => {});
  dispatchEvent(new Event("counts"));
}

export const recount = () => get("/me/counts").then(showCounts, () => {});

export function startCounting() {
  connect();
  setInterval(recount, CHECK_MS);
  document.addEventListener("visibilitychange", () => document.hidden || recount());
}

function drawTitle() {
  document.title = counts.my_turn ? `(${counts.my_turn}) ${title}` : title;
}

function connect() {
  const socket = new WebSocket(`${location.origin.replace("http", "ws")}/ws/me`);
  socket.onmessage = (event) => {
    const frame = JSON.parse(event.data);
    failures = 0;
    if (frame.type === "counts") showCounts(frame);
  };
  socket.onclose = () => setTimeout(connect, Math.min(1000 * 2 ** failures++, LONGEST_RETRY_MS) * (0.5 + Math.random() / 2));
}
