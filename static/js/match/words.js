// The API's names and steps, in a player's words.
const SIDES = { N: "north", E: "east", S: "south", W: "west" };
const UNITS = [["day", 86400], ["hour", 3600], ["minute", 60], ["second", 1]];

export const capital = (text) => text[0].toUpperCase() + text.slice(1);
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;
export const listed = (items) => new Intl.ListFormat("en-GB").format(items);
export const ordinal = (place) => ["1st", "2nd", "3rd", "4th"][place - 1];
export const tileName = (tile) => tile.replace("_way", "-way").replace("queens", "queen’s").replaceAll("_", " ");
export const sides = (openings) => listed([...openings].map((side) => SIDES[side]));
export const playerName = (match, seat) => match.players[seat].username;
export const actionName = (action) => action.do.join(" or ").replace("_", " ").replace("salvage", "swap with a discard");

function aTile(tile) {
  if (/^(poison|food_storage|army_barracks|worker_dorms)$/.test(tile)) return tileName(tile);
  return `${/^[aeiou]/.test(tile) ? "an" : "a"} ${tileName(tile)}`;
}

/** Where a cell is, counted from the middle of the mat. */
export function place({ x, y }) {
  const parts = [y && `${Math.abs(y)} ${y < 0 ? "north" : "south"}`, x && `${Math.abs(x)} ${x < 0 ? "west" : "east"}`];
  return parts.filter(Boolean).join(", ");
}

export function duration(seconds) {
  const [unit, size] = UNITS.find(([, size]) => seconds >= size * 2 || seconds === size) ?? UNITS.at(-1);
  return counted(Math.max(Math.round(seconds / size), 0), unit);
}

export function segmentActions(segment) {
  const actions = segment.actions.map((action) => actionName(action) + (action.times > 1 ? ` ${action.times}` : ""));
  return [...actions, ...(segment.rolls_die ? ["roll die"] : [])].join(", ");
}

export function describeTile(match, laid) {
  const covered = laid.hazard ? `, covered by ${aTile(laid.hazard)}` : "";
  const name = laid.face_down ? "face-down chamber" : tileName(laid.tile);
  return `${playerName(match, laid.seat)}’s ${name} at ${place(laid)}, open to the ${sides(laid.openings)}${covered}`;
}

export function describeStep(match, step) {
  switch (step.do) {
    case "settle": return `settled the ${step.hill} hill${step.mulligan ? " and took a new hand" : ""}`;
    case "move_bug": return `chose ${capital(step.to)}`;
    case "lay": return `laid ${aTile(step.tile)}`;
    case "harm": return `played ${aTile(step.tile)} at ${place(step)}`;
    case "repair": return `repaired with ${aTile(step.tile)}${step.infect ? ", passing the infection on" : ""}`;
    case "invade": return `invaded ${playerName(match, step.seat)}`;
    case "repel": return `repelled ${playerName(match, step.seat)}`;
    case "raid": return `raided the chamber at ${place(step)}`;
    case "forbid": return `forbade ${capital(step.segment)}`;
    case "discard": return `discarded ${aTile(step.tile)}`;
    case "salvage": return `salvaged ${aTile(step.tile)} for ${aTile(step.give)}`;
    case "dig_out": return "dug out a tile";
  }
}

export function describeEntry(match, entry) {
  const deeds = { resign: "resigned", timeout: "ran out of time" }[entry.kind]
    ?? listed(entry.steps.map((step) => describeStep(match, step)));
  return `${entry.seat === match.you ? "You" : playerName(match, entry.seat)} ${deeds}.`;
}

export function headline(match) {
  if (match.status === "open") return "Waiting for players";
  if (match.status === "aborted") return "Match called off";
  if (match.status === "active") {
    return match.state.to_move === match.you ? "Your turn" : `${playerName(match, match.state.to_move)} to move`;
  }
  const winners = match.players.filter((player) => player.place === 1);
  if (winners.length > 1) return `${listed(winners.map((player) => player.username))} share first place`;
  return winners[0].seat === match.you ? "You won!" : `${winners[0].username} won`;
}

export function ending(match) {
  const when = match.status === "aborted" ? " during setup" : "";
  return {
    colony: "A colony is complete.",
    round_limit: "Nobody finished within the round limit.",
    resign: `A player resigned${when}.`,
    timeout: `A player ran out of time${when}.`,
    cancelled: "The table was cancelled before it filled.",
  }[match.ended_by];
}
