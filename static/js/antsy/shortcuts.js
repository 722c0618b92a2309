// The keys and the focus while a turn is put together, in a match or a lesson.
import { focusFirst, isBrowserShortcut, operateControls } from "../shared/keyboard.js";

/** @param {KeyboardEvent} event */
const isWriting = (event) => event.target.closest(".chat, .notes, form");

/** @param {HTMLElement} root @param {() => Antsy.BoardScene["composer"]} current */
export function listenForShortcuts(root, current) {
  root.addEventListener("keydown", (event) => isWriting(event) || operateControls(event));
  root.addEventListener("keydown", (event) => {
    const composer = current();
    if (!composer || isBrowserShortcut(event) || isWriting(event)) return;
    const key = event.key.toLowerCase();
    if (key === "r") composer.turnTile();
    if (key === "u") composer.undo();
    if (key === "w") focusFirst(root, [".cursor"]);
    if (key === "h") root.querySelector(".hint-button")?.click();
    if (key === "escape") composer.choose(null);
  });
}

/**
 * The controls most likely to be wanted next, so that a turn takes few keys.
 * @param {Antsy.BoardScene["composer"]} composer
 */
export function likelyControls(composer) {
  if (composer?.hint) return ['[data-do="take-hint"]'];
  if (composer?.inSetup && composer.steps.length) return [".dock .check input"];
  if (composer?.choice) return [".target", "button.offer", ".options button", '.held[aria-pressed="true"]'];
  return [".hills button", "button.offer", '[data-do="turn"]', ".held.usable", '[data-do="confirm"]'];
}
