// What there is to read around the board: the status line, colonies, discards and history.
import { gettext, ngettext, pgettext } from "../shared/i18n.js";
import { glyph } from "../shared/icons.js";
import { html, nothing } from "../shared/lit.js";
import { capital, displayName, ordinal, profilePath } from "../shared/words.js";
import { seatMark, tilePicture } from "./art.js";
import { describeEntry, newsOf } from "./history.js";
import { headlineParts, playerName, reserveLeft, tileName, timeLeft } from "./words.js";

const CURES = {
  poison: gettext("Poison: repair with a dead end or any chamber"),
  collapse: gettext("Collapse: repair with a straight or a curve"),
  infection: gettext("Infection: repair with a three-way or a four-way"),
};

/** @param {Api.Colony} colony */
export const openEnds = (colony) => ngettext("%(count)s open end", "%(count)s open ends", colony.open_ends);

/** @param {Antsy.Scene} scene */
export function statusView({ match, ruleset, state, links, userId }) {
  const { to_move, finished } = match.state;
  const stage =
    state.round === 0
      ? gettext("Setup")
      : finished.length && to_move !== null
        ? pgettext("now being played", "Last round")
        : gettext("Round %(number)s", { number: state.round });
  const isMine = to_move !== null && to_move === match.you;
  const heading = headlineParts(match, (name) => html`<span class="clipped">${name}</span>`);
  const colony = match.you === null ? null : state.colonies[match.you];
  return html`
    <div class="status ${isMine ? "mine" : ""}">
      <a class="way-out" href=${userId === null ? links.lobby : links.dashboard} aria-label=${userId === null ? gettext("Lobby") : gettext("All my matches")}>${glyph("back")}</a>
      <div class="headline">
        <div>${to_move === null ? nothing : seatMark(to_move)}<h1>${heading}</h1></div>
        <span class="help clipped">${[stage, timeLeft(match)].filter(Boolean).join(" · ")}</span>
      </div>
      ${colony ? html`<div class="glance seat-${match.you}" aria-hidden="true">${checklistView(ruleset, colony)}${openEnds(colony)}</div>` : nothing}
    </div>`;
}

/** @param {Api.Ruleset} ruleset @param {Api.Colony} colony */
export function checklistView(ruleset, colony) {
  /** @param {Api.Tile} tile */
  const chamberView = (tile) => {
    const isBuilt = colony.chambers.includes(tile);
    const values = { chamber: capital(tileName(tile)) };
    const label = isBuilt ? gettext("%(chamber)s: built", values) : gettext("%(chamber)s: missing", values);
    return html`<li class=${isBuilt ? "built" : ""} title=${label}>
      <svg viewBox="-38 -38 76 76" role="img" aria-label=${label}><use href="#art-${tile}"/></svg></li>`;
  };
  return html`<ul class="checklist">${ruleset.chambers.map(chamberView)}</ul>`;
}

/**
 * A colony's hazards and invasions. Its own player is also told the cure.
 * @param {Antsy.Match} match @param {Api.State} state @param {number} seat
 */
export function threatsTo(match, state, seat) {
  const isMine = seat === match.you && !match.ended_by;
  /** @param {string} name */
  const invadedBy = (name) =>
    isMine
      ? gettext("Invaded by %(name)s: repel with a collapse, or lay barracks", { name })
      : gettext("Invaded by %(name)s", { name });
  return [
    ...state.board
      .flatMap((laid) => (laid.seat === seat && laid.hazard) || [])
      .map((hazard) => (isMine ? CURES[hazard] : capital(tileName(hazard)))),
    ...state.invasions
      .filter(({ victim }) => victim === seat)
      .map(({ raider }) => invadedBy(playerName(match, raider))),
  ];
}

/** @param {Antsy.Scene} scene @param {Api.Colony} colony */
export function colonyView({ match, ruleset, state }, colony) {
  const { seat } = colony;
  const player = match.players[seat];
  const standing =
    player.place && state === match.state
      ? ordinal(player.place)
      : state.left.includes(seat)
        ? pgettext("player", "Left")
        : state.finished.includes(seat)
          ? pgettext("player", "Finished")
          : "";
  const badges = [
    seat === match.you && gettext("You"),
    player.is_bot && gettext("Bot"),
    player.vacation_until && gettext("On vacation"),
    standing,
  ].filter(Boolean);
  const label = gettext("%(name)s’s colony", { name: displayName(player) });
  const counts = [
    gettext("%(built)s of %(total)s", { built: colony.chambers.length, total: ruleset.chambers.length }),
    openEnds(colony),
    ngettext("%(count)s in hand", "%(count)s in hand", state.hand_sizes[seat]),
  ];
  const reserve = reserveLeft(match, seat);
  return html`
    <section class="card player seat-${seat} ${state.to_move === seat ? "moving" : ""}" aria-label=${label}>
      <header>
        ${seatMark(seat)}<h2 class="clipped"><a class="quiet-link" href=${profilePath(player)}>${displayName(player)}</a></h2>
        ${badges.map((text) => html`<span class="badge">${text}</span>`)}
      </header>
      ${checklistView(ruleset, colony)}
      <p class="help">${counts.join(" · ")}</p>
      ${reserve ? html`<p class="help">${reserve}</p>` : nothing}
      ${threatsTo(match, state, seat).map((text) => html`<p class="trouble">${text}</p>`)}
    </section>`;
}

/** @param {Antsy.Scene} scene */
export function discardsView({ state }) {
  /** @param {Api.Tile} tile */
  const kindView = (tile) => {
    const count = state.discards.filter((other) => other === tile).length;
    return html`<li title=${capital(tileName(tile))}>${tilePicture(tile)}<span class="visually-hidden">${tileName(tile)}</span><b>${count}</b></li>`;
  };
  return html`
    <section class="card" aria-label=${gettext("Discards")}>
      <h2>${gettext("Discards")} <span class="help">· ${ngettext("%(count)s in the deck", "%(count)s in the deck", state.deck_size)}</span></h2>
      ${
        state.discards.length
          ? html`<ul class="discards">${[...new Set(state.discards)].sort().map(kindView)}</ul>`
          : html`<div class="help">${gettext("None yet.")}</div>`
      }
    </section>`;
}

/** @param {Antsy.Match} match @param {Antsy.Entry[]} history @param {Antsy.Entry[]} entries */
const logView = (match, history, entries) =>
  html`<ol class="log">${entries.map(
    (entry) => html`<li>${seatMark(entry.seat)}<span>${describeEntry(match, history, entry)}</span></li>`,
  )}</ol>`;

/** The latest turn, for screens too small to show the story. A tap plays it out again. @param {Antsy.TableScene} scene */
export function latestView({ match, history, composer, replay, playOut }) {
  const news = newsOf(match, history);
  const entry = history.at(-1);
  if (replay || composer?.steps.length || composer?.choice || composer?.inSetup || !entry) return nothing;
  return html`
    <button class="latest" title=${gettext("Show it again")} @click=${() => playOut().play(match, news.length ? news : [entry])}>
      ${seatMark(entry.seat)}<span>${describeEntry(match, history, entry, { isBrief: true })}</span>${glyph("turn")}
    </button>`;
}

/** @param {Antsy.Scene} scene */
export function historyView({ match, history }) {
  const isOver = match.ended_by !== null;
  const news = newsOf(match, history);
  const earlier = history.slice(0, history.length - news.length).reverse();
  /** @param {Antsy.Entry[]} entries */
  const log = (entries) => logView(match, history, entries);
  return html`
    <section class="card news" aria-label=${gettext("History")}>
      <h2>${match.you === null || isOver ? gettext("Latest turns") : gettext("Since your last turn")}</h2>
      ${news.length ? log(news) : html`<div class="help">${gettext("Nothing yet.")}</div>`}
      ${earlier.length ? html`<details><summary>${ngettext("%(count)s earlier turn", "%(count)s earlier turns", earlier.length)}</summary>${log(earlier)}</details>` : nothing}
    </section>`;
}
