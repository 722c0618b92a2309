// Asking why a tile will not go on a cell: by tapping it, or by walking a cursor to it.
import { gettext } from "../shared/i18n.js";
import { isBrowserShortcut } from "../shared/keyboard.js";
import { nothing, svg } from "../shared/lit.js";
import { at, CELL } from "./camera.js";
import { cellKey } from "./composer.js";
import { describeTile, place } from "./words.js";

/** @type {Record<string, number[]>} */
const ARROW_STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @param {MouseEvent & { currentTarget: SVGSVGElement }} event @param {Antsy.BoardScene["composer"]} composer */
export function tryTappedCell(event, composer) {
  if (!composer || event.target.closest(".target, .turner, .cursor")) return;
  const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(
    event.currentTarget.getScreenCTM()?.inverse(),
  );
  composer.tryCell({ x: Math.round(x / CELL), y: Math.round(y / CELL) });
}

/** @param {Antsy.TurnScene} scene */
export function cursorView({ match, state, composer, camera }) {
  if (!composer.aim) return nothing;
  /** @param {{ seat: number | null }} cell */
  const isMine = ({ seat }) => seat === match.you;
  const { x, y } = composer.cursor ?? state.claims.find(isMine) ?? state.hills.find(isMine) ?? { x: 0, y: 0 };
  const laid = state.board.find((tile) => cellKey(tile) === cellKey({ x, y }));
  const where = laid ? describeTile(match, laid) : place({ x, y }) || gettext("the middle of the mat");
  /** @param {KeyboardEvent} event */
  const walk = (event) => {
    if (!(event.key in ARROW_STEPS) || isBrowserShortcut(event)) return;
    event.preventDefault();
    const [across, down] = ARROW_STEPS[event.key];
    const next = { x: x + across, y: y + down };
    composer.moveCursor(next);
    camera().reveal(next);
  };
  return svg`
    ${
      composer.refused
        ? svg`
      <g class="refused" transform=${at(composer.refused)} aria-hidden="true">
        <rect x="-46" y="-46" width="92" height="92" rx="16"/><path d="M-18-18 18 18M18-18-18 18"/>
      </g>`
        : nothing
    }
    <g class="cursor" transform=${at({ x, y })} role="button" tabindex="0" aria-keyshortcuts="W"
       aria-label=${gettext("Try it at %(where)s. The arrow keys choose another space.", { where })}
       @keydown=${walk} @focus=${() => camera().reveal({ x, y })} @click=${() => composer.tryCell({ x, y })}>
      <path d="M-50-22v-28h28M22-50h28v28M50 22v28h-28M-22 50h-28v-28"/>
    </g>`;
}
