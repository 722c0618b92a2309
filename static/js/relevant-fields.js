// Hides the fields of a new table or tournament that its other choices make pointless.
import { fieldsOf } from "./shared/dom.js";

/** @typedef {{ live: boolean, seats: number, rounds: number, options: string[] }} Game */
/** @typedef {Record<string, (chosen: Record<string, FormDataEntryValue>, game: Game) => boolean>} Rules */

/** @type {Rules} */
const TABLE = {
  turn_seconds: ({ pace }) => pace === "custom",
  bank_seconds: ({ pace, turn_seconds }) => pace === "custom" && turn_seconds !== "",
  min_rating: (chosen) => !chosen.private,
  max_rating: (chosen) => !chosen.private,
  bot_level: (chosen) => chosen.bots !== "0",
  burned_ants: (chosen) => chosen.first_player !== "random",
};
/** @type {Rules} */
const TOURNAMENT = {
  pace: (_, game) => !game.live,
  turn_seconds: ({ pace }, game) => !game.live && pace === "custom",
  bank_seconds: ({ pace }, game) => !game.live && pace === "custom",
  entrants: ({ format }, game) => format !== "swiss" || !game.live,
  round_minutes: ({ in_person }) => Boolean(in_person),
  rounds: ({ format }) => format === "swiss",
  late_joining: ({ format }) => format === "swiss",
  table_size: ({ format }) => format !== "round_robin",
  double: ({ format }) => format === "round_robin",
  all_at_once: ({ format }, game) => format === "round_robin" && !game.live,
};

const ONLINE_ONLY = [
  ...["pace", "turn_seconds", "bank_seconds", "round_seconds", "all_at_once", "entrants", "rated", "allow_bots"],
  ...["needs_good_record", "min_rating", "max_rating"],
];

/** Only a tournament's form has any. @type {(form: HTMLFormElement) => Record<string, Game>} */
const gamesOf = (form) => JSON.parse(form.dataset.games ?? "{}");

/** @param {HTMLFormElement} form */
function update(form) {
  const chosen = Object.fromEntries(new FormData(form));
  const games = gamesOf(form);
  const game = games[String(chosen.game)];
  const othersOptions = Object.values(games).flatMap((each) =>
    each === game && !chosen.in_person ? [] : each.options,
  );
  const unused = chosen.in_person ? ONLINE_ONLY : [];
  for (const field of form.querySelectorAll(".field")) {
    for (const input of /** @type {NodeListOf<HTMLInputElement>} */ (field.querySelectorAll("[name]"))) {
      const isRelevant = (game ? TOURNAMENT : TABLE)[input.name]?.(chosen, game) ?? !othersOptions.includes(input.name);
      field.hidden = (!isRelevant || unused.includes(input.name)) && !field.querySelector(".field-error");
      if (input.name === "table_size") input.closest("label")?.toggleAttribute("hidden", +input.value > game.seats);
    }
  }
}

/** Choosing a tournament's game also sets the fields that depend on it. @param {Event} event */
function followGame({ target }) {
  if (!(target instanceof HTMLInputElement && target.form?.matches("[data-length]"))) return;
  const { table_size, check_in, rounds, in_person, game: chosen } = fieldsOf(target.form);
  const game = gamesOf(target.form)[chosen.value];
  if (target.name === "game" || target === in_person) check_in.checked = game.live && !in_person.checked;
  if (target.name !== "game") return;
  rounds.value = String(game.rounds);
  if (Number(table_size.value) > game.seats) table_size.value = String(game.seats);
}

const updateAll = () => [...document.forms].forEach(update);
updateAll();
addEventListener("input", followGame, true); // before tournament/length.js reads the form
addEventListener("change", updateAll);
addEventListener("pageshow", updateAll); // going back restores the choices
