// Who has won which ants, and how good each player's connection is.
import { gettext } from "../shared/i18n.js";
import { html, nothing } from "../shared/lit.js";
import { symbol } from "./art.js";
import { colourName, isPractice, nameOf, pilesCounted, wonOf } from "./words.js";

const [GOOD_MS, FAIR_MS] = [100, 220];

/** @param {SpeedyAnts.CardScene} scene */
export function tallyView(scene) {
  const { match, state, verdict, ruleset } = scene;
  const counted = pilesCounted(match, state);
  /** @param {Api.Colour} colour */
  const heading = (colour) => html`
    <th scope="col" class="family-${colour}"><span class="chip">
      ${symbol(colour)}<span class="visually-hidden">${colourName(colour)}</span>${counted ? wonOf(counted, colour) : nothing}
    </span></th>`;
  /** @param {Site.Player} player */
  const row = ({ seat, id, username, is_guest, is_bot }) => {
    const pile = state.won[seat];
    /** @param {Api.Colour} colour */
    const cell = (colour) => {
      const count = wonOf([pile], colour);
      const isNew = verdict?.winner === seat && verdict.ant.colour === colour;
      return html`<td class="family-${colour}"><span class="held ${count ? "some" : ""} ${isNew ? "new" : ""}">${count || html`<span class="visually-hidden">0</span>`}</span></td>`;
    };
    const name = nameOf(match, seat);
    const kind = seat === match.you ? "" : is_bot && !name.includes(" Bot") ? gettext("bot") : "";
    return html`
      <tr class="${seat === match.you ? "me" : ""} ${state.left.includes(seat) ? "left" : ""}">
        <th scope="row"><span class="player">
          ${match.ended_by || !scene.connections ? nothing : signal(scene, id)}<bdi class="clipped ${is_guest ? "guest" : ""}" title=${username}>${name}</bdi>${kind ? html`<small>${kind}</small>` : nothing}
          ${state.left.includes(seat) ? html`<span class="visually-hidden">${gettext("has left")}</span>` : nothing}
        </span></th>
        ${ruleset.colours.map(cell)}<td class="total">${pile.length}</td>
      </tr>`;
  };
  return html`
    <table class="tally seats-${match.seats}" aria-label=${gettext("Ants won")}>
      <thead><tr>
        <th scope="col">${!counted ? gettext("Ants won") : match.options.count === "own" ? gettext("Add your own") : gettext("Add to ant")}</th>
        ${ruleset.colours.map(heading)}<th scope="col" class="total"><span class="visually-hidden">${gettext("In all")}</span></th>
      </tr></thead>
      <tbody>${isPractice(match) ? nothing : match.players.map(row)}</tbody>
    </table>`;
}

/** @param {number} bars @param {number} trip */
function qualityInWords(bars, trip) {
  if (bars === 3) return gettext("Good connection, %(trip)s ms", { trip });
  return bars === 2
    ? gettext("Fair connection, %(trip)s ms", { trip })
    : gettext("Slow connection, %(trip)s ms", { trip });
}

/** @param {SpeedyAnts.CardScene} scene @param {number} id */
function signal({ connections, online, userId }, id) {
  const connection = connections?.find((each) => each.id === id);
  const isCut = id === userId ? !online : connection && !connection.connected;
  const trip = connection?.round_trip_ms ?? null;
  const bars = isCut ? 0 : trip === null || trip < GOOD_MS ? 3 : trip < FAIR_MS ? 2 : 1;
  const label = isCut ? gettext("Disconnected") : trip === null ? gettext("Connected") : qualityInWords(bars, trip);
  return html`<svg class="signal bars-${bars}" viewBox="0 0 14 12" role="img" aria-label=${label}><title>${label}</title>
    <path d="M0 8h3.5v4H0z"/><path d="M5 4h3.5v8H5z"/><path d="M10 0h3.5v12H10z"/><path class="cross" d="m1 1 6 6M7 1 1 7"/></svg>`;
}
