// Small pictures, put together from the page's sprite.
import { html, nothing, svg } from "../shared/lit.js";

/** @type {Record<string, string>} */
const SHAPES = { four_way: "NESW", three_way: "NES", curve: "NE", straight: "NS", dead_end: "N" };
const HARMFUL = ["poison", "collapse", "infection", "invasion"];

/** @param {string} tile */
const isChamber = (tile) => !(tile in SHAPES) && !HARMFUL.includes(tile);

/**
 * A tile's outline, to be stroked once as a wall and once as a floor.
 * @param {{ tile: string, openings: string }} laid
 */
export const outline = ({ tile, openings }) =>
  svg`<use href="#way-${openings}"/>${isChamber(tile) ? svg`<use href="#cave"/>` : nothing}`;

/** @param {{ tile: string, face_down?: boolean }} laid */
export const contents = ({ tile, face_down }) =>
  isChamber(tile) ? svg`<use href="#art-${face_down ? "face_down" : tile}"/>` : nothing;

/** @param {{ tile: string, openings: string }} laid */
export const wholeTile = (laid) =>
  svg`<g class="walls">${outline(laid)}</g><g class="floors">${outline(laid)}</g>${contents(laid)}`;

/** @param {string} tile */
export function tilePicture(tile) {
  const drawing = HARMFUL.includes(tile)
    ? svg`<use href="#art-${tile}" transform="scale(1.25)"/>`
    : wholeTile({ tile, openings: SHAPES[tile] ?? "N" });
  return html`<svg class="tile-picture ${HARMFUL.includes(tile) ? "harmful" : ""}" viewBox="-50 -50 100 100" aria-hidden="true">${drawing}</svg>`;
}

/** A segment with no drawing in the sprite shows its initial. @param {string} name */
export const segmentIcon = (name) =>
  document.getElementById(`icon-${name}`)
    ? svg`<use class="segment-icon" href="#icon-${name}"/>`
    : svg`<text y="6" fill="#2b1c12" font-size="17" font-weight="800" text-anchor="middle" transform="scale(1.5)">${name[0].toUpperCase()}</text>`;

/** @param {Api.RondelSegment} segment */
export const segmentDot = ({ name, colour }) =>
  html`<svg class="segment-dot ${colour}" viewBox="-22 -22 44 44" aria-hidden="true"><circle r="22"/>${segmentIcon(name)}</svg>`;

/** @param {number} seat */
export const seatMark = (seat) =>
  html`<svg class="mark seat-${seat}" viewBox="-11 -11 22 22" aria-hidden="true"><use href="#mark-${seat}"/></svg>`;
