// The turn on the board: what happened and, if it mattered, what was better.
import { gettext } from "../i18n.js";
import { html, nothing } from "../lit.js";
import { seatMark, tilePicture } from "../match/art.js";
import { describeStep } from "../match/story.js";
import { capital, listed, tileName } from "../match/words.js";
import { GRADES, nameOf, percent, turnName, whatHappened } from "./words.js";

const SIDES = { before: gettext("Before"), played: gettext("Played"), better: gettext("Better") };

export const gradeBadge = (grade) =>
  html`<span class="grade ${grade}"><b aria-hidden="true">${GRADES[grade].sign}</b> ${GRADES[grade].name}</span>`;

/** It lies over the board, so that on a phone the board is in view as it changes. */
export const sidesView = ({ moment, side, show }) => (moment ? html`
  <div class="sides" role="group" aria-label=${gettext("What the board shows")}>
    ${Object.entries(SIDES).map(([name, label]) => html`
      <button class="button small" aria-pressed=${side === name} @click=${() => show(name)}>${label}</button>`)}
  </div>` : nothing);

export function turnView(scene) {
  const { match, history, replay, moment } = scene;
  const turn = moment ? replay.wanted : replay.turn;
  const entry = history[turn - 1];
  return html`
    <section class="card turn" id="turn" tabindex="-1" aria-labelledby="turn-name">
      <header>
        ${entry ? seatMark(entry.seat) : nothing}
        <h2 id="turn-name" class="clipped">${turnName(turn)}${moment ? html` · <bdi>${nameOf(match, moment.seat)}</bdi>` : nothing}</h2>
        ${moment ? gradeBadge(moment.grade) : nothing}
      </header>
      ${moment ? momentView(scene) : html`<p>${whatHappened(scene, turn)}</p>`}
      ${replay.error && !moment ? html`<p class="note error" role="alert">${replay.error}</p>` : nothing}
    </section>`;
}

function momentView({ match, history, moment, side, show }) {
  const earlier = history.slice(0, moment.turn);
  const choiceView = (name) => html`
    <button class="choice ${name}" aria-pressed=${side === name} @click=${() => show(name)}>
      <b>${SIDES[name]}</b>
      <span class="help">${gettext("%(chance)s to win", { chance: percent(moment[name].chance) })}</span>
      <span>${capital(listed(moment[name].steps.map((step) => describeStep(match, earlier, step))))}.</span>
    </button>`;
  return html`
    <ul class="holding seat-${moment.seat}" aria-label=${gettext("The hand before the turn")}>
      <li class="help" aria-hidden="true">${gettext("In hand")}</li>
      ${moment.before.hand.map((tile) => html`<li>${tilePicture(tile)}${capital(tileName(tile))}</li>`)}
    </ul>
    ${choiceView("played")}${choiceView("better")}
    <p class="help">${gettext("These chances count only the tiles that this player could see.")}</p>
    <h3>${moment.seat === match.you ? gettext("Why it is better") : gettext("Why it is better, from their seat")}</h3>
    <ul class="reasons">${moment.reasons.map((reason) => html`<li>${reason}</li>`)}</ul>`;
}
