// A short result to pass on: by the device's share sheet, or else by the clipboard.
import { find } from "./dom.js";
import { gettext } from "./i18n.js";
import { html } from "./lit.js";

/** Shows the text as it will be sent, so that its owner can see that it spoils nothing. @param {string} text */
export const shareControl = (text) => html`<div class="to-share">
  <p>${text}</p>
  <button class="button" type="button" @click=${(event) => share(event, text)}>${gettext("Share")}</button>
  <span class="help" role="status"></span>
</div>`;

/** @param {MouseEvent} event @param {string} text */
async function share(event, text) {
  const control = /** @type {HTMLElement} */ (event.target.closest(".to-share"));
  if (await offered(text)) return;
  const said = (await copied(text, find("p", control))) ? gettext("Copied") : gettext("Copy the selected text.");
  find("[role=status]", control).textContent = said;
}

/** @param {string} text */
async function offered(text) {
  if (!("share" in navigator) || !matchMedia("(pointer: coarse)").matches) return false;
  try {
    await navigator.share({ text });
    return true;
  } catch (failure) {
    return failure instanceof DOMException && failure.name === "AbortError"; // its owner closed the sheet
  }
}

/** @param {string} text @param {HTMLElement} shown */
async function copied(text, shown) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    // The clipboard API is missing on plain HTTP, as on a home network.
    getSelection()?.selectAllChildren(shown);
    return document.execCommand("copy");
  }
}
