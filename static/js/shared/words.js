// Wording that every game uses.
import { gettext, language, ngettext } from "./i18n.js";

/** @type {[number, string, (count: number) => string][]} */
const UNITS = [
  [86400, "day", (count) => ngettext("%(count)s day", "%(count)s days", count)],
  [3600, "hour", (count) => ngettext("%(count)s hour", "%(count)s hours", count)],
  [60, "minute", (count) => ngettext("%(count)s minute", "%(count)s minutes", count)],
  [1, "second", (count) => ngettext("%(count)s second", "%(count)s seconds", count)],
];
const ORDINALS = [gettext("1st"), gettext("2nd"), gettext("3rd"), gettext("4th"), gettext("5th"), gettext("6th")];

/** @param {string} text */
export const capital = (text) => text[0].toLocaleUpperCase(language) + text.slice(1);
/** @param {string[]} items */
export const listed = (items) => new Intl.ListFormat(language).format(items);
/** @param {number | null} place */
export const ordinal = (place) => (place ? ORDINALS[place - 1] : "");
/** The players who have a place, best first. @template {Api.Player} P @param {{ players: P[] }} match */
export const byPlace = ({ players }) =>
  players.filter(({ place }) => place).sort((a, b) => Number(a.place) - Number(b.place));
/** @param {Api.User} player */
export const profilePath = (player) => `/players/${encodeURIComponent(player.username)}/`;

/** @param {number} seconds */
export function duration(seconds, { isShort = false } = {}) {
  const [size, unit, inWords] =
    UNITS.find(([size]) => seconds >= size * 2 || seconds === size) ?? UNITS[UNITS.length - 1];
  const count = Math.max(Math.round(seconds / size), 0);
  return isShort ? count.toLocaleString(language, { style: "unit", unit, unitDisplay: "narrow" }) : inWords(count);
}

/** @param {{ turn_seconds: number | null, bank_seconds: number }} match */
export function clockTerms({ turn_seconds, bank_seconds }) {
  if (!turn_seconds) return gettext("no time limit");
  const times = { time: duration(turn_seconds), reserve: duration(bank_seconds) };
  return bank_seconds ? gettext("%(time)s a turn + %(reserve)s in reserve", times) : gettext("%(time)s a turn", times);
}

/** The server gives a display name to an account whose own would mislead, such as "You". @param {Api.User} player */
export const displayName = (player) => player.display_name ?? player.username;

/**
 * A guest's number is shown only where it tells two players apart.
 * @param {Api.Match} match @param {Api.User} player
 */
export function shownName(match, player) {
  /** @param {Api.User} user */
  const bare = ({ username, is_guest }) => (is_guest ? username.replace(/#\d+$/, "") : username);
  const alike = match.players.filter((other) => bare(other).toLowerCase() === bare(player).toLowerCase());
  return player.display_name ?? (alike.length > 1 ? player.username : bare(player));
}

/** The site's own bots say so in their names, and no other name can hold a space. @param {Api.User} user */
export const isSiteBot = ({ is_bot, username }) => is_bot && username.includes(" ");
/** @param {Api.User} player */
export const labelled = (player, name = displayName(player)) =>
  player.is_bot && !isSiteBot(player) ? gettext("%(name)s (bot)", { name }) : name;
