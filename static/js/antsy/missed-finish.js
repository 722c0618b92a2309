// After a match: the offer of a turn on which its viewer could have finished.
import { get } from "../shared/api.js";
import { gettext } from "../shared/i18n.js";
import { html, nothing } from "../shared/lit.js";

export class MissedFinish {
  /** @type {Api.Puzzle | null} */
  #puzzle = null;

  /** @param {Antsy.Match} match @param {() => void} onChange */
  constructor(match, onChange) {
    if (match.you === null || match.status !== "finished") return;
    /** @param {Api.MissedFinish} answer */
    const show = ({ puzzle }) => {
      this.#puzzle = puzzle;
      if (puzzle) onChange();
    };
    get(`/matches/${match.id}/missed-finish`).then(show, () => {}); // the result stands without it
  }

  view() {
    if (!this.#puzzle) return nothing;
    const words = gettext("You could have finished in round %(number)s. Find how.", {
      number: this.#puzzle.state.round,
    });
    return html`<p class="help missed-finish"><a href="/puzzles/${this.#puzzle.id}/"><strong>${words}</strong></a></p>`;
  }
}
