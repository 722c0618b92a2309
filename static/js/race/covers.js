// What lies over the anthill before the race and after it.
import { html, nothing } from "../lit.js";
import { replayControls } from "../table/replay.js";
import { counted, ordinal } from "../table/words.js";
import { antCard } from "./art.js";
import { departure, ending, headline, isPractice, ms, nameOf, seconds } from "./words.js";

export function coverView(scene) {
  const { match, state, replay, isLingering } = scene;
  const body = replay || isLingering ? nothing : match.ended_by ? resultView(scene) : state.phase === "ready" ? readyView(scene) : nothing;
  return body === nothing ? nothing : html`<div class="cover"><div class="card">${body}</div></div>`;
}

function readyView({ match, state, isPlaying, secondsLeft, ready, links, ruleset, online }) {
  const whose = match.options.count === "own" || isPractice(match) ? "you have" : "anyone has";
  const isAwaited = isPlaying && !state.ready.includes(match.you);
  const player = ({ seat }) => {
    const isReady = state.ready.includes(seat);
    return html`<li class="badge ${isReady ? "is-ready" : ""}">${isReady ? "✓ " : ""}<bdi>${nameOf(match, seat)}</bdi><span class="visually-hidden">${isReady ? " ready" : " not ready"}</span></li>`;
  };
  return html`
    <h2 tabindex="-1">${isAwaited ? "Ready?" : "Waiting for everyone"}</h2>
    <div class="lesson">
      ${antCard({ value: 11, colour: "green" })}
      <p>Grab the ant’s number, <strong>plus one for each of its colour</strong> that ${whose} won. With one green won, grab <strong>12</strong>.</p>
    </div>
    <p class="help">${isPractice(match) ? `${ruleset.practice_ants} ants against the clock. A wrong grab adds ${ruleset.mistake_ms / 1000} seconds.`
      : "One grab a round. Win all 7 colours, or 5 of one."} <a href=${links.rules} target="_blank">Rules</a></p>
    ${isPractice(match) ? nothing : html`<ul class="readiness">${match.players.filter(({ seat }) => !state.left.includes(seat)).map(player)}</ul>`}
    <div class="buttons">
      ${isAwaited ? html`<button class="button primary large" data-first aria-disabled=${!online} @click=${ready}>I’m ready</button>` : nothing}
      <span class="help">${secondsLeft} s left</span>
    </div>`;
}

function resultView(scene) {
  const { match, links, error, rematch, openReplay } = scene;
  const me = match.players.find((player) => player.id === scene.userId);
  const again = isPractice(match) ? "Again" : match.rematch ? "Join the rematch" : "Rematch";
  return html`
    <h2 tabindex="-1" data-first>${headline(match)}</h2>
    <p>${ending(match)}</p>
    ${isPractice(match) ? scoreView(scene) : placesView(match)}
    ${error ? html`<p class="note error" role="alert">${error}</p>` : nothing}
    <div class="buttons">
      ${me ? html`<button class="button primary" @click=${rematch}>${again}</button>`
        : match.rematch && !isPractice(match) ? html`<a class="button primary" href="../${match.rematch}/">Watch the rematch</a>` : nothing}
      ${match.turn ? html`<button class="button" @click=${openReplay}>Replay</button>` : nothing}
      <a class="button" href=${links.lobby}>Leave</a>
    </div>
    ${me?.is_guest ? html`<p class="help keep"><a href=${links.sign_up}>Sign up</a> to keep your matches and bests.</p>` : nothing}`;
}

function placesView(match) {
  const placed = match.players.filter((player) => player.place).sort((a, b) => a.place - b.place);
  return html`<ol class="result">${placed.map(({ seat, place, is_guest }) => html`
    <li class=${place === 1 ? "winner" : ""}><span class="place">${ordinal(place)}</span><bdi class="clipped">${nameOf(match, seat)}</bdi>
      ${is_guest && seat !== match.you ? html`<span class="badge">Guest</span>` : nothing}
      <span class="help">${match.state.left.includes(seat) ? "left" : counted(match.state.won[seat].length, "ant")}</span></li>`)}</ol>`;
}

function scoreView({ match, bests }) {
  const run = bests && [bests.latest, ...bests.best].find((each) => each?.match === match.id);
  if (!run) return nothing;
  const [best] = bests.best;
  return html`
    <p class="score">${seconds(run.total_ms)} ${best.match === match.id ? html`<span class="badge calls">Personal best</span>` : nothing}</p>
    <p class="help">${run.mistakes ? counted(run.mistakes, "mistake") : "No mistakes"}.
      ${run.fastest_ms === null ? "" : `Fastest grab: ${ms(run.fastest_ms)}.`}
      ${best.match === match.id ? "" : `Your best is ${seconds(best.total_ms)}.`}</p>`;
}

export function replayView({ match, history, replay, closeReplay }) {
  if (!replay) return nothing;
  const entry = history[replay.turn - 1];
  const times = entry?.grabs?.map((grab) => `${nameOf(match, grab.seat)}: ${grab.card} in ${ms(grab.reaction_ms)}`).join("; ");
  const caption = !entry ? "The deal." : entry.kind === "round" ? `Round ${entry.round}. ${times}` : departure(match, entry);
  return replayControls(replay, "round", caption, html`<button class="button primary" @click=${closeReplay}>Result</button>`);
}
