// A button with data-copy="ID" copies that input.
import { find } from "./dom.js";
import { gettext } from "./i18n.js";

addEventListener("click", async (event) => {
  const button = event.target.closest("[data-copy]");
  if (!button) return;
  /** @type {HTMLInputElement} */
  const input = find(`#${button.dataset.copy}`);
  input.select();
  try {
    await navigator.clipboard.writeText(input.value);
  } catch {
    // The clipboard API is missing on plain HTTP, as on a home network.
    if (!document.execCommand("copy")) return;
  }
  button.textContent = gettext("Copied");
});
