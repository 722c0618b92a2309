// Keeps a form from being sent twice, by a double click or by reloading its answer.
import "./proof-forms.js";
import "./relevant-fields.js";

const RESEND_AFTER_MS = 4000;
const sentAt = new WeakMap();

addEventListener("submit", (event) => {
  if (event.target.method !== "post" || event.defaultPrevented) return;
  if (event.timeStamp - sentAt.get(event.target) < RESEND_AFTER_MS) event.preventDefault();
  else sentAt.set(event.target, event.timeStamp);
});

if (document.querySelector("[data-shown-once]")) history.replaceState(null, "", location.href);
