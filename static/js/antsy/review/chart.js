// Winning chances by turn. A slider lies under it, for keyboards and screen readers.
import { find } from "../../shared/dom.js";
import { gettext } from "../../shared/i18n.js";
import { html, nothing, svg } from "../../shared/lit.js";
import { costOf, describePoint, GRADES, nameOf, percent, pointOf } from "./words.js";

const TICK_STEPS = [1, 2, 5, 10, 20, 50, 100, 200];
const MOST_TICKS = 7;
const SNAP_PIXELS = 12;
/** @param {number} chance */
const down = (chance) => 100 - 100 * chance;

/**
 * Everybody's chances after a moment's choice and before its luck. The rivals share what it cost.
 * @param {number[][]} chances @param {Antsy.Moment} moment
 */
function afterChoice(chances, moment) {
  const before = chances[moment.turn];
  const own = Math.max(before[moment.seat] - costOf(moment), 0);
  const weights = before.map((chance, seat) => (seat === moment.seat ? 0 : chance || chances[pointOf(moment)][seat]));
  const total = weights.reduce((sum, weight) => sum + weight) || 1;
  return weights.map((weight, seat) => (seat === moment.seat ? own : ((1 - own) * weight) / total));
}

/** @param {Antsy.ReviewScene} scene */
export function chartView(scene) {
  const { match, review, replay, goTo } = scene;
  const { chances } = review;
  /** @param {number} turn */
  const across = (turn) => (100 * turn) / (replay.length || 1);
  const step = TICK_STEPS.find((size) => replay.length / size <= MOST_TICKS) ?? replay.length;
  const ticks = Array.from({ length: Math.floor(replay.length / step) + 1 }, (_, index) => index * step);
  /** @type {[number, number[]][]} */
  const dips = review.moments.map((moment) => [moment.turn + 0.5, afterChoice(chances, moment)]);
  const points = [...chances.entries(), ...dips].sort(([a], [b]) => a - b);
  /** @param {number} seat */
  const line = (seat) => points.map(([turn, point]) => `${across(turn)},${down(point[seat])}`).join(" ");
  const seats = match.players.map((player) => player.seat);
  const filled = seats.length === 2 && chances.length ? (match.you ?? 0) : null;
  const cursor = `${across(replay.wanted)}%`;

  // Flags stand on stems above the lines, so as not to hide them. The chosen one is drawn on top.
  const flagsInOrder = review.moments.toSorted((a, b) => Number(a === scene.moment) - Number(b === scene.moment));
  /** @param {Antsy.Moment} moment */
  const flagView = (moment) => svg`
    <svg class="flag ${moment.grade} seat-${moment.seat}" x="${across(moment.turn + 0.5)}%">
      <line y2="${down(afterChoice(chances, moment)[moment.seat])}%"/>
      <circle cy="-8" r=${moment === scene.moment ? 11 : 9}/><text y="-8">${GRADES[moment.grade].sign}</text>
    </svg>`;

  /** @param {MouseEvent & { currentTarget: Element }} event */
  const pick = (event) => {
    const box = find("svg", event.currentTarget).getBoundingClientRect();
    const turn = ((event.clientX - box.left) / box.width) * replay.length;
    // In a long match a turn is narrower than a finger, so a press prefers a marked one.
    /** @param {number} point */
    const pixelsTo = (point) => (Math.abs(point - 0.5 - turn) * box.width) / replay.length;
    const marked = review.moments
      .map(pointOf)
      .filter((point) => event.type === "click" && pixelsTo(point) < SNAP_PIXELS);
    goTo(marked.sort((a, b) => pixelsTo(a) - pixelsTo(b))[0] ?? Math.round(turn));
  };
  /** @type {typeof pick} */
  const press = (event) => {
    find("input", event.currentTarget).focus({ preventScroll: true });
    pick(event);
  };

  return html`
    <div class="plot chances" @click=${press} @pointermove=${(event) => event.buttons === 1 && pick(event)}>
      <input type="range" aria-label=${gettext("Winning chances by turn")} min="0" max=${replay.length} .value=${String(replay.wanted)}
             aria-valuetext=${describePoint(scene, replay.wanted)} @input=${(event) => goTo(event.target.valueAsNumber)}
             @click=${(event) => event.stopPropagation()}>
      <svg aria-hidden="true">
        ${[0, 0.5, 1].map(
          (chance) => svg`
          <line class="rule" x2="100%" y1="${down(chance)}%" y2="${down(chance)}%"/>
          <text class="height" x="-10" y="${down(chance)}%">${percent(chance)}</text>`,
        )}
        ${ticks.map((turn) => svg`<text x="${across(turn)}%" y="100%" dy="20" text-anchor="middle">${turn}</text>`)}
        <svg viewBox="0 0 100 100" preserveAspectRatio="none">
          ${filled === null ? nothing : svg`<polygon class="seat-${filled}" points="0,100 ${line(filled)} ${across(chances.length - 1)},100"/>`}
          ${seats.map((seat) => svg`<polyline class="line seat-${seat}" points=${line(seat)}/>`)}
        </svg>
        <line class="cursor" x1=${cursor} x2=${cursor} y2="100%"/>
        ${chances[replay.wanted]?.map(
          (chance, seat) => svg`
          <svg class="here seat-${seat}" x=${cursor} y="${down(chance)}%"><use href="#mark-${seat}" transform="scale(.62)"/></svg>`,
        )}
        ${flagsInOrder.map(flagView)}
      </svg>
    </div>`;
}

/** @param {Antsy.ReviewScene} scene */
export function legendView({ match, review, replay }) {
  const now = review.chances[replay.wanted];
  return html`<ul class="legend">${match.players.map(
    ({ seat }) => html`
    <li class="seat-${seat}">
      <svg viewBox="-24 -7 48 14" aria-hidden="true"><path class="line seat-${seat}" d="M-24 0H24"/><use class="here" href="#mark-${seat}" transform="scale(.62)"/></svg>
      <bdi class="clipped">${nameOf(match, seat)}</bdi><b>${now ? percent(now[seat]) : ""}</b>
    </li>`,
  )}</ul>`;
}
