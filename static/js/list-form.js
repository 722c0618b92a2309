// Refuses a file that is too large before it is sent, and has a changed list previewed again.
import { fieldsOf, find } from "./shared/dom.js";
import { gettext } from "./shared/i18n.js";

/** @type {HTMLInputElement & { form: HTMLFormElement }} */
const file = find("[data-most-bytes]");

file.form.addEventListener("input", ({ target }) => {
  const isTooLarge = (file.files?.[0]?.size ?? 0) > Number(file.dataset.mostBytes);
  file.setCustomValidity(
    isTooLarge ? gettext("That file is too large. Save just the names or addresses, as CSV.") : "",
  );
  const { column, list, sheet } = fieldsOf(file.form);
  // Each was chosen for the old list.
  if (target === file || target === sheet) column.value = "";
  if (target === file || target === list) sheet.value = "";
  file.form.querySelector("[name=send]")?.remove();
});
