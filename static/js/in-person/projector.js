// Nobody touches a projector, so a list that does not fit turns its own pages.
import "./live.js";
import { find } from "../shared/dom.js";

const PAGE_MS = 8000;
let turns = 0;

/** Where each screenful starts, so that every row is whole on one of them. @param {Element} list */
function pagesOf(list) {
  const starts = [0];
  for (const row of /** @type {HTMLCollectionOf<HTMLElement>} */ (list.children)) {
    const start = starts[starts.length - 1];
    const isCut = row.offsetTop + row.offsetHeight > start + list.clientHeight + 1;
    if (isCut && row.offsetTop > start) starts.push(row.offsetTop);
  }
  return starts;
}

function showPages() {
  for (const list of document.querySelectorAll("[data-turns-pages]")) {
    const starts = pagesOf(list);
    list.scrollTop = starts[turns % starts.length];
  }
}

function stayAwake() {
  // eslint-disable-next-line no-restricted-syntax -- without it, the device decides when to sleep
  if (!document.hidden) navigator.wakeLock?.request("screen").catch(() => {});
}

setInterval(() => {
  turns += 1;
  showPages();
}, PAGE_MS);
new MutationObserver(showPages).observe(find("#main"), { childList: true });
document.addEventListener("visibilitychange", stayAwake);
stayAwake();
