// Steps and history entries as sentences.
import { cellKey } from "./composer.js";
import { aTile, capital, listed, playerName, tileName } from "./words.js";

/** Whose tile a step named: the last one laid on that cell, among the entries before it. */
function tileAt(match, earlier, cell) {
  const isThere = (step) => step.openings && cellKey(step) === cellKey(cell);
  const entry = earlier.findLast(({ steps }) => steps.some(isThere));
  if (!entry) return "a tile";
  const owner = entry.seat === match.you ? "your" : `${playerName(match, entry.seat)}’s`;
  return `${owner} ${tileName(entry.steps.findLast(isThere).tile)}`;
}

export function describeStep(match, earlier, step) {
  const other = () => (step.seat === match.you ? "you" : playerName(match, step.seat));
  switch (step.do) {
    case "settle": return `settled the ${step.hill} hill${step.mulligan ? " and took a new hand" : ""}`;
    case "move_bug": return `chose ${capital(step.to)}`;
    case "lay": return `laid ${aTile(step.tile)}`;
    case "harm": return `put ${aTile(step.tile)} on ${tileAt(match, earlier, step)}`;
    case "repair": return `repaired with ${aTile(step.tile)}${step.infect ? ` (infecting ${tileAt(match, earlier, step.infect)})` : ""}`;
    case "invade": return `played an invasion against ${other()}`;
    case "repel": return `repelled ${other()}`;
    case "raid": return `raided ${tileAt(match, earlier, step)}`;
    case "forbid": return `forbade ${capital(step.segment)}`;
    case "discard": return `discarded ${aTile(step.tile)}`;
    case "salvage": return `salvaged ${aTile(step.tile)} for ${aTile(step.give)}`;
    case "dig_out": return "dug out a tile";
  }
}

const subject = (match, seat) => (seat === match.you ? "You" : playerName(match, seat));

export function describeEntry(match, history, entry) {
  const earlier = history.slice(0, entry.turn);
  const deeds = { resign: ["resigned"], timeout: ["ran out of time"] }[entry.kind]
    ?? entry.steps.map((step) => describeStep(match, earlier, step));
  const isTheirLast = history.length === match.turn && history.findLast(({ seat }) => seat === entry.seat) === entry;
  if (isTheirLast && match.state.finished.includes(entry.seat)) deeds.push("finished the colony");
  return `${subject(match, entry.seat)} ${listed(deeds)}.`;
}

export function describeEnding(match, history) {
  if (match.ended_by === "cancelled") return "The table was cancelled before it filled.";
  if (match.ended_by === "round_limit") return "Nobody finished within the round limit.";
  if (match.ended_by === "colony") return `${subject(match, match.state.finished[0])} completed a colony first.`;
  const last = history[match.turn - 1];
  return last ? describeEntry(match, history, last) : "";
}

/** The entries since the viewer's last turn, or the last round of them for anyone not waiting. */
export function newsOf(match, history) {
  if (match.you === null || match.ended_by) return history.slice(-match.players.length);
  return history.slice(history.findLastIndex((entry) => entry.seat === match.you) + 1);
}
