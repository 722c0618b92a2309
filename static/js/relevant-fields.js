// Hides the fields of a new table or tournament that its other choices make pointless.
const TABLE = {
  min_rating: (chosen) => !chosen.private,
  max_rating: (chosen) => !chosen.private,
  bot_level: (chosen) => chosen.bots !== "0",
  burned_ants: (chosen) => chosen.first_player !== "random",
};
const TOURNAMENT = {
  typing: ({ game }) => game !== "antsy",
  turn_seconds: ({ game }) => game !== "speedy_ants",
  entrants: ({ format }) => format !== "swiss",
  rounds: ({ format }) => format === "swiss",
  late_joining: ({ format }) => format === "swiss",
  table_size: ({ format }) => format !== "round_robin",
  double: ({ format }) => format === "round_robin",
  all_at_once: ({ game, format }) => format === "round_robin" && game !== "speedy_ants",
};

function update(form) {
  const chosen = Object.fromEntries(new FormData(form));
  const isRelevant = form.matches(".new-event") ? TOURNAMENT : TABLE;
  for (const input of form.querySelectorAll(".field [name]")) {
    const field = input.closest(".field");
    field.hidden = isRelevant[input.name]?.(chosen) === false && !field.querySelector(".field-error");
    if (input.name === "table_size") input.closest("label").hidden = chosen.game === "antsy" && input.value > 4;
  }
}

const updateAll = () => [...document.forms].forEach(update);
updateAll();
addEventListener("change", updateAll);
addEventListener("pageshow", updateAll); // going back restores the choices
