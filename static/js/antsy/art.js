// Small pictures, put together from the page's sprite.
import { html, nothing, svg } from "../shared/lit.js";

export { glyph, glyphPath } from "../shared/icons.js";

const SHAPES = { four_way: "NESW", three_way: "NES", curve: "NE", straight: "NS", dead_end: "N" };
const HARMFUL = ["poison", "collapse", "infection", "invasion"];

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
  return html`<svg class="tile-picture ${HARMFUL.includes(tile) ? "harmful" : ""}" viewBox="-50 -50 100 100" aria-hidden="true">${drawing}</svg>`;
}

/** A segment with no drawing in the sprite shows its initial. */
export const segmentIcon = (name) => (document.getElementById(`icon-${name}`)
  ? svg`<use class="segment-icon" href="#icon-${name}"/>`
  : svg`<text y="6" fill="#2b1c12" font-size="17" font-weight="800" text-anchor="middle" transform="scale(1.5)">${name[0].toUpperCase()}</text>`);

export const segmentDot = ({ name, colour }) =>
  html`<svg class="segment-dot ${colour}" viewBox="-22 -22 44 44" aria-hidden="true"><circle r="22"/>${segmentIcon(name)}</svg>`;

export const seatMark = (seat) =>
  html`<svg class="mark seat-${seat}" viewBox="-11 -11 22 22" aria-hidden="true"><use href="#mark-${seat}"/></svg>`;
