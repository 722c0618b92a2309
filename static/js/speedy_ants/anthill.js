// The 39 cards: staggered rows of six and five, the same on every screen.
import { gettext } from "../shared/i18n.js";
import { isBrowserShortcut } from "../shared/keyboard.js";
import { html, nothing } from "../shared/lit.js";
import { nameOf, targetShown } from "./words.js";

const [ROWS, LONG_ROW, PAIR_OF_ROWS] = [7, 6, 11];
/** @type {Record<string, number[]>} */
const STEPS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

let cursor = 19; // the card that the keyboard is on, at first the middle one

/** @param {SpeedyAnts.CardScene} scene @param {Site.View} overlay */
export function anthillView(scene, overlay) {
  const { match, state, verdict, grab } = scene;
  const target = verdict && !verdict.returned ? targetShown(match, verdict) : null;
  /** @param {number} card @param {number} index */
  const spot = (card, index) => {
    const grabs = verdict?.grabs.filter((each) => each.card === card) ?? [];
    const first =
      grabs.find(({ seat }) => seat === verdict?.winner) ?? grabs.find(({ seat }) => seat === match.you) ?? grabs[0];
    const look = card === target || first?.right ? "right" : first ? "wrong" : card === state.card ? "picked" : "";
    return html`<button class="spot ${look}" data-card=${card} tabindex=${index === cursor ? 0 : -1} aria-label=${card}>
      <span class="face">${card}</span>
      ${first ? html`<span class="tag">${nameOf(match, first.seat)}${grabs.length > 1 ? ` +${grabs.length - 1}` : ""}</span>` : nothing}
    </button>`;
  };
  /** @param {UIEvent} event */
  const grabAt = (event) => {
    const card = event.target.closest("[data-card]")?.dataset.card;
    if (card) grab(Number(card), event.timeStamp);
  };
  /** @param {KeyboardEvent} event */
  const onKey = (event) => {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    if (!event.repeat) grabAt(event);
  };
  // A screen reader sends a click with no pointer going down.
  return html`
    <div class="ground">
      <svg class="earth" aria-hidden="true"><rect width="100%" height="100%" fill="url(#soil)"/></svg>
      <div class="anthill" data-rapid role="group" aria-label=${gettext("The anthill")} ?inert=${overlay !== nothing} @keydown=${onKey}
           @pointerdown=${(event) => event.button === 0 && grabAt(event)} @click=${(event) => event.detail === 0 && grabAt(event)}
           @contextmenu=${(event) => event.preventDefault()}>
        ${state.anthill.map(spot)}
      </div>
      ${overlay}
    </div>`;
}

/** @param {HTMLElement} root */
export function focusCard(root) {
  root.querySelectorAll(".spot")[cursor]?.focus({ preventScroll: true });
}

/** Up and down zigzag along one column, so that each undoes the other. @param {HTMLElement} root @param {string} key */
export function moveCursor(root, key) {
  const focused = [...root.querySelectorAll(".spot")].indexOf(/** @type {HTMLElement} */ (document.activeElement));
  if (focused >= 0) {
    /** @param {number} value @param {number} last */
    const within = (value, last) => Math.min(Math.max(value, 0), last);
    const [place, [down, across]] = [focused % PAIR_OF_ROWS, STEPS[key]];
    const row = within(2 * Math.floor(focused / PAIR_OF_ROWS) + Number(place >= LONG_ROW) + down, ROWS - 1);
    cursor = Math.ceil((row * PAIR_OF_ROWS) / 2) + within((place % LONG_ROW) + across, LONG_ROW - 1 - (row % 2));
  }
  focusCard(root);
}

/** Digits go to the typing field and arrows to the cards. Returns whether the cursor moved. @param {HTMLElement} root @param {KeyboardEvent} event */
export function steer(root, event) {
  if (event.target.closest("dialog") || isBrowserShortcut(event)) return false;
  if (/^\d$/.test(event.key)) root.querySelector("#typed")?.focus();
  if (!event.key.startsWith("Arrow") || (event.target instanceof HTMLInputElement && event.target.value)) return false;
  event.preventDefault();
  moveCursor(root, event.key);
  return true;
}
