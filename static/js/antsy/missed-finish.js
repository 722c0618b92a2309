// After a match: the offer of a turn on which its viewer could have finished.
import { get } from "../shared/api.js";
import { gettext } from "../shared/i18n.js";
import { html, nothing } from "../shared/lit.js";

const [MOST_TRIES, RETRY_MS] = [4, 3000];

export class MissedFinish {
  /** @type {Api.Puzzle | null} */
  #puzzle = null;

  /** @param {Antsy.Match} match @param {() => void} onChange */
  constructor(match, onChange) {
    if (match.you !== null && match.status === "finished") this.#ask(match.id, onChange);
  }

  /** The result stands without it, so a busy site is asked again quietly. @param {string} id @param {() => void} onChange */
  async #ask(id, onChange, tries = 1) {
    /** @type {Api.MissedFinish | null} */
    const answer = await get(`/matches/${id}/missed-finish`).catch(() => null);
    if (!answer && tries < MOST_TRIES) setTimeout(() => this.#ask(id, onChange, tries + 1), tries * RETRY_MS);
    this.#puzzle = answer?.puzzle ?? null;
    if (this.#puzzle) onChange();
  }

  view() {
    if (!this.#puzzle) return nothing;
    const words = gettext("You could have finished in round %(number)s. Find how.", {
      number: this.#puzzle.state.round,
    });
    return html`<p class="help missed-finish"><a href="/puzzles/${this.#puzzle.id}/"><strong>${words}</strong></a></p>`;
  }
}
