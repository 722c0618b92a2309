// Tells a player before the start what their own line will cost them.
import { gettext } from "../shared/i18n.js";
import { html, nothing } from "../shared/lit.js";

export function slowLineView({ connections, userId }) {
  const line = connections?.find(({ id }) => id === userId);
  if (!line?.unrefunded_ms) return nothing;
  const values = { trip: line.round_trip_ms, lost: line.unrefunded_ms };
  return html`<p class="note" role="status">${gettext("Your connection is slow (%(trip)s ms), so each grab will count about %(lost)s ms late.", values)}</p>`;
}
