// Why the viewer no longer has the seat or invitation that this tab last saw them with.

import { secondsUntil } from "./clock.js";
import { gettext } from "./i18n.js";
import { load, save } from "./storage.js";

const KEY = `seat at ${location.pathname}`;
/** @typedef {{ userId?: number | null, isInvited?: boolean, expiresAt?: string | null, gaveUpAt?: number }} Seat */
/** Stored, since a phone may reload a page that was left. @type {Seat} */
let held = load("sessionStorage", KEY) ?? {};

/** @param {Seat} seat */
function hold(seat) {
  if (JSON.stringify(seat) === JSON.stringify(held)) return;
  held = seat;
  save("sessionStorage", KEY, seat);
}

/**
 * Call it with each snapshot. It is empty if they have a seat, or never had one.
 * @param {Api.Match} match @param {number | null} userId
 */
export function whySeatIsLost(match, userId) {
  const [isSeated, isInvited] = [match.players, match.invited].map((users) => users.some(({ id }) => id === userId));
  if (isSeated || isInvited) {
    if (held.gaveUpAt !== match.version) hold({ userId, isInvited, expiresAt: match.expires_at });
    return "";
  }
  if (held.userId !== userId) return "";
  if (held.isInvited) return lostInvitation(match);
  if (held.gaveUpAt) return gettext("You left the table.");
  if (!match.quick) return gettext("Your seat was freed, by the host or by you on another page.");
  return match.ended_by === "cancelled" || match.ended_by === "expired"
    ? ""
    : gettext("You were away or offline, so your seat was freed.");
}

/** Call it before the viewer leaves or declines, so that the loss is put down to that. @param {Api.Match} match */
export const giveUpSeat = (match) => hold({ ...held, gaveUpAt: match.version });

/** @param {Api.Match} match */
function lostInvitation(match) {
  if (held.gaveUpAt) return gettext("You declined the invitation.");
  if (match.status === "aborted" && !match.state) return ""; // the table's ending says why
  if (held.expiresAt && secondsUntil(held.expiresAt) <= 0) return gettext("Your invitation expired.");
  return match.state
    ? gettext("The match began without you.")
    : gettext("Your invitation was withdrawn, or you declined it on another page.");
}
