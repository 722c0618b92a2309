// What lies over the anthill before the race and after it.
import { gettext, ngettext, pgettext } from "../shared/i18n.js";
import { html, nothing } from "../shared/lit.js";
import { ratingView } from "../shared/rating.js";
import { recordLink, reviewLink } from "../shared/record.js";
import { rematchButton } from "../shared/rematch.js";
import { replayControls } from "../shared/replay.js";
import { resultNotes } from "../shared/result.js";
import { byPlace, isSiteBot, ordinal, profilePath } from "../shared/words.js";
import { antCard } from "./art.js";
import { slowConnectionView } from "./connection.js";
import { departure, ending, headline, isPractice, ms, nameOf, seconds, whyQueued } from "./words.js";

/**
 * Marks up the words between stars, so that a sentence stays whole for its translator.
 * @param {string} text @param {(words: string) => Site.View} markUp
 */
const starred = (text, markUp) => text.split("*").map((piece, index) => (index % 2 ? markUp(piece) : piece));

/** @param {SpeedyAnts.Scene} scene */
export function overlayView(scene) {
  const { match, state, replay, isLingering } = scene;
  const body =
    replay || isLingering
      ? nothing
      : match.ended_by
        ? resultView(scene)
        : state.phase === "ready"
          ? readyView(scene)
          : state.phase === "queued"
            ? queuedView(scene)
            : nothing;
  return body === nothing ? nothing : html`<div class="cover"><div class="card">${body}</div></div>`;
}

/** @param {SpeedyAnts.Match} match */
function lesson(match) {
  const sentence =
    match.options.count === "own" || isPractice(match)
      ? // Translators: the words between two stars are shown in bold.
        gettext(
          "Grab the ant’s number, *plus one for each of its colour* that you have won. With one green won, grab *12*.",
        )
      : // Translators: the words between two stars are shown in bold.
        gettext(
          "Grab the ant’s number, *plus one for each of its colour* that anyone has won. With one green won, grab *12*.",
        );
  return starred(sentence, (words) => html`<strong>${words}</strong>`);
}

/** @param {SpeedyAnts.Match} match @param {SpeedyAnts.Ruleset} ruleset */
function aim(match, ruleset) {
  if (!isPractice(match)) return gettext("One grab a round. Win all 7 colours, or 5 of one.");
  return [
    ngettext("%(count)s ant against the clock.", "%(count)s ants against the clock.", ruleset.practice_ants),
    ngettext("A wrong grab adds %(count)s second.", "A wrong grab adds %(count)s seconds.", ruleset.mistake_ms / 1000),
  ].join(" ");
}

/** @param {SpeedyAnts.Scene} scene */
export function briefingView({ match, ruleset, links }) {
  return html`
    <div class="lesson">
      ${antCard({ value: 11, colour: "green" })}
      <p>${lesson(match)}</p>
    </div>
    <p class="help">${aim(match, ruleset)} <a href=${links.rules} target="_blank">${gettext("Rules")}</a></p>`;
}

/** @param {SpeedyAnts.Scene} scene */
function readyView(scene) {
  const { match, state, isPlaying, secondsLeft, ready, online } = scene;
  const mustGetReady = isPlaying && !state.ready.includes(match.you);
  /** @param {Site.Player} player */
  const player = ({ seat }) => {
    const isReady = state.ready.includes(seat);
    const word = isReady ? pgettext("player", "ready") : pgettext("player", "not ready");
    return html`<li class="badge ${isReady ? "is-ready" : ""}">${isReady ? "✓ " : ""}<bdi>${nameOf(match, seat)}</bdi><span class="visually-hidden"> ${word}</span></li>`;
  };
  return html`
    <h2 tabindex="-1">${mustGetReady ? gettext("Ready?") : gettext("Waiting for everyone")}</h2>
    ${briefingView(scene)}
    ${isPractice(match) ? nothing : html`<ul class="readiness">${match.players.filter(({ seat }) => !state.left.includes(seat)).map(player)}</ul>`}
    ${slowConnectionView(scene)}
    <div class="buttons">
      ${mustGetReady ? html`<button class="button primary large" data-first aria-disabled=${!online} @click=${ready}>${gettext("I’m ready")}</button>` : nothing}
      <span class="help">${gettext("%(seconds)s s left", { seconds: secondsLeft })}</span>
    </div>`;
}

/** @param {SpeedyAnts.Scene} scene */
function queuedView(scene) {
  const advice = scene.state.stopped_until
    ? gettext("Nobody is timed out during the stop. Be here when it ends, to say that you are ready.")
    : gettext("Keep this page open. Nobody is timed out while you wait.");
  return html`
    <h2 tabindex="-1">${headline(scene.match)}</h2>
    <p>${whyQueued(scene.state)}</p>
    ${scene.isPlaying ? html`<p class="help">${advice}</p>` : nothing}
    ${slowConnectionView(scene)}`;
}

/** @param {SpeedyAnts.Scene} scene */
function resultView(scene) {
  const { match, links, error, rematch, openReplay, tournament } = scene;
  const me = match.players.find((player) => player.id === scene.userId);
  return html`
    <h2 tabindex="-1" data-first>${headline(match)}</h2>
    <p>${ending(match)}</p>
    ${isPractice(match) ? scoreView(scene) : placesView(match)}
    ${resultNotes(match)}
    ${error ? html`<p class="note error" role="alert">${error}</p>` : nothing}
    <div class="buttons">
      ${
        tournament
          ? html`<a class="button primary" href=${tournament.path}>${gettext("Standings")}</a>`
          : me && isPractice(match)
            ? html`<button class="button primary" @click=${rematch}>${gettext("Again")}</button>`
            : rematchButton(scene, { isPrimary: true })
      }
      ${match.turn ? html`<button class="button" @click=${openReplay}>${pgettext("button", "Replay")}</button>` : nothing}
      ${tournament ? nothing : html`<a class="button" href=${links.lobby}>${gettext("Leave")}</a>`}
    </div>
    <p class="help keep afterwards">${reviewLink(match)}${recordLink(match)}</p>
    ${tournament && me ? html`<p class="help keep">${gettext("If there is another round, you will be taken to your table.")}</p>` : me?.is_guest ? html`<p class="help keep">${signUpOffer(links)}</p>` : nothing}`;
}

/** @param {Site.Scene["links"]} links */
function signUpOffer(links) {
  // Translators: the words between the stars are a link.
  return starred(
    gettext("*Sign up* to keep your matches and bests."),
    (words) => html`<a href=${links.sign_up}>${words}</a>`,
  );
}

/** @param {SpeedyAnts.Match} match */
function placesView(match) {
  const placed = byPlace(match);
  /** @param {Site.Player} player */
  const row = (player) => {
    const { seat, place } = player;
    const badges = [
      player.is_bot && !isSiteBot(player) && gettext("Bot"),
      player.is_guest && seat !== match.you && gettext("Guest"),
      player.vacation_until && gettext("On vacation"),
    ];
    const antsWon = match.state.left.includes(seat)
      ? pgettext("player", "left")
      : ngettext("%(count)s ant", "%(count)s ants", match.state.won[seat].length);
    return html`
      <li class=${place === 1 ? "winner" : ""}><span class="place">${ordinal(place)}</span><bdi class="clipped"><a class="quiet-link" href=${profilePath(player)}>${nameOf(match, seat)}</a></bdi>
        ${badges.filter(Boolean).map((text) => html`<span class="badge">${text}</span>`)}
        <span class="help">${antsWon}</span>${ratingView(player)}</li>`;
  };
  return placed.length ? html`<ol class="result">${placed.map(row)}</ol>` : nothing;
}

/** @param {SpeedyAnts.Scene} scene */
function scoreView({ match, bests }) {
  const run = bests && [bests.latest, ...bests.best].find((each) => each?.match === match.id);
  if (!bests || !run) return nothing;
  const [best] = bests.best;
  const remarks = [
    run.mistakes ? ngettext("%(count)s mistake.", "%(count)s mistakes.", run.mistakes) : gettext("No mistakes."),
    run.fastest_ms !== null && gettext("Fastest grab: %(time)s.", { time: ms(run.fastest_ms) }),
    best.match !== match.id && gettext("Your best is %(time)s.", { time: seconds(best.total_ms) }),
  ];
  return html`
    <p class="score">${seconds(run.total_ms)} ${best.match === match.id ? html`<span class="badge calls">${gettext("Personal best")}</span>` : nothing}</p>
    <p class="help">${remarks.filter(Boolean).join(" ")}</p>`;
}

/** @param {SpeedyAnts.Scene} scene */
export function replayView({ match, history, replay, closeReplay }) {
  if (!replay) return nothing;
  const entry = history[replay.turn - 1];
  /** @param {Api.Grab} grab */
  const timeOf = ({ seat, card, reaction_ms }) =>
    gettext("%(name)s: %(card)s in %(time)s", { name: nameOf(match, seat), card, time: ms(reaction_ms) });
  const caption = !entry
    ? gettext("The deal.")
    : entry.kind === "round"
      ? gettext("Round %(number)s. %(grabs)s", { number: entry.round, grabs: entry.grabs.map(timeOf).join("; ") })
      : departure(match, entry);
  return replayControls(
    replay,
    "round",
    caption,
    html`<button class="button primary" @click=${closeReplay}>${gettext("Result")}</button>`,
  );
}
