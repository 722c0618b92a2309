// Keeps the part of a page with the id "lists" fresh.
const REFRESH_MS = 15_000;
const GATHER_MS = 500;
let planned = null;

async function refresh() {
  if (document.hidden) return;
  const response = await fetch(location.href).catch(() => null);
  if (!response?.ok) return;
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  const [shown, fresh] = [document, page].map((source) => source.getElementById("lists"));
  if (!fresh || fresh.innerHTML === shown.innerHTML || shown.querySelector("[aria-busy], [role=alert]")) return;
  const controlsOf = (lists) => [...lists.querySelectorAll("a, button")];
  const keyOf = (control) => `${control.href ?? control.form?.dataset.api} ${control.textContent}`;
  const focused = controlsOf(shown).find((control) => control === document.activeElement);
  shown.replaceWith(fresh);
  if (focused) controlsOf(fresh).find((control) => keyOf(control) === keyOf(focused))?.focus();
}

function refreshShortly() {
  clearTimeout(planned);
  planned = setTimeout(refresh, GATHER_MS);
}

setInterval(refresh, REFRESH_MS);
document.addEventListener("visibilitychange", refreshShortly);
addEventListener("counts", refreshShortly);
