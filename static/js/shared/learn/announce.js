// Tells a screen reader the tutorial's latest words, once.
import { find, paragraph } from "../dom.js";

let lastSaid = "";

/** @param {string} text */
export function announce(text) {
  if (text === lastSaid) return;
  lastSaid = text;
  find("#announcer").replaceChildren(paragraph(text));
}
