// The site's announcements: in the reader's time zone, and kept current on a page that stays open.
import { find } from "./shared/dom.js";
import { when } from "./shared/moment.js";

const CHECK_MS = 120_000;
const root = document.documentElement;
const banners = find(".banners");
const wordsOf = (/** @type {Node} */ node) => node.textContent?.trim();

/** @param {ParentNode} within */
function localise(within) {
  for (const time of within.querySelectorAll("time")) time.textContent = when(time.getAttribute("datetime") ?? "");
}

async function refresh() {
  if (document.hidden) return;
  const answer = await fetch("/banners/").catch(() => null);
  const text = answer?.ok ? await answer.text().catch(() => null) : null;
  if (text === null) return;
  const fresh = new DOMParser().parseFromString(text, "text/html").body;
  localise(fresh);
  // Nothing may move under a racer's finger.
  const isRacing = ["countdown", "race", "pause"].includes(find("main").dataset.phase ?? "");
  if (isRacing || wordsOf(fresh) === wordsOf(banners)) return;
  banners.replaceChildren(...fresh.childNodes);
  banners.hidden = !wordsOf(banners);
}

addEventListener("click", (event) => {
  const bell = banners.querySelector(".banner-bell");
  bell?.setAttribute("aria-expanded", String(event.target === bell && bell.getAttribute("aria-expanded") === "false"));
});
// Pages that fill the screen leave this much for it.
new ResizeObserver(() => root.style.setProperty("--banners", `${banners.offsetHeight}px`)).observe(banners);
localise(banners);
setInterval(refresh, CHECK_MS);
