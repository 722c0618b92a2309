// Why a table or match ended, where that has nothing to do with its game.
import { gettext } from "./i18n.js";
import { shownName } from "./words.js";

/** Null for an ending that comes from the game's rules. @param {Api.Match} match @param {number | null} [userId] */
export function siteEnding(match, userId = null) {
  switch (match.ended_by) {
    case "annulled":
      return gettext("Staff annulled this match.");
    case "time_limit":
      return gettext("The round ended, so the match stopped as it stood.");
    case "tournament_cancelled":
      return gettext("The tournament was cancelled.");
    case "declined":
      return gettext("The invitation was declined.");
    case "expired":
      return gettext("Nobody came in time, so the table has closed.");
    case "cancelled":
      return cancellation(match, userId);
    case "abandoned":
      if (match.state) return gettext("Everybody was cut off, so nobody loses.");
      return match.quick
        ? gettext("Everybody at this table was away or offline, so their seats were freed.")
        : gettext("Nobody was at the table, so it was cleared away.");
    default:
      return null;
  }
}

/** @param {Api.Match} match @param {number | null} userId */
function cancellation(match, userId) {
  const host = match.players.find(({ id }) => id === match.creator);
  if (!host) return gettext("The last player stopped looking, so the table has closed.");
  if (host.id === userId) return gettext("You cancelled the table.");
  return gettext("%(name)s cancelled the table.", { name: shownName(match, host) });
}
