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
  hint: "M-3 4C-3 1-6 0-6-3.5a6 5.5 0 0 1 12 0C6 0 3 1 3 4ZM-2 8h4",
  players: "M-3-1a3 3 0 1 0-.1 0ZM-9 7q0-5 6-5t6 5M4-7a3 3 0 0 1 0 6M6 2.5q3 1 3 4.5",
  story: "M-7-6H7M-7 0H7M-7 6H2",
  chat: "M-8-7H8V4H-1l-4 4V4h-3Z",
  rondel: "M0 8A8 8 0 1 0-.1 8ZM0-8V0l7 4M0 0-7 4",
  discards: "M-8-3H3V8H-8ZM-3-3v-5H8V3H3",
  more: "M-7 0h.5M0 0h.5M7 0h.5",
  leave: "M0-8h-7V8h7M-2 0H8M4-4l4 4-4 4",
};

/** @param {keyof GLYPHS} name */
export const glyphPath = (name) => svg`<path class="glyph" d="${GLYPHS[name]}"/>`;

/** @param {keyof GLYPHS} name */
export const glyph = (name) =>
  html`<svg class="glyph" viewBox="-10 -10 20 20" aria-hidden="true"><path d="${GLYPHS[name]}"/></svg>`;
