// Which control leads to the step that the server says comes next, and how to say so.
import { gettext } from "../../shared/i18n.js";
import { cellKey, tileSpentBy } from "../composer.js";
import { segmentName, tileName } from "../words.js";

export const TURN_IT = {
  control: '[data-do="turn"]',
  words: gettext("Good place! Now turn the tile: tap it, or press Turn tile."),
};

/** @param {Antsy.Choice | null} choice @param {Antsy.Step} step */
export function nextControl(choice, step) {
  const segment = step.to ?? (choice?.mode === "forbid" && step.segment);
  if (segment) {
    return {
      control: `[data-segment="${segment}"]`,
      words: gettext("Pick %(segment)s on the rondel.", { segment: segmentName(segment) }),
    };
  }
  /** @param {Antsy.Cell} cell */
  const space = (cell) => ({
    control: `.target[data-cell="${cellKey(cell)}"]`,
    words: gettext("Now pick the marked space on the board."),
  });
  const button = { control: `[data-do="${step.do}"]`, words: gettext("Press the marked button.") };
  if (choice?.mode === "infect" && step.infect) return space(step.infect);
  const tile = tileSpentBy(step);
  if (!tile) return choice?.mode === step.do && step.x !== undefined ? space(step) : button;
  if (choice?.tile === tile && step.do === "salvage") {
    return {
      control: `.swaps [data-tile="${step.tile}"]`,
      words: gettext("Now pick the %(tile)s from the discards.", { tile: tileName(step.tile) }),
    };
  }
  if (choice?.tile === tile) return step.x !== undefined ? space(step) : button;
  return {
    control: `.held[data-tile="${tile}"]`,
    words: gettext("Pick the %(tile)s from your hand.", { tile: tileName(tile) }),
  };
}

/** @param {HTMLElement} root @param {string | undefined} control */
export function pointAt(root, control) {
  const wanted = control ? root.querySelector(control) : null;
  for (const marked of root.querySelectorAll("[data-pointed]"))
    if (marked !== wanted) marked.removeAttribute("data-pointed");
  wanted?.setAttribute("data-pointed", "");
}
