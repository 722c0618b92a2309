// Small pictures, put together from the page's sprite.
import { html, nothing, svg } from "../lit.js";

const SHAPES = { four_way: "NESW", three_way: "NES", curve: "NE", straight: "NS", dead_end: "N" };
const HARMFUL = ["poison", "collapse", "infection", "invasion"];
const GLYPHS = {
  turn: "M6-3A7 7 0 1 0 7 2M7-8v5H2",
  in: "M-7 0H7M0-7V7",
  out: "M-7 0H7",
  fit: "M-8-3v-5h5M8-3v-5H3M-8 3v5h5M8 3v5H3",
  first: "M-6-6V6M5-6-1 0 5 6",
  back: "M3-6-3 0 3 6",
  forward: "M-3-6 3 0-3 6",
  last: "M6-6V6M-5-6 1 0-5 6",
};

const isChamber = (tile) => !(tile in SHAPES) && !HARMFUL.includes(tile);

/** A tile's outline, to be stroked once as a wall and once as a floor. */
export const hollow = ({ tile, openings }) =>
  svg`<use href="#way-${openings}"/>${isChamber(tile) ? svg`<use href="#cave"/>` : nothing}`;

export const contents = ({ tile, face_down }) =>
  isChamber(tile) ? svg`<use href="#art-${face_down ? "face_down" : tile}"/>` : nothing;

export const wholeTile = (laid) =>
  svg`<g class="walls">${hollow(laid)}</g><g class="floors">${hollow(laid)}</g>${contents(laid)}`;

export function tilePicture(tile) {
  const drawing = HARMFUL.includes(tile)
    ? svg`<use href="#art-${tile}" transform="scale(1.25)"/>`
    : wholeTile({ tile, openings: SHAPES[tile] ?? "N" });
  return html`<svg class="tile-picture" viewBox="-50 -50 100 100" aria-hidden="true">${drawing}</svg>`;
}

export const seatMark = (seat) =>
  html`<svg class="mark seat-${seat}" viewBox="-11 -11 22 22" aria-hidden="true"><use href="#mark-${seat}"/></svg>`;

export const glyphPath = (name) => svg`<path class="glyph" d="${GLYPHS[name]}"/>`;

export const glyph = (name) =>
  html`<svg class="glyph" viewBox="-10 -10 20 20" aria-hidden="true"><path d="${GLYPHS[name]}"/></svg>`;
