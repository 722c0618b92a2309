// Keeps the part of a page with the id "lists" fresh.
const REFRESH_MS = 15_000;
const GATHER_MS = 700;
const ERROR_KEPT_MS = 8000;
let planned = null;
let errorSeenAt = null;

/** Whether replacing it would lose something that its reader has typed, or has yet to read. */
function isInUse(lists) {
  errorSeenAt = lists.querySelector("[role=alert]") ? errorSeenAt ?? performance.now() : null;
  const fields = [...lists.querySelectorAll("input:not([readonly], [hidden], [type=hidden])")];
  return lists.querySelector("[aria-busy]") || (errorSeenAt !== null && performance.now() - errorSeenAt < ERROR_KEPT_MS)
    || fields.some((field) => field === document.activeElement || field.value !== field.defaultValue);
}

async function refresh() {
  if (document.hidden) return;
  const response = await fetch(location.href).catch(() => null);
  if (!response?.ok) return;
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  const [shown, fresh] = [document, page].map((source) => source.getElementById("lists"));
  if (!fresh || fresh.outerHTML === shown.outerHTML || isInUse(shown)) return;
  const all = (lists, selector) => [...lists.querySelectorAll(selector)];
  const controls = "a, button, summary, [tabindex]";
  const keyOf = (control) => `${control.getAttribute("href") ?? control.form?.dataset.api} ${control.getAttribute("aria-label") ?? control.textContent}`;
  const focused = all(shown, controls).find((control) => control === document.activeElement);
  const [opened, scrolled] = [all(shown, "details").map((each) => each.open), all(shown, ".scrolls").map((each) => each.scrollLeft)];
  all(fresh, "details").forEach((each, index) => (each.open = opened[index] ?? false));
  shown.replaceWith(fresh);
  all(fresh, ".scrolls").forEach((each, index) => (each.scrollLeft = scrolled[index] ?? 0));
  if (focused) all(fresh, controls).find((control) => keyOf(control) === keyOf(focused))?.focus({ preventScroll: true });
}

/** One refresh serves a burst of changes. */
export function refreshShortly() {
  planned ??= setTimeout(() => {
    planned = null;
    refresh();
  }, GATHER_MS);
}

setInterval(refresh, REFRESH_MS);
document.addEventListener("visibilitychange", refreshShortly);
addEventListener("counts", refreshShortly);
// Going back can show a stored copy, whose times and buttons are those of long ago.
if (performance.getEntriesByType("navigation")[0]?.type === "back_forward") refreshShortly();
