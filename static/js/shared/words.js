// Wording that both games use.
import { gettext, language, ngettext } from "./i18n.js";

const UNITS = [
  [86400, (count) => ngettext("%(count)s day", "%(count)s days", count)],
  [3600, (count) => ngettext("%(count)s hour", "%(count)s hours", count)],
  [60, (count) => ngettext("%(count)s minute", "%(count)s minutes", count)],
  [1, (count) => ngettext("%(count)s second", "%(count)s seconds", count)],
];
const ORDINALS = [gettext("1st"), gettext("2nd"), gettext("3rd"), gettext("4th"), gettext("5th"), gettext("6th")];

export const capital = (text) => text[0].toLocaleUpperCase(language) + text.slice(1);
export const listed = (items) => new Intl.ListFormat(language).format(items);
export const ordinal = (place) => ORDINALS[place - 1];
export const profilePath = (player) => `/players/${encodeURIComponent(player.username)}/`;

export function duration(seconds) {
  const [size, inWords] = UNITS.find(([size]) => seconds >= size * 2 || seconds === size) ?? UNITS.at(-1);
  return inWords(Math.max(Math.round(seconds / size), 0));
}

/** An older account may have a name such as "You", which the server marks as only a player's. */
export const displayName = (player) => player.display_name ?? player.username;

/** A guest's number is shown only where it tells two players apart. */
export function shownName(match, player) {
  const bare = ({ username, is_guest }) => (is_guest ? username.replace(/#\d+$/, "") : username);
  const alike = match.players.filter((other) => bare(other).toLowerCase() === bare(player).toLowerCase());
  return player.display_name ?? (alike.length > 1 ? player.username : bare(player));
}

/** The site's own bots say so in their names, and no other name can hold a space. */
export const isSiteBot = ({ is_bot, username }) => is_bot && username.includes(" ");
export const labelled = (player, name = displayName(player)) => (player.is_bot && !isSiteBot(player) ? gettext("%(name)s (bot)", { name }) : name);
