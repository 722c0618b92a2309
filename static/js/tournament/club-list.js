// Refuses a file that is too large before it is sent, and has a changed list previewed again.
import { gettext } from "../shared/i18n.js";

const file = document.querySelector("[data-most-bytes]");

file.form.addEventListener("input", ({ target }) => {
  const isTooLarge = file.files[0]?.size > Number(file.dataset.mostBytes);
  file.setCustomValidity(isTooLarge ? gettext("That file is too large. Save just the names or addresses, as CSV.") : "");
  if (target === file) file.form.elements.column.value = ""; // which was the old list's
  file.form.querySelector("[name=send]")?.remove();
});
