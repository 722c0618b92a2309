// Hides the fields of a new table or tournament that its other choices make pointless.
import { fieldsOf } from "./shared/dom.js";

/** @typedef {Record<string, (chosen: Record<string, FormDataEntryValue>) => boolean>} Rules */

/** @type {Rules} */
const TABLE = {
  min_rating: (chosen) => !chosen.private,
  max_rating: (chosen) => !chosen.private,
  bot_level: (chosen) => chosen.bots !== "0",
  burned_ants: (chosen) => chosen.first_player !== "random",
};
/** @type {Rules} */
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

/** @param {HTMLFormElement} form */
function update(form) {
  const chosen = Object.fromEntries(new FormData(form));
  const isRelevant = form.matches(".new-event") ? TOURNAMENT : TABLE;
  for (const field of form.querySelectorAll(".field")) {
    for (const input of /** @type {NodeListOf<HTMLInputElement>} */ (field.querySelectorAll("[name]"))) {
      field.hidden = isRelevant[input.name]?.(chosen) === false && !field.querySelector(".field-error");
      const isTooMany = chosen.game === "antsy" && Number(input.value) > 4;
      if (input.name === "table_size") input.closest("label")?.toggleAttribute("hidden", isTooMany);
    }
  }
}

/** Choosing a tournament's game also sets the fields that depend on it. @param {Event} event */
function followGame({ target }) {
  if (!(target instanceof HTMLInputElement && target.name === "game" && target.form?.matches("[data-length]"))) return;
  const { game, table_size, check_in } = fieldsOf(target.form);
  check_in.checked = game.value === "speedy_ants";
  if (game.value === "antsy" && Number(table_size.value) > 4) table_size.value = "4";
}

const updateAll = () => [...document.forms].forEach(update);
updateAll();
addEventListener("input", followGame, true); // before tournament/length.js reads the form
addEventListener("change", updateAll);
addEventListener("pageshow", updateAll); // going back restores the choices
