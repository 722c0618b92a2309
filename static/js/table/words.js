// Wording that both games use.
const UNITS = [["day", 86400], ["hour", 3600], ["minute", 60], ["second", 1]];

export const capital = (text) => text[0].toUpperCase() + text.slice(1);
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;
export const listed = (items) => new Intl.ListFormat("en-GB").format(items);
export const ordinal = (place) => ["1st", "2nd", "3rd", "4th", "5th", "6th"][place - 1];

export function duration(seconds) {
  const [unit, size] = UNITS.find(([, size]) => seconds >= size * 2 || seconds === size) ?? UNITS.at(-1);
  return counted(Math.max(Math.round(seconds / size), 0), unit);
}

/** A guest's number is shown only where it tells two players apart. */
export function shownName(match, player) {
  const bare = ({ username, is_guest }) => (is_guest ? username.replace(/#\d+$/, "") : username);
  const alike = match.players.filter((other) => bare(other).toLowerCase() === bare(player).toLowerCase());
  return alike.length > 1 ? player.username : bare(player);
}
