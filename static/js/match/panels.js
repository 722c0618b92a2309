// What there is to read around the board: the status line, colonies, discards and history.
import { html, nothing } from "../lit.js";
import { seatMark, tilePicture } from "./art.js";
import { describeEntry, newsOf } from "./story.js";
import { capital, counted, headlineParts, ordinal, playerName, tileName, timeLeft } from "./words.js";

const CURES = {
  poison: "a dead end or any chamber",
  collapse: "a straight or a curve",
  infection: "a three-way or a four-way",
};

export function statusView({ match, ruleset, state }) {
  const { to_move, finished } = match.state;
  const stage = state.round === 0 ? "Setup" : finished.length && to_move !== null ? "Last round" : `Round ${state.round}`;
  const isMine = to_move !== null && to_move === match.you;
  const [name, words] = headlineParts(match);
  const colony = state.colonies[match.you];
  return html`
    <div class="status ${isMine ? "mine" : ""}">
      <div>
        ${to_move === null ? nothing : seatMark(to_move)}<h1><span class="clipped">${name}</span> ${words}</h1>
        <span class="help">${stage}${match.deadline ? ` · ${timeLeft(match)}` : ""}</span>
      </div>
      <div class="glance seat-${match.you}">
        ${colony ? html`<div aria-hidden="true">${checklistView(ruleset, colony)}</div>${counted(colony.open_ends, "open end")}` : nothing}
        <a href="#story">More ↓</a>
      </div>
    </div>`;
}

function checklistView(ruleset, colony) {
  const chamberView = (tile) => {
    const isBuilt = colony.chambers.includes(tile);
    const label = `${capital(tileName(tile))}: ${isBuilt ? "built" : "missing"}`;
    return html`<li class=${isBuilt ? "built" : ""} title=${label}>
      <svg viewBox="-38 -38 76 76" role="img" aria-label=${label}><use href="#art-${tile}"/></svg></li>`;
  };
  return html`<ul class="checklist">${ruleset.chambers.map(chamberView)}</ul>`;
}

/** What stands against a colony and, for the viewer's own, the cure. */
export function troublesOf(match, state, seat) {
  const withCure = (trouble, cure) => (seat === match.you ? `${trouble}: ${cure}` : trouble);
  return [
    ...state.board.filter((laid) => laid.seat === seat && laid.hazard)
      .map(({ hazard }) => withCure(capital(hazard), `repair with ${CURES[hazard]}`)),
    ...state.invasions.filter(({ victim }) => victim === seat)
      .map(({ raider }) => withCure(`Invaded by ${playerName(match, raider)}`, "repel with a collapse, or lay barracks")),
  ];
}

export function colonyView({ match, ruleset, state }, colony) {
  const { seat } = colony;
  const player = match.players[seat];
  const standing = player.place && state === match.state ? ordinal(player.place)
    : state.left.includes(seat) ? "Left" : state.finished.includes(seat) ? "Finished" : "";
  const badges = [seat === match.you && "You", player.is_bot && "Bot", standing].filter(Boolean);
  return html`
    <section class="card player seat-${seat} ${state.to_move === seat ? "moving" : ""}" aria-label="${player.username}’s colony">
      <header>${seatMark(seat)}<h2 class="clipped">${player.username}</h2>${badges.map((text) => html`<span class="badge">${text}</span>`)}</header>
      ${checklistView(ruleset, colony)}
      <p class="help">${colony.chambers.length} of ${ruleset.chambers.length} · ${counted(colony.open_ends, "open end")} · ${state.hand_sizes[seat]} in hand</p>
      ${troublesOf(match, state, seat).map((text) => html`<p class="trouble">${text}</p>`)}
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

const logView = (match, history, entries) => html`<ol class="log">${entries.map((entry) =>
  html`<li>${seatMark(entry.seat)}<span>${describeEntry(match, history, entry)}</span></li>`)}</ol>`;

/** The news again, over the board, where the history itself is off the screen. */
export function tickerView({ match, history, composer, replay }) {
  const news = newsOf(match, history);
  if (replay || composer?.steps.length || composer?.choice || composer?.inSetup || !news.length) return nothing;
  return html`<div class="ticker" aria-hidden="true">${logView(match, history, news)}</div>`;
}

export function historyView({ match, history }) {
  const isOver = match.ended_by !== null;
  const news = newsOf(match, history);
  const earlier = history.slice(0, history.length - news.length).reverse();
  const log = (entries) => logView(match, history, entries);
  return html`
    <section class="card news" aria-label="History">
      <h2>${match.you === null || isOver ? "Latest turns" : "Since your last turn"}</h2>
      ${news.length ? log(news) : html`<div class="help">Nothing yet.</div>`}
      ${earlier.length ? html`<details><summary>${counted(earlier.length, "earlier turn")}</summary>${log(earlier)}</details>` : nothing}
    </section>`;
}
