// The ant of the moment, and what is being said about it.
import { fieldsOf } from "../shared/dom.js";
import { gettext } from "../shared/i18n.js";
import { glyph } from "../shared/icons.js";
import { html, nothing } from "../shared/lit.js";
import { antCard, runner } from "./art.js";
import { isMuted } from "./sound.js";
import { departure, detail, isPractice, outcome, sum } from "./words.js";

const ROUND_SECONDS = 20;

/** @param {SpeedyAnts.Scene} scene @param {Site.View[]} [words] */
export function stageView(scene, words = captions(scene)) {
  const { match, state, verdict, secondsLeft } = scene;
  const ant = state.ant ?? verdict?.ant;
  const isCounting = state.phase === "countdown" && !match.ended_by;
  const [title, subtitle, small] = words;
  const mood = verdict && match.you !== null && verdict.winner === match.you ? "mine" : "";
  return html`
    <section class="stage in-${state.phase} ${mood}" aria-label=${gettext("The ant")}>
      ${ant ? antCard(ant) : html`<span class="ant-card back" aria-hidden="true">${isCounting ? html`<b>${Math.max(secondsLeft, 1)}</b>` : runner}</span>`}
      <div class="caption">
        <h1 tabindex="-1" class=${verdict ? "sum" : ""}>${title}</h1>
        <p class="line">${subtitle}</p>
        <p class="help">${scene.error || small}</p>
      </div>
      ${toolsView(scene)}
      <progress aria-hidden="true" max=${ROUND_SECONDS} value=${state.phase === "race" ? secondsLeft : 0}></progress>
    </section>`;
}

/** @param {SpeedyAnts.Scene} scene @returns {Site.View[]} */
function captions({ match, history, state, verdict, lateGrab, online, isPlaying, ruleset }) {
  const leaving = history.filter((entry) => entry.kind !== "round").find(({ seat }) => seat === match.you);
  const whyOut = leaving ? departure(match, leaving) : gettext("You have left");
  if (!online && !match.ended_by)
    return [gettext("Reconnecting…"), isPlaying ? gettext("Your seat is kept for a minute") : ""];
  if (verdict) {
    const hasLeft = !match.ended_by && state.left.includes(match.you);
    const subtitle = outcome(match, verdict, (name) => html`<bdi class="clipped">${name}</bdi>`).map((piece) =>
      typeof piece === "string" ? html`<span>${piece}</span>` : piece,
    );
    return [sum(match, verdict), subtitle, hasLeft ? whyOut : detail(match, verdict, lateGrab, ruleset)];
  }
  if (match.ended_by || state.phase === "ready" || state.phase === "queued")
    return [
      "Speedy Ants",
      isPractice(match) ? gettext("Practice") : match.rated ? gettext("Rated") : gettext("Unrated"),
    ];
  if (state.phase === "held")
    return [gettext("One moment"), gettext("The site was interrupted"), gettext("Waiting for everyone to be back")];
  if (state.phase === "countdown")
    return [gettext("Here it comes"), state.round ? gettext("Play resumes") : gettext("Look over the cards")];
  const progress = isPractice(match)
    ? gettext("Ant %(number)s of %(total)s", {
        number: ruleset.practice_ants - state.stack_size,
        total: ruleset.practice_ants,
      })
    : gettext("Round %(number)s", { number: state.round });
  if (!isPlaying) return [progress, match.you === null ? gettext("You are watching") : whyOut];
  if (!state.grabbed) return [gettext("Grab it!"), "", progress];
  return [gettext("You grabbed %(card)s", { card: String(state.card) }), gettext("Waiting for the others"), progress];
}

/** @param {SpeedyAnts.Scene} scene */
function toolsView({ links, isPlaying, toggleSound, resign }) {
  return html`
    <div class="tools">
      <button class="tool" aria-label=${gettext("Sound")} title=${gettext("Sound")} aria-pressed=${!isMuted()} @click=${toggleSound}>${glyph(isMuted() ? "muted" : "sound")}</button>
      ${
        isPlaying && resign
          ? html`<button class="tool" aria-label=${gettext("Resign")} title=${gettext("Resign")} @click=${resign}>${glyph("flag")}</button>`
          : html`<a class="tool" aria-label=${gettext("Leave the table")} title=${gettext("Leave the table")} href=${links.lobby}>${glyph("leave")}</a>`
      }
    </div>`;
}

/** @param {SpeedyAnts.Scene} scene */
export function typingView({ match, state, isPlaying, grab, showError }) {
  if (!match.options.typing || !isPlaying) return nothing;
  /** @param {SubmitEvent} event */
  const submit = (event) => {
    event.preventDefault();
    const field = fieldsOf(event.target).card;
    const card = Number(field.value.normalize("NFKC").trim());
    if (state.anthill.includes(card)) grab(card, event.timeStamp);
    else showError(gettext("The cards run from 1 to 39"));
    field.select();
  };
  return html`
    <form class="typing" @submit=${submit}>
      <input id="typed" name="card" aria-label=${gettext("Type the card’s number")} placeholder=${gettext("Type the number")} inputmode="numeric" enterkeyhint="go" autocomplete="off">
      <button class="button">${gettext("Grab")}</button>
    </form>`;
}
