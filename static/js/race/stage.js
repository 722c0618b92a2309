// The ant of the moment, and what is being said about it.
import { html, nothing } from "../lit.js";
import { glyph } from "../table/glyphs.js";
import { antCard, runner } from "./art.js";
import { isMuted } from "./sound.js";
import { detail, isPractice, outcome, sum } from "./words.js";

const ROUND_SECONDS = 20;

export function stageView(scene) {
  const { match, state, verdict, secondsLeft } = scene;
  const ant = state.ant ?? verdict?.ant;
  const isCounting = state.phase === "countdown" && !match.ended_by;
  const [title, line, small] = captions(scene);
  const mood = verdict && match.you !== null && verdict.winner === match.you ? "mine" : "";
  return html`
    <section class="stage in-${state.phase} ${mood}" aria-label="The ant">
      ${ant ? antCard(ant) : html`<span class="ant-card back" aria-hidden="true">${isCounting ? html`<b>${Math.max(secondsLeft, 1)}</b>` : runner}</span>`}
      <div class="caption">
        <h1 tabindex="-1" class=${verdict ? "sum" : ""}>${title}</h1>
        <p class="line">${line}</p>
        <p class="help">${scene.error || small}</p>
      </div>
      ${toolsView(scene)}
      <progress aria-hidden="true" max=${ROUND_SECONDS} value=${state.phase === "race" ? secondsLeft : 0}></progress>
    </section>`;
}

function captions({ match, state, verdict, straggler, online, isPlaying, ruleset }) {
  if (!online && !match.ended_by) return ["Reconnecting…", isPlaying ? "Your seat is kept for a minute" : ""];
  if (verdict) {
    const [name, said] = outcome(match, verdict);
    const hasLeft = !match.ended_by && state.left.includes(match.you);
    const line = html`<bdi class="clipped">${name}</bdi> <span>${said}</span>`;
    return [sum(match, verdict), line, hasLeft ? "You have left" : detail(match, verdict, straggler, ruleset)];
  }
  if (match.ended_by || state.phase === "ready") return ["Speedy Ants", isPractice(match) ? "Practice" : match.rated ? "Rated" : "Unrated"];
  if (state.phase === "held") return ["One moment", "The site was interrupted", "Waiting for everyone to be back"];
  if (state.phase === "countdown") return ["Here it comes", state.round ? "Play resumes" : "Look over the cards"];
  const progress = isPractice(match) ? `Ant ${Math.min(state.round, ruleset.practice_ants)} of ${ruleset.practice_ants}` : `Round ${state.round}`;
  if (!isPlaying) return [progress, match.you === null ? "You are watching" : "You have left"];
  return state.grabbed ? [`You grabbed ${state.card}`, "Waiting for the others", progress] : ["Grab it!", "", progress];
}

function toolsView({ links, isPlaying, toggleSound, resign }) {
  return html`
    <div class="tools">
      <button class="tool" aria-label="Sound" title="Sound" aria-pressed=${!isMuted()} @click=${toggleSound}>${glyph(isMuted() ? "muted" : "sound")}</button>
      ${isPlaying ? html`<button class="tool" aria-label="Resign" title="Resign" @click=${resign}>${glyph("flag")}</button>`
        : html`<a class="tool" aria-label="Leave the table" title="Leave the table" href=${links.lobby}>${glyph("leave")}</a>`}
    </div>`;
}

export function typingView({ match, state, isPlaying, grab, complain }) {
  if (!match.options.typing || !isPlaying) return nothing;
  const submit = (event) => {
    event.preventDefault();
    const field = event.target.elements.card;
    const card = Number(field.value.normalize("NFKC").trim());
    if (state.anthill.includes(card)) grab(card, event.timeStamp);
    else complain("The cards run from 1 to 39");
    field.select();
  };
  return html`
    <form class="typing" @submit=${submit}>
      <input id="typed" name="card" aria-label="Type the card’s number" placeholder="Type the number" inputmode="numeric" enterkeyhint="go" autocomplete="off">
      <button class="button">Grab</button>
    </form>`;
}
