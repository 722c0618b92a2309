// A match that is over: its result, and stepping through it.
import { gettext } from "../shared/i18n.js";
import { html, nothing } from "../shared/lit.js";
import { ratingView } from "../shared/rating.js";
import { recordLink, reviewLink } from "../shared/record.js";
import { replayControls } from "../shared/replay.js";
import { resultNotes } from "../shared/result.js";
import { byPlace, labelled, ordinal } from "../shared/words.js";
import { seatMark } from "./art.js";
import { describeEnding, describeEntry } from "./history.js";

/** @param {Antsy.Match} match @param {Antsy.Entry[]} history @param {Antsy.Replay} replay */
export function replayCaption(match, history, replay) {
  const entry = history[replay.turn - 1];
  const position = gettext("Turn %(number)s of %(total)s.", { number: replay.turn, total: replay.length });
  return entry ? `${position} ${describeEntry(match, history, entry)}` : position;
}

/** @param {Antsy.Scene} scene @param {Antsy.Replay} replay */
export function replayResult({ match, history, links, missed }, replay) {
  const placed = byPlace(match);
  return html`
    <p class="prompt" tabindex="-1">${describeEnding(match, history)}</p>
    ${
      placed.length
        ? html`<ol class="result">${placed.map(
            (player) => html`
      <li class=${player.place === 1 ? "winner" : ""}>${ordinal(player.place)} ${seatMark(player.seat)} <span class="clipped">${labelled(player)}</span>${ratingView(player)}</li>`,
          )}</ol>`
        : nothing
    }
    ${resultNotes(match)}${missed?.view()}
    <p class="help afterwards">${reviewLink(match)}${recordLink(match)}</p>
    ${replayControls(
      replay,
      "turn",
      replayCaption(match, history, replay),
      match.you === null ? html`<a class="button primary" href=${links.lobby}>${gettext("Lobby")}</a>` : nothing,
    )}`;
}
