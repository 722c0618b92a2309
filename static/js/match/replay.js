// A match that is over: its result, and stepping through it.
import { get } from "../api.js";
import { html, nothing } from "../lit.js";
import { glyph, seatMark } from "./art.js";
import { describeEnding, describeEntry } from "./story.js";
import { ordinal } from "./words.js";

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

export function replayCaption(match, history, replay) {
  const entry = history[replay.turn - 1];
  return `Turn ${replay.turn} of ${replay.length}. ${entry ? describeEntry(match, history, entry) : ""}`;
}

export function replayDock({ match, history, replay, links }) {
  const placed = match.players.filter((player) => player.place).sort((a, b) => a.place - b.place);
  // aria-disabled, since disabling the focused button would throw the focus away.
  const button = (name, label, goal, isStuck) => html`
    <button class="button" aria-label=${label} aria-disabled=${isStuck} @click=${() => replay.goTo(goal())}>${glyph(name)}</button>`;
  const [atStart, atEnd] = [replay.wanted === 0, replay.wanted === replay.length];
  return html`
    <p class="prompt" tabindex="-1">${describeEnding(match, history)}</p>
    ${placed.length ? html`<ol class="result">${placed.map((player) => html`
      <li class=${player.place === 1 ? "winner" : ""}>${ordinal(player.place)} ${seatMark(player.seat)} <span class="clipped">${player.username}</span></li>`)}</ol>` : nothing}
    <div class="replay" role="group" aria-label="Replay">
      <p class="help"><strong>Replay.</strong> ${replay.error || replayCaption(match, history, replay)}</p>
      <input type="range" aria-label="Turn" min="0" max=${replay.length} .value=${String(replay.wanted)}
             @input=${(event) => replay.goTo(event.target.valueAsNumber)}>
      <div class="buttons">
        ${button("first", "First turn", () => 0, atStart)}${button("back", "Previous turn", () => replay.wanted - 1, atStart)}
        ${button("forward", "Next turn", () => replay.wanted + 1, atEnd)}${button("last", "Last turn", () => replay.length, atEnd)}
        <a class="button primary" href=${links.lobby}>${match.you === null ? "Lobby" : "Play again"}</a>
      </div>
    </div>`;
}
