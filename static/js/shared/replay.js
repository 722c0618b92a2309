// Stepping through a match that is over.
import { get, messageOf } from "./api.js";
import { gettext } from "./i18n.js";
import { glyph } from "./icons.js";
import { html } from "./lit.js";

const LABELS = {
  turn: {
    slider: gettext("Turn"),
    first: gettext("First turn"),
    back: gettext("Previous turn"),
    forward: gettext("Next turn"),
    last: gettext("Last turn"),
  },
  round: {
    slider: gettext("Round"),
    first: gettext("First round"),
    back: gettext("Previous round"),
    forward: gettext("Next round"),
    last: gettext("Last round"),
  },
};

/** @template State */
export class Replay {
  error = "";
  #loading = false;

  /** @param {{ path: string, match: { turn: number, state: State } }} feed @param {() => void} onChange */
  constructor(feed, onChange) {
    this.feed = feed;
    this.onChange = onChange;
    this.length = this.turn = this.wanted = feed.match.turn;
    this.states = new Map([[this.length, feed.match.state]]);
  }

  get state() {
    return /** @type {State} */ (this.states.get(this.turn));
  }

  /** One request at a time, so that dragging the slider skips what it passes over. @param {number} turn */
  async goTo(turn) {
    this.wanted = Math.min(Math.max(turn, 0), this.length);
    if (this.#loading) return;
    this.#loading = true;
    this.error = "";
    try {
      while (this.turn !== this.wanted) {
        const next = this.wanted;
        if (!this.states.has(next)) {
          /** @type {{ state: State }} */
          const { state } = await get(`${this.feed.path}/states/${next}`);
          this.states.set(next, state);
        }
        this.turn = next;
        this.onChange();
      }
    } catch (error) {
      this.error = messageOf(error);
      this.wanted = this.turn;
      this.onChange();
    }
    this.#loading = false;
  }
}

/** @param {{ wanted: number, length: number, goTo(turn: number): unknown }} replay @param {keyof LABELS} unit */
export function stepButtons(replay, unit) {
  // aria-disabled, since disabling the focused button would throw the focus away.
  /** @param {"first" | "back" | "forward" | "last"} name @param {() => number} goal @param {boolean} isStuck */
  const button = (name, goal, isStuck) => html`
    <button class="button" data-rapid aria-label=${LABELS[unit][name]} aria-disabled=${isStuck} @click=${() => replay.goTo(goal())}>${glyph(name)}</button>`;
  const [atStart, atEnd] = [replay.wanted === 0, replay.wanted === replay.length];
  return html`
    ${button("first", () => 0, atStart)}${button("back", () => replay.wanted - 1, atStart)}
    ${button("forward", () => replay.wanted + 1, atEnd)}${button("last", () => replay.length, atEnd)}`;
}

/** @param {Replay<unknown>} replay @param {keyof LABELS} unit @param {string} caption @param {Site.View} lastButton */
export function replayControls(replay, unit, caption, lastButton) {
  return html`
    <div class="replay" role="group" aria-label=${gettext("Replay")}>
      <p class="help"><strong>${gettext("Replay.")}</strong> ${replay.error || caption}</p>
      <input type="range" aria-label=${LABELS[unit].slider} min="0" max=${replay.length} .value=${String(replay.wanted)}
             @input=${(event) => replay.goTo(event.target.valueAsNumber)}>
      <div class="buttons">${stepButtons(replay, unit)}${lastButton}</div>
    </div>`;
}
