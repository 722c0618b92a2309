// The turn on the board: what happened and, if it mattered, what was better.

import { gettext } from "../../shared/i18n.js";
import { html, nothing } from "../../shared/lit.js";
import { capital, listed } from "../../shared/words.js";
import { seatMark, tilePicture } from "../art.js";
import { describeStep } from "../history.js";
import { tileName } from "../words.js";
import { change, GRADES, gradeName, nameOf, percent, swingOf, turnName, whatHappened } from "./words.js";

const SIDES = { before: gettext("Before"), played: gettext("Played"), better: gettext("Better") };

/** @param {Antsy.Moment} moment */
export const gradeBadge = (moment) =>
  html`<span class="grade ${moment.grade}"><b aria-hidden="true">${GRADES[moment.grade].sign}</b> ${gradeName(moment)}</span>`;

/** It lies over the board, so that on a phone the board is in view as it changes. @param {Antsy.ReviewScene} scene */
export const sidesView = ({ moment, side, show }) =>
  moment
    ? html`
  <div class="sides" role="group" aria-label=${gettext("What the board shows")}>
    ${
      /** @type {Antsy.Side[]} */ (Object.keys(SIDES)).map(
        (name) => html`
      <button class="button small" aria-pressed=${side === name} @click=${() => show(name)}>${SIDES[name]}</button>`,
      )
    }
  </div>`
    : nothing;

/** @param {Antsy.ReviewScene} scene */
export function turnView(scene) {
  const { match, history, replay, moment } = scene;
  const turn = moment ? replay.wanted : replay.turn;
  const entry = history[turn - 1];
  return html`
    <section class="card turn" id="turn" tabindex="-1" aria-labelledby="turn-name">
      <header>
        ${entry ? seatMark(entry.seat) : nothing}
        <h2 id="turn-name" class="clipped">${turnName(turn)}${moment ? html` · <bdi>${nameOf(match, moment.seat)}</bdi>` : nothing}</h2>
        ${moment ? gradeBadge(moment) : nothing}
      </header>
      ${moment ? momentView(scene, moment) : html`<p>${whatHappened(scene, turn)}</p>`}
      ${replay.error && !moment ? html`<p class="note error" role="alert">${replay.error}</p>` : nothing}
    </section>`;
}

/**
 * The chart's own figures, so that the grade and the chart add up.
 * @param {Antsy.Review} review @param {Antsy.Moment} moment
 */
function swingView(review, moment) {
  const { before, cost, luck, after } = swingOf(review, moment);
  const figures = [
    [gettext("Before"), percent(before)],
    [gettext("This choice"), change(-cost)],
    [gettext("Luck"), change(luck)],
    [gettext("After"), percent(after)],
  ];
  return html`
    <h3>${gettext("Chance of winning")}</h3>
    <dl class="swing">${figures.map(([name, figure]) => html`<div><dt class="help">${name}</dt><dd>${figure}</dd></div>`)}</dl>
    ${moment.wasted ? html`<p class="help">${gettext("This turn got little done. Such turns add up, however the chances stand.")}</p>` : nothing}`;
}

/** @param {Antsy.ReviewScene} scene @param {Antsy.Moment} moment */
function momentView({ match, history, review, side, show }, moment) {
  const earlier = history.slice(0, moment.turn);
  /** @param {"played" | "better"} name */
  const choiceView = (name) => html`
    <button class="choice ${name}" aria-pressed=${side === name} @click=${() => show(name)}>
      <b>${SIDES[name]}</b>
      <span>${capital(listed(moment[name].steps.map((step) => describeStep(match, earlier, step))))}.</span>
    </button>`;
  return html`
    <ul class="holding seat-${moment.seat}" aria-label=${gettext("The hand before the turn")}>
      <li class="help" aria-hidden="true">${gettext("In hand")}</li>
      ${moment.before.hand?.map((tile) => html`<li>${tilePicture(tile)}${capital(tileName(tile))}</li>`)}
    </ul>
    ${choiceView("played")}${choiceView("better")}
    ${swingView(review, moment)}
    <h3>${moment.seat === match.you ? gettext("Why it is better") : gettext("Why it is better, from their seat")}</h3>
    <ul class="reasons">${moment.reasons.map((reason) => html`<li>${reason}</li>`)}</ul>`;
}
