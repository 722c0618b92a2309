// A form with data-api="METHOD /path" is sent to the API as JSON. The page then reloads, goes to
// data-then, where {id} is the answer's id, or saves the answer as the file data-download.
// With data-confirm, it asks first. The button that sends it may add fields, as JSON in data-fields.
// A field that the path names, as {name}, goes there and not in the JSON.

import { messageOf, send } from "./shared/api.js";
import { ask } from "./shared/dialog.js";
import { find, paragraph } from "./shared/dom.js";

/** @param {HTMLFormElement} form @param {HTMLElement | null} submitter */
function bodyOf(form, submitter) {
  const fields = /** @type {HTMLInputElement[]} */ ([...form.elements]).filter(
    (field) => field.name && (field.type !== "submit" || field === submitter),
  );
  /** @param {HTMLInputElement} field */
  const read = (field) =>
    field.type === "checkbox" ? field.checked : "number" in field.dataset ? Number(field.value) : field.value;
  const added = JSON.parse(submitter?.dataset.fields ?? "{}");
  return { ...Object.fromEntries(fields.map((field) => [field.name, read(field)])), ...added };
}

/** @param {string} name @param {unknown} data */
function download(name, data) {
  const href = URL.createObjectURL(new Blob([JSON.stringify(data, null, 1)], { type: "application/json" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
}

addEventListener("submit", async (event) => {
  const form = event.target;
  const { api, then, confirm, download: file } = form.dataset;
  if (!api) return;
  event.preventDefault();
  if (form.hasAttribute("aria-busy")) return;
  const action = find("button", form).textContent;
  if (confirm && !(await ask(action, [confirm], action))) return;
  form.setAttribute("aria-busy", "true");
  form.querySelector(".note.error")?.remove();
  try {
    const [method, path] = api.split(" ");
    const body = bodyOf(form, event.submitter);
    const filled = path.replace(/\{(\w+)\}/g, (_, name) => {
      const value = encodeURIComponent(body[name].trim());
      delete body[name];
      return value;
    });
    /** @type {{ id: string }} */
    const answer = await send(method, filled, body);
    if (file) download(file, answer);
    else if (then) location.assign(then.replace("{id}", answer.id));
    else location.reload();
  } catch (failure) {
    const note = Object.assign(paragraph(messageOf(failure)), { className: "note error" });
    note.setAttribute("role", "alert");
    form.append(note);
  }
  form.removeAttribute("aria-busy");
});
