// Line icons for buttons.
import { html, svg } from "./lit.js";

const GLYPHS = {
  turn: "M6-3A7 7 0 1 0 7 2M7-8v5H2",
  in: "M-7 0H7M0-7V7",
  out: "M-7 0H7",
  fit: "M-8-3v-5h5M8-3v-5H3M-8 3v5h5M8 3v5H3",
  first: "M-6-6V6M5-6-1 0 5 6",
  back: "M3-6-3 0 3 6",
  forward: "M-3-6 3 0-3 6",
  last: "M6-6V6M-5-6 1 0-5 6",
  sound: "M-8-3h3l4-4V7l-4-4h-3ZM3-3q2 3 0 6M6-6q4.5 6 0 12",
  muted: "M-8-3h3l4-4V7l-4-4h-3ZM3-3l6 6M9-3 3 3",
  flag: "M-6 9V-8h13l-3 4.5L7 1H-6",
  leave: "M0-8h-7V8h7M-2 0H8M4-4l4 4-4 4",
};

/** @param {keyof GLYPHS} name */
export const glyphPath = (name) => svg`<path class="glyph" d="${GLYPHS[name]}"/>`;

/** @param {keyof GLYPHS} name */
export const glyph = (name) =>
  html`<svg class="glyph" viewBox="-10 -10 20 20" aria-hidden="true"><path d="${GLYPHS[name]}"/></svg>`;
