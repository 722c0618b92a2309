// A form with data-api="METHOD /path" is sent to the API as JSON. The page then reloads, goes to
// data-then, where {id} is the answer's id, or saves the answer as the file data-download.
// With data-confirm, it asks first.
import { send } from "./shared/api.js";
import { ask } from "./shared/dialog.js";

function bodyOf(form, submitter) {
  const fields = [...form.elements].filter((field) => field.name && (field.type !== "submit" || field === submitter));
  const valueOf = (field) => (field.type === "checkbox" ? field.checked : "number" in field.dataset ? Number(field.value) : field.value);
  return Object.fromEntries(fields.map((field) => [field.name, valueOf(field)]));
}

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
  const deed = form.querySelector("button").textContent;
  if (confirm && !(await ask(deed, [confirm], deed))) return;
  form.setAttribute("aria-busy", "true");
  form.querySelector(".note.error")?.remove();
  try {
    const answer = await send(...api.split(" "), bodyOf(form, event.submitter));
    if (file) download(file, answer);
    else if (then) location.assign(then.replace("{id}", answer.id));
    else location.reload();
  } catch (failure) {
    const note = Object.assign(document.createElement("p"), { className: "note error", textContent: failure.message });
    note.setAttribute("role", "alert");
    form.append(note);
  }
  form.removeAttribute("aria-busy");
});
