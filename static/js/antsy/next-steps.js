// What comes next: the next match that is waiting, a rematch, and the deadlines of the turn and the tournament.
import { counts } from "../shared/counts.js";
import { gettext, ngettext } from "../shared/i18n.js";
import { html, nothing } from "../shared/lit.js";
import { when } from "../shared/moment.js";
import { rematchButton } from "../shared/rematch.js";
import { displayName, duration, isSiteBot } from "../shared/words.js";

const USUAL_EXTRA_SECONDS = 86400;

/** Under the controls, whenever the viewer has nothing to do in this match. @param {Antsy.Scene} scene */
export function nextStepsView(scene) {
  const { match, userId, links, tournament } = scene;
  const isPlayer = match.players.some(({ id }) => id === userId);
  const rematch = rematchButton(scene, { isPrimary: Boolean(match.rematch) });
  if (!isPlayer) return match.rematch ? html`<div class="onward">${rematch}</div>` : nothing;
  if (match.legal_steps.length) return nothing;
  const words = {
    next: ngettext("Next match (%(count)s waiting)", "Next match (%(count)s waiting)", counts.my_turn),
    done: gettext("All my matches"),
    standings: gettext("Standings"),
    bots: gettext("Choose a bot"),
  };
  const wasPractice = match.ended_by && match.players.every((player) => player.id === userId || isSiteBot(player));
  const next = counts.my_turn
    ? html`<a class="button primary" data-do="next" href=${links.next}>${words.next}</a>`
    : wasPractice
      ? html`<a class="button" data-do="next" href=${links.bots}>${words.bots}</a>`
      : html`<a class="button" data-do="next" href=${links.dashboard}>${words.done}</a>`;
  const again = tournament ? html`<a class="button" href=${tournament.path}>${words.standings}</a>` : rematch;
  return html`<div class="onward">${next}${match.ended_by ? again : nothing}</div>`;
}

/** @param {Antsy.Scene} scene */
export function clockView({ match, act }) {
  const { to_move, left } = match.state;
  if (!match.deadline || to_move === null) return nothing;
  const mover = match.players[to_move];
  const values = {
    name: displayName(mover),
    when: when(match.clock_paused ? (mover.vacation_until ?? match.deadline) : match.deadline),
  };
  const seconds = Math.min(match.turn_seconds ?? 0, USUAL_EXTRA_SECONDS);
  const isMine = to_move === match.you;
  const paused = isMine
    ? gettext("Your clock is paused until your vacation ends.")
    : gettext("%(name)s is on vacation, until %(when)s at the latest.", values);
  const running = isMine ? gettext("Move by %(when)s.", values) : gettext("%(name)s must move by %(when)s.", values);
  const reserve = mover.bank_left
    ? gettext("That includes %(time)s of reserve.", { time: duration(mover.bank_left) })
    : "";
  const giveTime = gettext("Give %(time)s more", { time: duration(seconds) });
  const mayGive = match.you !== null && !isMine && !left.includes(match.you);
  return html`
    <section class="card due">
      <p class="help" role="status">${match.clock_paused ? paused : `${running} ${reserve}`}</p>
      ${mayGive ? html`<button class="button small" @click=${() => act("extra-time", { seconds, turn: match.turn })}>${giveTime}</button>` : nothing}
    </section>`;
}

/** @param {Antsy.Scene} scene */
export function tournamentView({ match, tournament }) {
  if (!tournament) return nothing;
  const limit =
    tournament.round_ends_at && !match.ended_by
      ? gettext("If it is unfinished on %(when)s, it is placed as it stands.", { when: when(tournament.round_ends_at) })
      : "";
  return html`<section class="card"><a href=${tournament.path}><strong><bdi>${tournament.name}</bdi></strong></a><div class="help">${limit}</div></section>`;
}
