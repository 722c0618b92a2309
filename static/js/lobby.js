// Keeps the lobby's lists fresh.
const REFRESH_MS = 10_000;

async function refresh() {
  if (document.hidden) return;
  const response = await fetch(location.href).catch(() => null);
  if (!response?.ok) return;
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  const [shown, fresh] = [document, page].map((source) => source.getElementById("lists"));
  if (!fresh || fresh.innerHTML === shown.innerHTML) return;
  const focused = shown.contains(document.activeElement) && document.activeElement.getAttribute("href");
  shown.replaceWith(fresh);
  if (focused) fresh.querySelector(`[href="${focused}"]`)?.focus();
}

setInterval(refresh, REFRESH_MS);
document.addEventListener("visibilitychange", refresh);
