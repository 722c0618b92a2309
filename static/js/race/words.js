// A race, in a player's words.
import { counted, listed, shownName } from "../table/words.js";

export const colourName = (colour) => colour.replace("_", " ");
export const ms = (count) => `${count.toLocaleString("en-GB")} ms`;
export const seconds = (count) => `${(count / 1000).toFixed(2)} s`;
export const nameOf = (match, seat) => (seat === match.you ? "You" : shownName(match, match.players[seat]));
export const isPractice = (match) => match.seats === 1;
export const wonOf = (piles, colour) => piles.flat().filter((ant) => ant.colour === colour).length;

/** The piles that this viewer adds up, or null for a spectator when each player has their own. */
export function pilesCounted(match, state) {
  if (match.options.count === "table") return state.won;
  return match.you === null ? null : [state.won[match.you]];
}

export const targetShown = (match, verdict) => verdict.targets[match.you ?? verdict.winner ?? 0];

export function sum(match, verdict) {
  const target = targetShown(match, verdict);
  return `${verdict.ant.value} + ${target - verdict.ant.value} = ${target}`;
}

/** In two parts, so that a long name can be cut short without losing what is said of it. */
export function outcome(match, { winner, grabs, margin_ms, returned }) {
  if (returned) return ["", "Cut short: this ant goes back"];
  if (winner === null) return ["", grabs.length ? (isPractice(match) ? "Wrong card" : "Nobody was right") : "Time ran out"];
  const time = ms(grabs.find((grab) => grab.seat === winner).reaction_ms);
  if (isPractice(match)) return ["", `Right, in ${time}`];
  const how = margin_ms === null ? `in ${time}` : margin_ms ? `by ${ms(margin_ms)}` : "a dead heat";
  return [nameOf(match, winner), `won ${how}`];
}

/** How the viewer did, or else how the winner did. */
export function detail(match, verdict, straggler, ruleset) {
  const best = verdict.grabs.find((grab) => grab.seat === verdict.winner);
  const own = verdict.grabs.find((grab) => grab.seat === match.you) ?? straggler;
  const isWrong = own && own.card !== verdict.targets[match.you];
  if (isWrong && isPractice(match)) return `You grabbed ${own.card}: ${ruleset.mistake_ms / 1000} s added`;
  if (isWrong) return `You grabbed ${own.card}`;
  if (best && best.card !== targetShown(match, verdict)) return `Their card was ${best.card}`;
  if (isPractice(match) || !best) return "";
  if (own && own !== best && own.reaction_ms >= best.reaction_ms) {
    return `You were ${ms(own.reaction_ms - best.reaction_ms)} slower`;
  }
  if (own && own !== best) return "Your grab reached us too late";
  return verdict.margin_ms === null ? "Nobody else was close" : `In ${ms(best.reaction_ms)}`;
}

export function revealInWords(match, state) {
  const piles = pilesCounted(match, state);
  const { value, colour } = state.ant;
  return `${value}, ${colourName(colour)}.${piles ? ` ${wonOf(piles, colour) || "None"} won.` : ""}`;
}

export function departure(match, entry) {
  return `${nameOf(match, entry.seat)} ${entry.kind === "resign" ? "resigned" : "lost the connection"}.`;
}

export function headline(match) {
  if (match.status === "open") return "Waiting for players";
  if (match.status === "aborted") return "Match called off";
  if (match.status === "active") return match.state.phase === "ready" ? "Ready?" : "Speedy Ants";
  if (isPractice(match)) return "Practice over";
  const winners = match.players.filter((player) => player.place === 1).map(({ seat }) => nameOf(match, seat));
  if (winners.length > 1) return `${listed(winners)} tied`;
  return winners[0] === "You" ? "You won!" : `${winners[0]} won`;
}

export function ending(match) {
  const { ended_by, state, players } = match;
  switch (ended_by) {
    case "seven_colours":
      return "An ant of every colour.";
    case "five_of_a_colour":
      return `All five ${colourName(state.verdict.ant.colour)} ants.`;
    case "last_ant":
      return isPractice(match) ? `${counted(state.won[0].length, "ant")} won.` : "The ants ran out, so the biggest collection wins.";
    case "resign":
    case "timeout":
      return departure(match, { seat: state.left.at(-1), kind: ended_by });
    case "not_ready": {
      const late = players.filter(({ seat }) => ![...state.ready, ...state.left].includes(seat));
      return `${listed(late.map(({ seat }) => nameOf(match, seat)))} did not get ready within a minute.`;
    }
    case "abandoned":
      return state ? "Everybody was cut off, so nobody loses." : "Nobody was at the table, so it was cleared away.";
    default:
      return "The table closed before the match began.";
  }
}
