// Stepping through a match that is over.
import { get } from "./api.js";
import { gettext } from "./i18n.js";
import { html } from "./lit.js";
import { glyph } from "./icons.js";

const LABELS = {
  turn: { slider: gettext("Turn"), first: gettext("First turn"), back: gettext("Previous turn"), forward: gettext("Next turn"), last: gettext("Last turn") },
  round: { slider: gettext("Round"), first: gettext("First round"), back: gettext("Previous round"), forward: gettext("Next round"), last: gettext("Last round") },
};

export class Replay {
  error = "";
  #loading = false;

  constructor(feed, onChange) {
    this.feed = feed;
    this.onChange = onChange;
    this.length = this.turn = this.wanted = feed.match.turn;
    this.states = new Map([[this.length, feed.match.state]]);
  }

  get state() {
    return this.states.get(this.turn);
  }

  /** One request at a time, so that dragging the slider skips what it passes over. */
  async goTo(turn) {
    this.wanted = Math.min(Math.max(turn, 0), this.length);
    if (this.#loading) return;
    this.#loading = true;
    this.error = "";
    try {
      while (this.turn !== this.wanted) {
        const next = this.wanted;
        if (!this.states.has(next)) this.states.set(next, (await get(`${this.feed.path}/states/${next}`)).state);
        this.turn = next;
        this.onChange();
      }
    } catch (error) {
      this.error = error.message;
      this.wanted = this.turn;
      this.onChange();
    }
    this.#loading = false;
  }
}

export function stepButtons(replay, noun) {
  // aria-disabled, since disabling the focused button would throw the focus away.
  const button = (name, goal, isStuck) => html`
    <button class="button" data-rapid aria-label=${LABELS[noun][name]} aria-disabled=${isStuck} @click=${() => replay.goTo(goal())}>${glyph(name)}</button>`;
  const [atStart, atEnd] = [replay.wanted === 0, replay.wanted === replay.length];
  return html`
    ${button("first", () => 0, atStart)}${button("back", () => replay.wanted - 1, atStart)}
    ${button("forward", () => replay.wanted + 1, atEnd)}${button("last", () => replay.length, atEnd)}`;
}

export function replayControls(replay, noun, caption, lastButton) {
  return html`
    <div class="replay" role="group" aria-label=${gettext("Replay")}>
      <p class="help"><strong>${gettext("Replay.")}</strong> ${replay.error || caption}</p>
      <input type="range" aria-label=${LABELS[noun].slider} min="0" max=${replay.length} .value=${String(replay.wanted)}
             @input=${(event) => replay.goTo(event.target.valueAsNumber)}>
      <div class="buttons">${stepButtons(replay, noun)}${lastButton}</div>
    </div>`;
}
