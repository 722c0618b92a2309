// The API's names, in a player's words.
import { duration, listed } from "../table/words.js";

export { capital, counted, listed, ordinal } from "../table/words.js";

const SIDES = { N: "north", E: "east", S: "south", W: "west" };

export const tileName = (tile) => tile.replace("_way", "-way").replace("queens", "queen’s").replaceAll("_", " ");
export const sides = (openings) => listed([...openings].map((side) => SIDES[side]));
export const playerName = (match, seat) => match.players[seat].username;
export const actionName = (action) => action.do.join(" or ").replace("_", " ").replace("salvage", "swap with a discard");

export function aTile(tile) {
  if (/^(poison|food_storage|army_barracks|worker_dorms)$/.test(tile)) return tileName(tile);
  return `${/^[aeiou]/.test(tile) ? "an" : "a"} ${tileName(tile)}`;
}

/** Where a cell is, counted from the middle of the mat. */
export function place({ x, y }) {
  const parts = [y && `${Math.abs(y)} ${y < 0 ? "north" : "south"}`, x && `${Math.abs(x)} ${x < 0 ? "west" : "east"}`];
  return parts.filter(Boolean).join(", ");
}

export const timeLeft = (match) =>
  match.deadline && `${duration((Date.parse(match.deadline) - Date.now()) / 1000)} left`;

export function segmentActions(segment) {
  const actions = segment.actions.map((action) => actionName(action) + (action.times > 1 ? ` ${action.times}` : ""));
  return [...actions, ...(segment.rolls_die ? ["roll die"] : [])].join(", ");
}

export function describeTile(match, laid) {
  const covered = laid.hazard ? `, covered by ${aTile(laid.hazard)}` : "";
  const name = laid.face_down ? "face-down chamber" : tileName(laid.tile);
  return `${playerName(match, laid.seat)}’s ${name} at ${place(laid)}, open to the ${sides(laid.openings)}${covered}`;
}

/** In two parts, so that a long name can be cut short without losing what is said of it. */
export function headlineParts(match) {
  if (match.status === "open") return ["", "Waiting for players"];
  if (match.status === "aborted") return ["", "Match called off"];
  if (match.status === "active") {
    const { to_move, finished } = match.state;
    if (to_move !== match.you) return [playerName(match, to_move), "to move"];
    return ["", finished.length ? "Your last turn" : "Your turn"];
  }
  const winners = match.players.filter((player) => player.place === 1);
  if (winners.length > 1) return [listed(winners.map((player) => player.username)), "tied"];
  return winners[0].seat === match.you ? ["", "You won!"] : [winners[0].username, "won"];
}

export const headline = (match) => headlineParts(match).join(" ").trim();
