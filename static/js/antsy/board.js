// The board. It draws what it is given and knows no rules.

import { gettext } from "../shared/i18n.js";
import { glyph, glyphPath } from "../shared/icons.js";
import { html, nothing, svg } from "../shared/lit.js";
import { contents, outline, wholeTile } from "./art.js";
import { at } from "./camera.js";
import { cursorView, tryTappedCell } from "./cell-cursor.js";
import { cellKey } from "./composer.js";
import { smallRondel } from "./rondel.js";
import { describeTile, hillName, place, playerName, sides, tileName } from "./words.js";

/** @type {Record<string, number>} */
const TURNS = { N: 0, E: 90, S: 180, W: 270 };
const LONGEST_NAME = 12;
/** @param {string} look @param {Antsy.Cell} [cell] */
const square = (look, cell) =>
  svg`<rect class=${look} x="-47" y="-47" width="94" height="94" rx="16" transform=${cell ? at(cell) : nothing} />`;

/** The cells that some steps touched. @param {Antsy.Step[]} steps */
export const cellsOf = (steps) => steps.flatMap((step) => [step.x === undefined ? [] : step, step.infect ?? []].flat());

/** @param {Antsy.BoardScene} scene @param {Site.View} overlay */
export function boardView(scene, overlay) {
  const { match, ruleset, state, recent, composer, online } = scene;
  const settled = state.hills.filter((hill) => hill.seat !== null);
  const outlines = [...state.board, ...settled.map((hill) => ({ ...hill, tile: "dead_end", openings: hill.opens }))];
  /** All walls go under all floors, so that neighbouring tunnels run into each other. @param {string} name */
  const layer = (name) =>
    outlines.map(
      (laid) =>
        svg`<g class="${name} seat-${laid.seat}" transform=${at(laid)} data-at=${cellKey(laid)}>${outline(laid)}</g>`,
    );
  return html`
    <div class="viewport">
      <svg class="board" data-rapid tabindex="0" role="group" aria-label=${gettext("Board. The arrow keys move it; plus and minus zoom.")}
           @click=${(event) => tryTappedCell(event, composer)}>
        <rect class="ground" fill="url(#soil)"/>
        <g aria-hidden="true">
          <rect class="mat" x="-146" y="-146" width="292" height="292" rx="44"/>
          ${recent.map((cell) => square("recent", cell))}
          ${cellsOf(composer?.steps ?? []).map((cell) => square("drafted", cell))}
          ${state.hills.map((hill) => svg`<g class="hill" transform=${at(hill)}><circle class="heap" r="40"/></g>`)}
          ${layer("walls")}${layer("floors")}
        </g>
        ${smallRondel(ruleset.segments, state.rondel)}
        ${state.hills.map((hill) => hillView(match, hill))}
        ${state.board.map((laid) => tileView(match, laid))}
        ${state.claims.map((claim) => claimView(match, claim))}
        ${settled.map(({ seat }) => svg`<g class="digger seat-${seat}"><circle r="40"/><use href="#ant"/></g>`)}
        ${composer ? controls({ ...scene, composer }) : nothing}
      </svg>
      ${overlay}
      ${online ? nothing : html`<p class="offline note error" role="status">${gettext("Reconnecting…")}</p>`}
    </div>`;
}

/** @param {Antsy.BoardScene} scene */
export const zoomView = ({ camera }) => html`
  <div class="zoom" data-rapid>
    <button class="button" aria-label=${gettext("Zoom in")} @click=${() => camera().zoom(1.3)}>${glyph("in")}</button>
    <button class="button" aria-label=${gettext("Zoom out")} @click=${() => camera().zoom(1 / 1.3)}>${glyph("out")}</button>
    <button class="button" aria-label=${gettext("Show the whole board")} @click=${() => camera().showEverything()}>${glyph("fit")}</button>
  </div>`;

/** @param {Antsy.Match} match @param {Api.Hill} hill */
function hillView(match, hill) {
  const { seat } = hill;
  const isFree = seat === null;
  const name = isFree ? hillName(hill.name) : seat === match.you ? gettext("You") : playerName(match, seat);
  const shown = name.length > LONGEST_NAME ? `${name.slice(0, LONGEST_NAME - 1)}…` : name;
  const values = { hill: hillName(hill.name), name };
  const label = isFree ? gettext("The %(hill)s hill: free", values) : gettext("The %(hill)s hill: %(name)s", values);
  return svg`
    <g class="hill seat-${hill.seat}" transform=${at(hill)} role="img" aria-label=${label}>
      ${isFree ? svg`<circle class="hole" r="10"/>` : svg`<use class="badge-shape" href="#mark-${hill.seat}" transform="scale(1.9)"/>`}
      ${isFree && match.state.round > 0 ? nothing : svg`<text y=${hill.opens === "S" ? -24 : 36}>${shown}</text>`}
    </g>`;
}

/** @param {Antsy.Match} match @param {Api.LaidTile} laid */
function tileView(match, laid) {
  const label = describeTile(match, laid);
  const hasWorker = laid.openings.length > 2 && (laid.x + laid.y) % 2 === 0;
  return svg`
    <g class="laid seat-${laid.seat}" transform=${at(laid)} data-at=${cellKey(laid)} role="img" aria-label=${label}>
      <title>${label}</title>
      <rect x="-50" y="-50" width="100" height="100" fill="transparent"/>
      <use class="owner" href="#mark-${laid.seat}" transform="translate(-39 39) scale(.62)"/>
      ${contents(laid)}
      ${hasWorker ? svg`<use class="worker" href="#ant" transform="scale(${laid.x < 0 ? -0.5 : 0.5} .5)"/>` : nothing}
      ${laid.hazard ? svg`<g class="hazard"><use href="#hazard-ring"/><use href="#art-${laid.hazard}" transform="scale(.9)"/></g>` : nothing}
    </g>`;
}

/** @param {Antsy.Match} match @param {Api.Claim} claim */
function claimView(match, claim) {
  const label = gettext("%(name)s’s open end at %(place)s", {
    name: playerName(match, claim.seat),
    place: place(claim),
  });
  return svg`
    <g class="open-end seat-${claim.seat}" transform=${at(claim)} role="img" aria-label=${label}>
      ${square("claim")}
      ${[...claim.sides].map((side) => svg`<use href="#open-end" transform="rotate(${TURNS[side]})"/>`)}
    </g>`;
}

/** @param {Antsy.TurnScene} scene */
function controls(scene) {
  const { match, state, composer, camera } = scene;
  /** @param {Antsy.Target} target */
  const targetView = (target) => {
    const { step, infecting } = target;
    const builds = step.openings && !infecting;
    return svg`
      <g class="target seat-${match.you} ${builds || step.do === "settle" ? "" : "hostile"}" transform=${at(target)}
         role="button" tabindex="0" data-cell=${cellKey(target)} aria-label=${targetLabel(match, state, target)}
         @click=${() => composer.pickTarget(target)}
         @keyup=${() => camera().reveal(target)}>
        <rect x="-47" y="-47" width="94" height="94" rx="16"/>
        ${step.do === "lay" ? svg`<g class="ghost">${wholeTile(step)}</g>` : nothing}
      </g>`;
  };
  // For pointers only: the controls have a button for the same thing.
  const turner =
    composer.turned && !composer.choice
      ? svg`
    <g class="turner" transform=${at(composer.turned)} aria-hidden="true" @click=${() => composer.turnTile()}>
      <rect x="-50" y="-50" width="100" height="100" fill="transparent"/>
      <g transform="translate(36 -36) scale(1.3)"><circle r="13"/>${glyphPath("turn")}</g>
    </g>`
      : nothing;
  return svg`${turner}<g data-group>${composer.targets.map(targetView)}</g>${cursorView(scene)}`;
}

/** @param {Antsy.Match} match @param {Api.State} state @param {Antsy.Target} target */
function targetLabel(match, state, target) {
  const { step } = target;
  if (step.do === "settle") return gettext("Settle the %(hill)s hill", { hill: hillName(step.hill) });
  if (step.do === "lay") {
    const values = { tile: tileName(step.tile), place: place(target), sides: sides(step.openings) };
    return gettext("Lay the %(tile)s at %(place)s, open to the %(sides)s", values);
  }
  const laid = state.board.find((each) => cellKey(each) === cellKey(target));
  const values = { target: laid ? describeTile(match, laid) : place(target) };
  if (target.infecting) return gettext("Infect %(target)s", values);
  switch (step.do) {
    case "harm":
      return gettext("Harm %(target)s", values);
    case "repair":
      return gettext("Repair %(target)s", values);
    case "raid":
      return gettext("Raid %(target)s", values);
    case "dig_out":
      return gettext("Dig out %(target)s", values);
  }
}
