// Beside the board: how far the review has got, the turns that mattered, and each player's count.
import { gettext } from "../../shared/i18n.js";
import { html, nothing } from "../../shared/lit.js";
import { seatMark } from "../art.js";
import { ordinal, playerName } from "../words.js";
import { gradeBadge } from "./turn.js";
import { GRADES, change, costOf, nameOf, percent, pointOf, turnName, verdicts } from "./words.js";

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
      ${isWorking ? html`
        <h2 class="searching">${gettext("Going over the match")}</h2>
        <progress aria-label=${gettext("Turns reviewed")} max=${review.turns || 1} value=${review.examined}></progress>
        <p class="help">${counted} · ${gettext("It carries on if you leave this page.")}</p>` : html`
        <h2>${hasFailed ? gettext("The review stopped") : gettext("Not reviewed yet")}</h2>
        <p>${hasFailed
          ? gettext("Something kept going wrong on our side. Trying again goes on from where it stopped.")
          : gettext("A review charts everyone’s winning chances, and finds the turns that mattered most.")}</p>
        ${ask}`}
      ${job.error ? html`<p class="note error" role="alert">${job.error}</p>` : nothing}
    </section>`;
}

export function momentsView(scene) {
  const { match, review, moment: shown, open } = scene;
  if (review.status !== "done") return nothing;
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

export function playersView({ match, review }) {
  if (review.status !== "done") return nothing;
  const heading = (grade) => html`<th scope="col"><span class="grade ${grade}" title=${GRADES[grade].name}><b aria-hidden="true">${GRADES[grade].sign}</b><span class="visually-hidden">${GRADES[grade].name}</span></span></th>`;
  const place = ({ seat }) => match.players[seat].place;
  const row = (player) => html`
    <tr>
      <th scope="row"><div><span class="help">${ordinal(place(player))}</span>${seatMark(player.seat)}<bdi class="clipped">${playerName(match, player.seat)}</bdi></div></th>
      <td>${player.inaccuracies}</td><td>${player.mistakes}</td><td>${player.blunders}</td>
      <td>${player.mean_loss === null ? "–" : percent(player.mean_loss)}</td>
    </tr>`;
  return html`
    <section class="card counts" aria-label=${gettext("Players")}>
      <table>
        <thead><tr><th scope="col">${gettext("Player")}</th>${Object.keys(GRADES).map(heading)}<th scope="col">${gettext("Average loss")}</th></tr></thead>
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
