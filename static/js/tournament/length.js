// Says how long the tournament in the form can take.
import { find } from "../shared/dom.js";

/** @type {HTMLFormElement} */
const form = find("[data-length]");
let asked = 0;

async function update() {
  const fields = new URLSearchParams([...new FormData(form)].map(([name, value]) => [name, String(value)]));
  for (const name of ["csrfmiddlewaretoken", "description", "entry_code", "name"]) fields.delete(name);
  const number = ++asked;
  const response = await fetch(`${form.dataset.length}?${fields}`).catch(() => null);
  const words = response?.ok ? await response.text() : "";
  if (number === asked) find(".length", form).textContent = words;
}

form.addEventListener("input", update);
update();
