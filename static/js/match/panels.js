// What there is to read around the board: the status line, colonies, discards and history.
import { html, nothing } from "../lit.js";
import { seatMark, tilePicture } from "./art.js";
import { capital, counted, describeEntry, duration, headline, ordinal, playerName, tileName } from "./words.js";

const CURES = {
  poison: "a dead end or any chamber",
  collapse: "a straight or a curve",
  infection: "a three-way or a four-way",
};

export function statusView({ match, state }) {
  const { to_move, finished } = match.state;
  const stage = state.round === 0 ? "Setup" : finished.length && to_move !== null ? "Last round" : `Round ${state.round}`;
  const seconds = (Date.parse(match.deadline) - Date.now()) / 1000;
  const isMine = to_move !== null && to_move === match.you;
  return html`
    <div class="status ${isMine ? "mine" : ""}">
      ${to_move === null ? nothing : seatMark(to_move)}<h1>${headline(match)}</h1>
      <span class="help">${stage}${match.deadline ? ` · ${duration(seconds)} left` : ""}</span>
    </div>`;
}

export function colonyView({ match, ruleset, state }, colony) {
  const { seat } = colony;
  const player = match.players[seat];
  const standing = player.place && state === match.state ? ordinal(player.place)
    : state.left.includes(seat) ? "Left" : state.finished.includes(seat) ? "Finished" : "";
  const badges = [seat === match.you && "You", player.is_bot && "Bot", standing].filter(Boolean);
  const troubles = [
    ...state.board.filter((laid) => laid.seat === seat && laid.hazard)
      .map(({ hazard }) => capital(hazard) + (seat === match.you ? `: repair with ${CURES[hazard]}` : "")),
    ...state.invasions.filter(({ victim }) => victim === seat).map(({ raider }) => `Raided by ${playerName(match, raider)}`),
  ];
  const chamberView = (tile) => {
    const isBuilt = colony.chambers.includes(tile);
    const label = `${capital(tileName(tile))}: ${isBuilt ? "built" : "missing"}`;
    return html`<li class=${isBuilt ? "built" : ""} title=${label}>
      <svg viewBox="-38 -38 76 76" role="img" aria-label=${label}><use href="#art-${tile}"/></svg></li>`;
  };
  return html`
    <section class="card player seat-${seat} ${state.to_move === seat ? "moving" : ""}" aria-label="${player.username}’s colony">
      <header>${seatMark(seat)}<h2>${player.username}</h2>${badges.map((text) => html`<span class="badge">${text}</span>`)}</header>
      <ul class="checklist">${ruleset.chambers.map(chamberView)}</ul>
      <p class="help">${colony.chambers.length} of ${ruleset.chambers.length} · ${counted(colony.open_ends, "open end")} · ${state.hand_sizes[seat]} in hand</p>
      ${troubles.map((text) => html`<p class="trouble">${text}</p>`)}
    </section>`;
}

export function discardsView({ state }) {
  const kindView = (tile) => {
    const count = state.discards.filter((other) => other === tile).length;
    return html`<li title=${capital(tileName(tile))}>${tilePicture(tile)}<span class="visually-hidden">${tileName(tile)}</span><b>${count}</b></li>`;
  };
  return html`
    <section class="card" aria-label="Discards">
      <h2>Discards <span class="help">· ${state.deck_size} in the deck</span></h2>
      ${state.discards.length
        ? html`<ul class="discards">${[...new Set(state.discards)].sort().map(kindView)}</ul>`
        : html`<div class="help">None yet.</div>`}
    </section>`;
}

/** The entries since the viewer's last turn, or the last round of them for a spectator. */
export function newsOf(match, history) {
  if (match.you === null) return history.slice(-match.players.length);
  return history.slice(history.findLastIndex((entry) => entry.seat === match.you) + 1);
}

export function historyView({ match, history }) {
  const isOver = match.ended_by !== null;
  const news = isOver ? history.slice(-match.players.length) : newsOf(match, history);
  const earlier = history.slice(0, history.length - news.length).reverse();
  const log = (entries) => html`<ol class="log">${entries.map((entry) =>
    html`<li>${seatMark(entry.seat)}<span>${describeEntry(match, entry)}</span></li>`)}</ol>`;
  return html`
    <section class="card news" aria-label="History">
      <h2>${match.you === null || isOver ? "Latest turns" : "Since your last turn"}</h2>
      ${news.length ? log(news) : html`<div class="help">Nothing yet.</div>`}
      ${earlier.length ? html`<details><summary>${counted(earlier.length, "earlier turn")}</summary>${log(earlier)}</details>` : nothing}
    </section>`;
}
