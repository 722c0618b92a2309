// The API's names, in a player's words.
import { secondsUntil } from "../shared/clock.js";
import { gettext, language, pgettext, weave } from "../shared/i18n.js";
import { capital, displayName, duration, listed } from "../shared/words.js";

const TILES = {
  egg_chamber: [pgettext("tile", "egg chamber"), pgettext("one tile", "an egg chamber")],
  larvae_chamber: [pgettext("tile", "larvae chamber"), pgettext("one tile", "a larvae chamber")],
  waste_chamber: [pgettext("tile", "waste chamber"), pgettext("one tile", "a waste chamber")],
  food_storage: [pgettext("tile", "food storage"), pgettext("one tile", "food storage")],
  queens_chamber: [pgettext("tile", "queen’s chamber"), pgettext("one tile", "a queen’s chamber")],
  army_barracks: [pgettext("tile", "army barracks"), pgettext("one tile", "army barracks")],
  worker_dorms: [pgettext("tile", "worker dorms"), pgettext("one tile", "worker dorms")],
  four_way: [pgettext("tile", "four-way"), pgettext("one tile", "a four-way")],
  three_way: [pgettext("tile", "three-way"), pgettext("one tile", "a three-way")],
  curve: [pgettext("tile", "curve"), pgettext("one tile", "a curve")],
  straight: [pgettext("tile", "straight"), pgettext("one tile", "a straight")],
  dead_end: [pgettext("tile", "dead end"), pgettext("one tile", "a dead end")],
  collapse: [pgettext("tile", "collapse"), pgettext("one tile", "a collapse")],
  infection: [pgettext("tile", "infection"), pgettext("one tile", "an infection")],
  poison: [pgettext("tile", "poison"), pgettext("one tile", "poison")],
  invasion: [pgettext("tile", "invasion"), pgettext("one tile", "an invasion")],
};
/** @type {Record<string, string>} */
const SIDES = {
  N: pgettext("side", "north"),
  E: pgettext("side", "east"),
  S: pgettext("side", "south"),
  W: pgettext("side", "west"),
};
const HILLS = {
  north: pgettext("hill", "north"),
  east: pgettext("hill", "east"),
  south: pgettext("hill", "south"),
  west: pgettext("hill", "west"),
};
const SEGMENTS = {
  dig: pgettext("segment", "Dig"),
  sabotage: pgettext("segment", "Sabotage"),
  forage: pgettext("segment", "Forage"),
  repair: pgettext("segment", "Repair"),
  salvage: pgettext("segment", "Salvage"),
  decree: pgettext("segment", "Decree"),
  rebuild: pgettext("segment", "Rebuild"),
};
/** @type {Record<string, string>} */
const ACTIONS = {
  lay: pgettext("action", "lay"),
  harm: pgettext("action", "harm"),
  invade: pgettext("action", "invade"),
  discard: pgettext("action", "discard"),
  repair: pgettext("action", "repair"),
  repel: pgettext("action", "repel"),
  salvage: pgettext("action", "salvage"),
  forbid: pgettext("action", "forbid"),
  dig_out: pgettext("action", "dig out"),
};

/** @param {Api.Tile} tile */
export const tileName = (tile) => TILES[tile][0];
/** @param {Api.Tile} tile */
export const aTile = (tile) => TILES[tile][1];
/** @param {string} kind */
export const actionWord = (kind) => ACTIONS[kind];
/** @param {Api.HillName} hill */
export const hillName = (hill) => HILLS[hill];
/** @param {Api.Segment} segment */
export const segmentName = (segment) => SEGMENTS[segment] ?? capital(segment.replaceAll("_", " "));
/** @param {string} openings */
export const sides = (openings) => listed([...openings].map((side) => SIDES[side]));
/** @param {Api.Match} match @param {number} seat */
export const playerName = (match, seat) => displayName(match.players[seat]);

/** @param {Api.Allowance} action */
const actionName = (action) =>
  new Intl.ListFormat(language, { type: "disjunction" }).format(action.do.map((kind) => ACTIONS[kind]));

// Translators: how many uses of an action are left, as in "lay ×2".
/** @param {Api.Allowance} action */
export const actionLeft = (action) =>
  gettext("%(action)s ×%(count)s", { count: action.times, action: actionName(action) });

/** Where a cell is, counted from the middle of the mat. @param {Antsy.Cell} cell */
export function place({ x, y }) {
  const down = y < 0 ? gettext("%(count)s north", { count: -y }) : gettext("%(count)s south", { count: y });
  const across = x < 0 ? gettext("%(count)s west", { count: -x }) : gettext("%(count)s east", { count: x });
  return [y && down, x && across].filter(Boolean).join(", ");
}

/** @param {Antsy.AnyMatch} match */
export function timeLeft(match) {
  if (match.clock_paused) return gettext("Clock paused");
  if (!match.deadline) return null;
  const [left, bank] = [secondsUntil(match.deadline), match.players[match.state?.to_move ?? 0].bank_left];
  if (!bank) return gettext("%(time)s left", { time: duration(left) });
  /** A phone's status line has little room. @param {number} seconds */
  const short = (seconds) => duration(seconds, { isShort: true });
  if (left <= bank) return gettext("%(time)s of reserve", { time: short(left) });
  return gettext("%(time)s + %(reserve)s left", { time: short(left - bank), reserve: short(bank) });
}

/** The mover's falls as it is used. @param {Antsy.Match} match @param {number} seat */
export function reserveLeft(match, seat) {
  if (!match.bank_seconds || !match.deadline) return "";
  const { bank_left, vacation_until } = match.players[seat];
  const pause = match.clock_paused && vacation_until ? secondsUntil(vacation_until) : 0;
  const most = seat === match.state.to_move ? secondsUntil(match.deadline) - pause : Infinity;
  const seconds = Math.min(bank_left, most);
  return seconds > 0 ? gettext("%(time)s in reserve", { time: duration(seconds) }) : gettext("No reserve left");
}

/** @param {Api.RondelSegment} segment */
export function segmentActions(segment) {
  const actions = segment.actions.map((action) => {
    if (action.times === 1) return actionName(action);
    // Translators: how often a segment allows an action, as in "lay 3".
    return gettext("%(action)s %(count)s", { action: actionName(action), count: action.times });
  });
  return [...actions, ...(segment.rolls_die ? [gettext("roll die")] : [])].join(", ");
}

/** @param {Antsy.Match} match @param {Api.LaidTile} laid */
export function describeTile(match, laid) {
  const tile = laid.face_down ? pgettext("tile", "face-down chamber") : tileName(laid.tile);
  const values = { name: playerName(match, laid.seat), tile, place: place(laid), sides: sides(laid.openings) };
  if (!laid.hazard) return gettext("%(name)s’s %(tile)s at %(place)s, open to the %(sides)s", values);
  return gettext("%(name)s’s %(tile)s at %(place)s, open to the %(sides)s, covered by %(hazard)s", {
    ...values,
    hazard: aTile(laid.hazard),
  });
}

/**
 * Names go through `show`, so that a long name can be clipped while the rest of the sentence stays.
 * @param {Antsy.AnyMatch} match @param {(name: string) => Site.View} show
 */
export function headlineParts(match, show = String) {
  if (match.status === "open") return [gettext("Waiting for players")];
  if (match.status === "aborted") return [gettext("Match called off")];
  if (match.status === "active" && match.state) {
    const { to_move, finished } = match.state;
    if (to_move !== null && to_move !== match.you)
      return weave(gettext("{name} to move"), { name: show(playerName(match, to_move)) });
    return [finished.length ? gettext("Your last turn") : gettext("Your turn")];
  }
  const winners = match.players.filter((player) => player.place === 1);
  if (!winners.length) return [gettext("Not played")];
  const names = show(listed(winners.map(displayName)));
  if (winners.length > 1) return weave(gettext("{names} tied"), { names });
  return winners[0].seat === match.you ? [gettext("You won!")] : weave(gettext("{name} won"), { name: names });
}

/** @param {Antsy.AnyMatch} match */
export const headline = (match) => headlineParts(match).join("");
