// Says how long the tournament in the form can take.
const form = document.querySelector("[data-length]");
let asked = 0;

async function update() {
  const fields = new URLSearchParams(new FormData(form));
  for (const name of ["csrfmiddlewaretoken", "description", "entry_code", "name"]) fields.delete(name);
  const number = ++asked;
  const response = await fetch(`${form.dataset.length}?${fields}`).catch(() => null);
  const words = response?.ok ? await response.text() : "";
  if (number === asked) form.querySelector(".length").value = words;
}

form.addEventListener("input", ({ target }) => {
  const { game, table_size, check_in } = form.elements;
  if (target.name === "game") {
    check_in.checked = game.value === "speedy_ants";
    if (game.value === "antsy" && table_size.value > 4) table_size.value = 4;
  }
  update();
});
update();
