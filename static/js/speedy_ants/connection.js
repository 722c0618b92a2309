// Tells a player before the start what their slow connection will cost them.
import { gettext } from "../shared/i18n.js";
import { html, nothing } from "../shared/lit.js";

/** @param {SpeedyAnts.Scene} scene */
export function slowConnectionView({ connections, userId }) {
  const own = connections?.find(({ id }) => id === userId);
  if (!own?.unrefunded_ms) return nothing;
  const values = { trip: own.round_trip_ms ?? 0, lost: own.unrefunded_ms };
  return html`<p class="note" role="status">${gettext("Your connection is slow (%(trip)s ms), so each grab will count about %(lost)s ms late.", values)}</p>`;
}
