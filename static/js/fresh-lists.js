// Keeps the part of a page with the id "lists" fresh.
import { find } from "./shared/dom.js";

const REFRESH_MS = 15_000;
const BURST_MS = 700;
const ERROR_KEPT_MS = 8000;
let isPlanned = false;
let isWaiting = false;
let refreshedAt = performance.now();
/** @type {number | null} */
let errorSeenAt = null;

/**
 * Whether replacing it would lose something that its reader has typed, or has yet to read.
 * @param {HTMLElement} lists
 */
function isInUse(lists) {
  errorSeenAt = lists.querySelector("[role=alert]") ? (errorSeenAt ?? performance.now()) : null;
  /** @type {NodeListOf<HTMLInputElement>} */
  const fields = lists.querySelectorAll("input:not([readonly], [hidden], [type=hidden], [type=checkbox])");
  return (
    lists.querySelector("[aria-busy]") ||
    (errorSeenAt !== null && performance.now() - errorSeenAt < ERROR_KEPT_MS) ||
    [...fields].some((field) => field === document.activeElement || field.value !== field.defaultValue)
  );
}

/** Tokens against forgery differ each time, and are no reason to replace it. @param {HTMLElement} lists */
const looksOf = (lists) => lists.outerHTML.replace(/name="(csrfmiddlewaretoken|nonce)" value="[^"]*"/g, "");

/** @param {HTMLElement} shown @param {HTMLElement} fresh */
function keepTicks(shown, fresh) {
  /** @type {(lists: HTMLElement) => NodeListOf<HTMLInputElement>} */
  const boxes = (lists) => lists.querySelectorAll("[type=checkbox]");
  for (const box of boxes(shown)) {
    if (box.checked === box.defaultChecked) continue;
    for (const same of boxes(fresh)) if (keyOf(same) === keyOf(box)) same.checked = box.checked;
  }
}

/** Finds a control again in a fresh copy. @param {HTMLElement} control */
function keyOf(control) {
  const name = control.getAttribute("aria-label") ?? control.getAttribute("name") ?? control.textContent;
  return `${control.getAttribute("href") ?? control.closest("form")?.dataset.api} ${name} ${control.getAttribute("value")}`;
}

async function refresh() {
  if (document.hidden) return;
  refreshedAt = performance.now();
  const response = await fetch(location.href).catch(() => null);
  if (!response?.ok) return;
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  const [shown, fresh] = [find("#lists"), page.getElementById("lists")];
  if (!fresh || looksOf(fresh) === looksOf(shown) || isInUse(shown)) return;
  /** @param {HTMLElement} lists @param {string} selector */
  const all = (lists, selector) => [...lists.querySelectorAll(selector)];
  const controls = "a, button, input, summary, [tabindex]";
  const focused = all(shown, controls).find((control) => control === document.activeElement);
  const [opened, scrolled] = [
    all(shown, "details").map((each) => each.hasAttribute("open")),
    all(shown, ".scrolls").map((each) => each.scrollLeft),
  ];
  for (const [index, each] of all(fresh, "details").entries()) each.toggleAttribute("open", opened[index] ?? false);
  keepTicks(shown, fresh);
  shown.replaceWith(fresh);
  for (const [index, each] of all(fresh, ".scrolls").entries()) each.scrollLeft = scrolled[index] ?? 0;
  if (focused)
    all(fresh, controls)
      .find((control) => keyOf(control) === keyOf(focused))
      ?.focus({ preventScroll: true });
}

/** One refresh serves a burst of changes. */
export function refreshShortly() {
  if (isPlanned) return;
  isPlanned = true;
  setTimeout(() => {
    isPlanned = false;
    refresh();
  }, BURST_MS);
}

/** For news that every reader gets. A page with many sets `data-pace`, in ms between refreshes. */
export function refreshInTurn() {
  if (isWaiting) return;
  isWaiting = true;
  const pace = Number(find("#lists").dataset.pace ?? 0);
  setTimeout(
    () => {
      isWaiting = false;
      refreshShortly();
    },
    // At random, or they would all ask at the same moment.
    Math.max(refreshedAt + pace - performance.now(), (Math.random() * pace) / 4),
  );
}

setInterval(refreshInTurn, REFRESH_MS);
document.addEventListener("visibilitychange", refreshShortly);
addEventListener("counts", refreshShortly);
// Going back can show a stored copy, whose times and buttons are those of long ago.
const [navigation] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
if (navigation?.type === "back_forward") refreshShortly();
