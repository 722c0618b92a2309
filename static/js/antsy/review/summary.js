// Beside the board: how far the review has got, the turns that mattered, and each player's count.

import { gettext } from "../../shared/i18n.js";
import { html, nothing } from "../../shared/lit.js";
import { ordinal } from "../../shared/words.js";
import { seatMark } from "../art.js";
import { playerName } from "../words.js";
import { gradeBadge } from "./turn.js";
import { change, costOf, GRADES, nameOf, percent, pointOf, turnName, verdicts } from "./words.js";

/** @param {Antsy.ReviewScene} scene */
export function progressView({ job, review, mayAsk, links }) {
  if (review.status === "done") return nothing;
  const isWorking = review.status === "working" || job.isAsking;
  const hasFailed = review.status === "failed";
  const counted = gettext("%(done)s of %(total)s turns", { done: review.examined, total: review.turns });
  const ask = mayAsk
    ? html`<button class="button primary" @click=${() => job.ask()}>${hasFailed || job.error ? gettext("Try again") : gettext("Review this match")}</button>`
    : html`<a class="button primary" href=${links.sign_in}>${gettext("Sign in to ask for a review")}</a>`;
  return html`
    <section class="card progress">
      ${
        isWorking
          ? html`
        <h2 class="searching">${gettext("Going over the match")}</h2>
        <progress aria-label=${gettext("Turns reviewed")} max=${review.turns || 1} value=${review.examined}></progress>
        <p class="help">${counted} · ${gettext("It carries on if you leave this page.")}</p>`
          : html`
        <h2>${hasFailed ? gettext("The review stopped") : gettext("Not reviewed yet")}</h2>
        <p>${
          hasFailed
            ? gettext("Something kept going wrong on our side. Trying again goes on from where it stopped.")
            : gettext("A review charts everyone’s winning chances, and finds the turns that mattered most.")
        }</p>
        ${ask}`
      }
      ${job.error ? html`<p class="note error" role="alert">${job.error}</p>` : nothing}
    </section>`;
}

/** @param {Antsy.ReviewScene} scene */
export function momentsView(scene) {
  const { match, review, moment: shown, open } = scene;
  if (review.status !== "done") return nothing;
  /** @param {Antsy.Moment} moment */
  const row = (moment) => html`
    <li><button aria-current=${moment === shown} @click=${() => open(pointOf(moment))}>
      ${seatMark(moment.seat)}
      <span class="clipped"><b>${turnName(pointOf(moment))}</b> <bdi>${nameOf(match, moment.seat)}</bdi></span>
      ${gradeBadge(moment)}<span class="cost">${costOf(moment) ? change(-costOf(moment)) : nothing}</span>
    </button></li>`;
  return html`
    <section class="card moments">
      <h2>${gettext("Turns that mattered")}</h2>
      ${verdicts(scene).map(({ words, look = "" }) => html`<p class="note ${look}">${words}</p>`)}
      <ol>${review.moments.map(row)}</ol>
    </section>`;
}

/** @param {Antsy.ReviewScene} scene */
export function playersView({ match, review }) {
  if (review.status !== "done") return nothing;
  /** @param {[string, { name: string, sign: string }]} entry */
  const heading = ([grade, { name, sign }]) =>
    html`<th scope="col"><span class="grade ${grade}" title=${name}><b aria-hidden="true">${sign}</b><span class="visually-hidden">${name}</span></span></th>`;
  /** @param {Api.ReviewedPlayer} player */
  const place = ({ seat }) => match.players[seat].place ?? 0;
  /** @param {Api.ReviewedPlayer} player */
  const row = (player) => html`
    <tr>
      <th scope="row"><div><span class="help">${ordinal(place(player))}</span>${seatMark(player.seat)}<bdi class="clipped">${playerName(match, player.seat)}</bdi></div></th>
      <td>${player.inaccuracies}</td><td>${player.mistakes}</td><td>${player.blunders}</td>
      <td>${player.mean_loss === null ? "–" : percent(player.mean_loss)}</td>
    </tr>`;
  return html`
    <section class="card counts" aria-label=${gettext("Players")}>
      <table>
        <thead><tr><th scope="col">${gettext("Player")}</th>${Object.entries(GRADES).map(heading)}<th scope="col">${gettext("Average loss")}</th></tr></thead>
        <tbody>${review.players.toSorted((a, b) => place(a) - place(b)).map(row)}</tbody>
      </table>
      <details class="help">
        <summary>${gettext("How turns are judged")}</summary>
        <p>${gettext("Each turn is compared with the best that our bot finds, seeing only what its player could see. An inaccuracy (?!) gives away 5 points of winning chance, a mistake (?) 10, and a blunder (??) 20.")}</p>
        <p>${gettext("A turn that gets little done, when it could have done much more, is wasted. That is at least an inaccuracy, even if the match was already all but decided.")}</p>
        <p>${gettext("At a marked turn the chart falls by what the choice cost, and then moves by luck: the draw, the die and the tiles that the player could not see. All figures are estimates.")}</p>
      </details>
    </section>`;
}
