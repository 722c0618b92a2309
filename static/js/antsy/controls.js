// The controls beside the board: the rondel, the hand, and the buttons that make a turn.

import { ask } from "../shared/dialog.js";
import { gettext } from "../shared/i18n.js";
import { glyph } from "../shared/icons.js";
import { html, nothing } from "../shared/lit.js";
import { capital } from "../shared/words.js";
import { segmentDot, tilePicture } from "./art.js";
import { describeDeparture } from "./history.js";
import { rondelView } from "./rondel.js";
import { actionLeft, hillName, playerName, segmentName, tileName } from "./words.js";

/** @import { Composer } from "./composer.js" */

const MODE_PROMPTS = {
  raid: gettext("Pick the chamber to raid."),
  dig_out: gettext("Pick the tile to dig out."),
  forbid: gettext("Pick the segment to forbid."),
  infect: gettext("The infection moves on. Pick the tile that catches it."),
};
/** @type {Record<string, string>} */
const TILE_PROMPTS = {
  lay: gettext("Pick a glowing space to lay it."),
  repair: gettext("Pick a glowing space or tile to use it there."),
  harm: gettext("Pick the glowing tile to cover."),
  salvage: gettext("Pick the discarded tile to swap it for."),
};
// By what is left to use, then by how far the turn has got.
const NEXT_PROMPTS = {
  tile: {
    first: gettext("Pick a tile from your hand."),
    later: gettext("Pick a tile from your hand, or confirm."),
    turnable: gettext("Turn the tile if you like, then pick a tile from your hand or confirm."),
  },
  action: {
    first: gettext("Use an action below."),
    later: gettext("Use an action below, or confirm."),
    turnable: gettext("Turn the tile if you like, then use an action below or confirm."),
  },
  nothing: {
    first: gettext("Nothing can be done here. Undo to pick another segment."),
    later: gettext("That is all for this turn. Confirm it, or undo."),
    turnable: gettext("Turn the tile if you like, then confirm."),
  },
};
/** @type {Record<string, string>} */
const HARM_HINTS = {
  poison: gettext("On Sabotage, it covers a rival’s chamber or dead end."),
  collapse: gettext("On Sabotage, it covers a rival’s straight or curve."),
  infection: gettext("On Sabotage, it covers a rival’s three-way or four-way."),
  invasion: gettext("Where a segment allows, it invades a colony within two spaces."),
};

/** While somebody else is to move, or for a spectator. @param {Antsy.Scene} scene */
export function watchingControls({ match, history, ruleset, state, userId, links, lostSeat }) {
  const isQuick = match.turn_seconds && match.turn_seconds < 3600;
  const note =
    match.you === null
      ? `${lostSeat} ${gettext("You are watching.")}`
      : state.left.includes(match.you)
        ? `${describeDeparture(match, history, match.you)} ${gettext("You have left this match.")}`
        : isQuick
          ? gettext("The clock is short, so stay close.")
          : gettext("You can close this page and come back later.");
  const signIn = gettext("Your match? Sign in to play.");
  return html`
    <p class="prompt" tabindex="-1">${note} ${userId === null ? html`<a href=${links.sign_in}>${signIn}</a>` : nothing}</p>
    ${handView(match, state.hand, null, { compact: true })}
    ${rondelView(ruleset.segments, state.rondel)}`;
}

/** @param {Antsy.Scene} scene */
export function signedOutControls({ links }) {
  return html`
    <p class="prompt error" tabindex="-1">${gettext("You have been signed out.")}</p>
    <a class="button primary" href=${links.sign_in}>${gettext("Sign in to play on")}</a>`;
}

/** @param {Composer} composer */
export const showsRondel = ({ inSetup, steps, choice }) => !inSetup && (!steps.length || choice?.mode === "forbid");

/**
 * A lesson brings its own `words` and `commit` buttons.
 * @param {Antsy.TurnScene} scene @param {string} words @param {Site.View} commit
 */
export function turnControls({ match, ruleset, composer }, words = promptFor(composer), commit = commitView(composer)) {
  const { state } = composer.now;
  const prompt = html`<p class="prompt ${composer.error ? "error" : ""}" tabindex="-1">${composer.error || words}</p>`;
  if (composer.inSetup) return html`${prompt}${handView(match, state.hand, null)}${setupView(composer)}`;

  if (showsRondel(composer)) {
    const steps = composer.legal(composer.steps.length ? "forbid" : "move_bug");
    const picks = new Map(steps.map((step) => [step.to ?? step.segment, () => composer.add(step)]));
    /** The server refuses the step, and so says why. @param {Api.Segment} name */
    const tryAnyway = (name) =>
      composer.add(composer.steps.length ? { do: "forbid", segment: name } : { do: "move_bug", to: name });
    return html`
      ${prompt}
      ${composer.steps.length ? nothing : handView(match, state.hand, null, { compact: true })}
      ${rondelView(ruleset.segments, state.rondel, picks, tryAnyway)}
      ${modeButton(composer, "raid", gettext("Raid instead"))}
      ${composer.steps.length ? html`<button class="button" @click=${() => composer.undo()}>${gettext("Back")}</button>` : nothing}`;
  }
  return html`
    ${allowanceView(ruleset, composer)}${prompt}
    ${handView(match, state.hand, composer, { compact: composer.steps[0].to === "salvage" && composer.choice !== null })}
    ${optionsView(match, composer)}${commit}`;
}

/** @param {Composer} composer */
export function promptFor(composer) {
  const { choice, now, steps } = composer;
  if (composer.inSetup)
    return steps.length
      ? gettext("Keep these tiles or swap them, then confirm.")
      : gettext("Choose a hill to dig from.");
  if (choice?.mode) return MODE_PROMPTS[choice.mode];
  const { chambers, open_ends, covered } = now.state.colonies[now.state.to_move ?? 0];
  const isShutIn = !open_ends && !covered && chambers.length < 7 && !composer.legal("dig_out").length;
  if (!steps.length && now.state.finished.length) return gettext("A rival has finished. Pick your last segment.");
  if (isShutIn && !choice && !now.step?.openings) return gettext("Your colony is closed: you must dig a tile out.");
  if (composer.legal("raid").length) return gettext("Pick a segment, or raid instead.");
  if (!steps.length) return gettext("Pick a segment to set this turn’s actions.");
  if (choice?.tile) {
    const isBuilt = chambers.includes(choice.tile);
    const about = isBuilt ? gettext("Your colony already has one.") : (HARM_HINTS[choice.tile] ?? "");
    const tile = tileName(choice.tile);
    const why = about || (composer.aim ? gettext("Tap a space, or press W, to see why.") : "");
    if (!composer.offered.length) return [gettext("You cannot use the %(tile)s now.", { tile }), why].join(" ");
    const kind = ["repair", "lay", "harm", "salvage"].find((kind) => composer.offered.some((step) => step.do === kind));
    if (kind && kind !== "salvage" && composer.legal("salvage").length)
      return gettext("Pick a glowing space, or a discard to swap for.");
    const hasButton = composer.offered.some((step) => step.do === "invade");
    return kind && !hasButton ? TILE_PROMPTS[kind] : gettext("Choose what to do with the %(tile)s.", { tile });
  }
  const hasUse = now.state.hand?.some((tile) => composer.stepsUsing(tile).length);
  const prompts = NEXT_PROMPTS[hasUse ? "tile" : now.legal_steps.length ? "action" : "nothing"];
  if (composer.turned) return prompts.turnable;
  return steps.length === 1 && steps[0].to ? prompts.first : prompts.later;
}

/** @param {Antsy.Match} match @param {Api.State["hand"]} hand @param {Composer | null} composer */
export function handView(match, hand, composer, { compact = false } = {}) {
  /** @param {Api.Tile} tile @param {number} index */
  const tileView = (tile, index) => {
    const face = html`${tilePicture(tile)}<span>${capital(tileName(tile))}</span>`;
    if (!composer) return html`<div class="held" data-tile=${tile}>${face}</div>`;
    return html`
      <button class="held ${composer.stepsUsing(tile).length ? "usable" : "unusable"}" data-tile=${tile}
              aria-pressed=${composer.choice?.index === index} @click=${() => composer.choose({ index, tile })}>${face}</button>`;
  };
  return hand?.length
    ? html`
    <div class="hand seat-${match.you} ${compact ? "compact" : ""} ${hand.length > 3 ? "crowded" : ""}" role="group" aria-label=${gettext("Your hand")} data-group>${hand.map(tileView)}</div>`
    : nothing;
}

/** @param {Composer} composer */
function setupView(composer) {
  return html`
    <div class="buttons hills" role="group" aria-label=${gettext("Hills")} data-group>
      ${composer.hillChoices.map(
        (step) => html`
        <button class="button" aria-pressed=${composer.steps[0]?.hill === step.hill} @click=${() => composer.add(step)}>${capital(hillName(step.hill))}</button>`,
      )}
    </div>
    <label class="check">
      <input type="checkbox" .checked=${composer.mulligan} @change=${(event) => (composer.mulligan = event.target.checked)}>
      ${gettext("Swap my hand for three new tiles")}
    </label>
    <p class="help">${gettext("To win, lay all seven chambers and leave no tunnel open.")}</p>
    ${commitView(composer)}`;
}

/** @param {Api.Ruleset} ruleset @param {Composer} composer */
function allowanceView(ruleset, composer) {
  const segment = ruleset.segments.find(({ name }) => name === composer.steps[0].to);
  if (!segment) return nothing;
  const left = composer.now.actions_left;
  const hasSwaps = segment.actions.some((action) => action.do.includes("salvage"));
  return html`
    <div class="allowance ${hasSwaps && segment.actions.length > 3 ? "tight" : ""}">
      ${segmentDot(segment)}<strong>${segmentName(segment.name)}</strong><span class="help">${left.length ? gettext("left:") : gettext("all used")}</span>
      ${left.map((action) => html`<span class="badge">${actionLeft(action)}</span>`)}
    </div>`;
}

/** @param {Antsy.Match} match @param {Composer} composer */
function optionsView(match, composer) {
  const { offered } = composer;
  const swaps = offered.filter((step) => step.do === "salvage");
  /** @param {Antsy.Step} step @param {Site.View} label */
  const button = (step, label) =>
    html`<button class="button" data-do=${step.do} data-tile=${step.give ? step.tile : nothing} title=${step.give ? capital(tileName(step.tile)) : nothing} @click=${() => composer.add(step)}>${label}</button>`;
  const swapsView = html`<div class="options swaps" role="group" aria-label=${gettext("Discards to swap for")} data-group>
    ${swaps.map((step) => button(step, html`${tilePicture(step.tile)}<span>${capital(tileName(step.tile))}</span>`))}
  </div>`;
  return html`
    ${swaps.length ? swapsView : nothing}
    <div class="options buttons">
      ${
        composer.turned && !composer.choice
          ? html`
        <button class="button" data-do="turn" data-rapid aria-keyshortcuts="R" @click=${() => composer.turnTile()}>${glyph("turn")}${gettext("Turn tile")}</button>`
          : nothing
      }
      ${offered.filter((step) => step.do === "invade").map((step) => button(step, gettext("Invade %(name)s", { name: playerName(match, step.seat) })))}
      ${offered.filter((step) => step.do === "repel").map((step) => button(step, gettext("Repel %(name)s", { name: playerName(match, step.seat) })))}
      ${offered.filter((step) => step.do === "discard").map((step) => button(step, gettext("Discard it")))}
      ${modeButton(composer, "dig_out", gettext("Dig out"))}${modeButton(composer, "forbid", gettext("Forbid"))}
    </div>`;
}

/** @param {Composer} composer @param {Antsy.Mode} mode @param {string} label */
function modeButton(composer, mode, label) {
  if (!composer.legal(mode).length) return nothing;
  return html`<button class="button" data-do=${mode} aria-pressed=${composer.choice?.mode === mode} @click=${() => composer.choose({ mode })}>${label}</button>`;
}

/** @param {Composer} composer */
function commitView(composer) {
  const confirm = async () => {
    if (composer.busy) return;
    const warnings = composer.now.warnings.map((warning) => warning.detail);
    if (composer.offered.length)
      warnings.unshift(gettext("You have begun a step and not finished it, so it will be left out."));
    if (!warnings.length || (await ask(gettext("End your turn like this?"), warnings, gettext("End my turn"))))
      composer.confirm();
  };
  return html`
    <div class="commit">
      <button class="button" data-rapid aria-keyshortcuts="U" ?disabled=${!composer.steps.length} @click=${() => composer.undo()}>${gettext("Undo")}</button>
      <button class="button primary" data-do="confirm" ?disabled=${!composer.steps.length} @click=${confirm}>${gettext("Confirm turn")}</button>
    </div>`;
}
