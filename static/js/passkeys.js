// Around allauth's own scripts: says where passkeys cannot work, and why one did not.
import { find } from "./shared/dom.js";
import { gettext } from "./shared/i18n.js";

// A passkey belongs to a host name, so an address in numbers cannot have one.
const canWork = "PublicKeyCredential" in window && !/^[\d.]+$|^\[/.test(location.hostname);
for (const part of document.querySelectorAll("[data-if-passkeys]")) part.toggleAttribute("hidden", !canWork);
find("#no-passkeys").hidden = canWork;

document.addEventListener("allauth.error", (event) => {
  event.preventDefault();
  const { name } = /** @type {CustomEvent} */ (/** @type {Event} */ (event)).detail.exception;
  const note = find("#passkey-failed");
  note.hidden = false;
  note.textContent =
    name === "InvalidStateError"
      ? gettext("This device has a passkey for your account already.")
      : name === "NotAllowedError"
        ? gettext("That was cancelled, or this device has no passkey to offer.")
        : gettext("That did not work. Try again in a moment.");
});

// Enter presses this button too. allauth's script sends the form, once the device has answered.
document.querySelector("#mfa_webauthn_add")?.addEventListener("click", (event) => event.preventDefault());
