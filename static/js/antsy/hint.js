// Hints, in unrated matches against the site's bots. The server checks that too.
import { gettext } from "../shared/i18n.js";
import { glyph } from "../shared/icons.js";
import { html, nothing } from "../shared/lit.js";
import { capital, isSiteBot } from "../shared/words.js";
import { segmentDot, tilePicture } from "./art.js";
import { handView } from "./controls.js";
import { actionWord, hillName, segmentName, tileName } from "./words.js";

/** @param {Antsy.Match} match */
export const hasHints = ({ rated, tournament, players, you }) =>
  !rated && !tournament && players.every((player) => player.seat === you || isSiteBot(player));

/** @param {Antsy.Scene} scene */
export function hintButton({ match, composer }) {
  if (!composer || !hasHints(match)) return nothing;
  return html`
    <button class="tab hint-button" data-do="hint" aria-keyshortcuts="H" aria-pressed=${Boolean(composer.hint)} @click=${() => composer.toggleHint()}>
      ${glyph("hint")}${gettext("Hint")}
    </button>`;
}

/** @param {Antsy.TurnScene} scene @param {Antsy.Hint} hint */
export function hintControls({ match, ruleset, composer }, { steps, reasons }) {
  const segment = ruleset.segments.find(({ name }) => name === steps[0].to);
  return html`
    <div class="allowance">${segment ? segmentDot(segment) : nothing}<strong>${hintTitle(steps[0])}</strong></div>
    ${composer.error ? html`<p class="prompt error" tabindex="-1">${composer.error}</p>` : nothing}
    ${composer.inSetup ? handView(match, match.state.hand, null, { compact: true }) : nothing}
    <ol class="hint-steps seat-${match.you}" ?hidden=${!steps.some((step) => step.tile)}>${steps.map(stepView)}</ol>
    <ul class="reasons">${reasons.map((reason) => html`<li>${reason}</li>`)}</ul>
    <div class="commit">
      <button class="button" data-do="dismiss" @click=${() => composer.toggleHint()}>${gettext("Dismiss")}</button>
      <button class="button primary" data-do="take-hint" @click=${() => composer.confirm()}>${gettext("Play this turn")}</button>
    </div>`;
}

/** @param {Antsy.Hint} hint */
export const hintInWords = ({ steps, reasons }) => [`${hintTitle(steps[0])}.`, ...reasons].join(" ");

/** @param {Antsy.Step} first */
function hintTitle(first) {
  if (first.do === "settle") return gettext("Hint: settle the %(hill)s hill", { hill: hillName(first.hill) });
  return first.to ? gettext("Hint: pick %(segment)s", { segment: segmentName(first.to) }) : gettext("Hint: raid");
}

/** @param {Antsy.Step} step */
function stepView(step) {
  if (!step.tile) return nothing;
  /** @param {Api.Tile} tile */
  const picture = (tile) => html`${tilePicture(tile)}<span class="visually-hidden">${tileName(tile)}</span>`;
  if (step.give) return html`<li>${picture(step.give)}→${picture(step.tile)}</li>`;
  return html`<li><span>${capital(actionWord(step.do))}</span>${picture(step.tile)}</li>`;
}
