// Plays the others' latest turns out on the board: an ant visits each step, and its tile appears.
import { cellsOf } from "./board.js";
import { CELL } from "./camera.js";
import { cellKey } from "./composer.js";
import { newsOf } from "./history.js";

const STOP_MS = 480;
const LONGEST_MS = 3200;
const WAIT_MS = 700; // for the history, which says in what order new tiles came
const MAT = { x: 0, y: 0 };

/** @param {Antsy.Cell} cell @param {number} scale */
const placed = ({ x, y }, scale) => `translate(${x * CELL}px, ${y * CELL}px) scale(${scale})`;

export class PlayOut {
  /** @type {Animation[]} */
  #running = [];
  #drawn = new Set();
  #playedUpTo = 0;

  /** @param {SVGSVGElement} board */
  constructor(board) {
    this.board = board;
  }

  /** Call it after each drawing. @param {Antsy.Scene} scene */
  update({ match, history, state, composer, replay }) {
    const unseen = state.board.filter((laid) => !this.#drawn.has(cellKey(laid)));
    this.#drawn = new Set(state.board.map(cellKey));
    if (replay || composer?.steps.length) return this.#stop();
    if (history.length < match.turn) {
      for (const laid of unseen) this.#animate(`[data-at="${cellKey(laid)}"]`, { opacity: [0, 0] }, WAIT_MS);
    } else if (history.length > this.#playedUpTo) {
      this.play(
        match,
        newsOf(match, history).filter(({ turn }) => turn >= this.#playedUpTo),
      );
      this.#playedUpTo = history.length;
    }
  }

  /** @param {Antsy.Match} match @param {Antsy.Entry[]} entries */
  play({ state }, entries) {
    this.#stop();
    const walks = entries.flatMap(({ seat, steps }) => {
      const hill = state.hills.find((each) => each.seat === seat);
      const stops = steps.flatMap((step) => (step.to ? [MAT] : cellsOf([step])).map((cell) => ({ cell, step })));
      return hill && stops.length ? [{ seat, hill, stops }] : [];
    });
    const pace = Math.min(STOP_MS, LONGEST_MS / walks.reduce((sum, { stops }) => sum + stops.length + 1, 0));
    let delay = 0;
    for (const { seat, hill, stops } of walks) {
      const duration = pace * (stops.length + 1);
      const way = [placed(hill, 0), ...stops.map(({ cell }) => placed(cell, 1)), placed(stops.at(-1)?.cell ?? hill, 0)];
      const frames = way.map((transform) => ({ transform, opacity: 1, easing: "ease-in-out" }));
      this.#animate(`.digger.seat-${seat}`, frames, { delay, duration });
      for (const { cell, step } of stops) {
        delay += pace;
        this.#arrive(cell, step, { delay: delay - pace / 4, duration: pace / 1.5, fill: "backwards" });
      }
      this.#animate(`.open-end.seat-${seat}`, { opacity: [0, 1] }, { delay, duration: pace, fill: "backwards" });
      delay += pace;
    }
  }

  /** @param {Antsy.Cell} cell @param {Antsy.Step} step @param {KeyframeAnimationOptions} timing */
  #arrive(cell, step, timing) {
    const there = `[data-at="${cellKey(cell)}"]`;
    const isBuilt = step.openings && cell !== step.infect;
    if (isBuilt) this.#animate(there, { opacity: [0, 1], transform: [placed(cell, 0.4), placed(cell, 1)] }, timing);
    else this.#animate(`${there} .hazard`, { opacity: [0, 1], transform: ["scale(2.2)", "none"] }, timing);
  }

  /**
   * @param {string} selector @param {Keyframe[] | PropertyIndexedKeyframes} frames
   * @param {number | KeyframeAnimationOptions} timing
   */
  #animate(selector, frames, timing) {
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    for (const part of this.board.querySelectorAll(selector)) this.#running.push(part.animate(frames, timing));
  }

  #stop() {
    for (const animation of this.#running.splice(0)) animation.cancel();
  }
}
