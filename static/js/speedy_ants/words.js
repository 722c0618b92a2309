// A race, in a player's words.

import { siteEnding } from "../shared/endings.js";
import { gettext, language, ngettext, pgettext, weave } from "../shared/i18n.js";
import { when } from "../shared/moment.js";
import { listed, shownName } from "../shared/words.js";

// Each colour's name, and the ending in which all its ants are won.
const COLOURS = {
  red: [pgettext("colour", "red"), gettext("All five red ants.")],
  orange: [pgettext("colour", "orange"), gettext("All five orange ants.")],
  yellow: [pgettext("colour", "yellow"), gettext("All five yellow ants.")],
  green: [pgettext("colour", "green"), gettext("All five green ants.")],
  light_blue: [pgettext("colour", "light blue"), gettext("All five light blue ants.")],
  purple: [pgettext("colour", "purple"), gettext("All five purple ants.")],
  grey: [pgettext("colour", "grey"), gettext("All five grey ants.")],
};
const HUNDREDTHS = { minimumFractionDigits: 2, maximumFractionDigits: 2, useGrouping: false };

/** @param {Api.Colour} colour */
export const colourName = (colour) => COLOURS[colour][0];
/** @param {number} count */
export const ms = (count) => gettext("%(milliseconds)s ms", { milliseconds: count.toLocaleString(language) });
/** @param {number} count */
export const seconds = (count) =>
  gettext("%(seconds)s s", { seconds: (count / 1000).toLocaleString(language, HUNDREDTHS) });
/** @param {Api.Match} match @param {number} seat */
export const nameOf = (match, seat) => (seat === match.you ? gettext("You") : shownName(match, match.players[seat]));
/** @param {Api.Match} match @param {Api.Player[]} players */
const namesOf = (match, players) => listed(players.map((player) => nameOf(match, match.players.indexOf(player))));
/** @param {Api.Match} match */
export const isPractice = (match) => match.seats === 1;
/** @param {Api.Ant[][]} piles @param {Api.Colour} colour */
export const wonOf = (piles, colour) => piles.flat().filter((ant) => ant.colour === colour).length;

/**
 * The piles that this viewer adds up, or null for a spectator when each player has their own.
 * @param {SpeedyAnts.Match} match @param {Api.RaceState} state
 */
export function pilesCounted(match, state) {
  if (match.options.count === "table") return state.won;
  return match.you === null ? null : [state.won[match.you]];
}

/** @param {SpeedyAnts.Match} match @param {Api.Verdict} verdict */
export const targetShown = (match, verdict) => verdict.targets[match.you ?? verdict.winner ?? 0];

/** @param {SpeedyAnts.Match} match @param {Api.Verdict} verdict */
export function sum(match, verdict) {
  const target = targetShown(match, verdict);
  return `${verdict.ant.value} + ${target - verdict.ant.value} = ${target}`;
}

/**
 * The name goes through `show`, so that a long name can be clipped while the rest of the sentence stays.
 * @param {SpeedyAnts.Match} match @param {Api.Verdict} verdict @param {(name: string) => Site.View} show
 */
export function outcome(match, { winner, grabs, margin_ms, returned, void: isVoid }, show = String) {
  if (isVoid) return [gettext("Round void")];
  if (returned) return [gettext("Cut short: this ant goes back")];
  if (winner === null && !grabs.length) return [gettext("Time ran out")];
  if (winner === null) return [isPractice(match) ? gettext("Wrong card") : gettext("Nobody was right")];
  const time = ms(grabs.find((grab) => grab.seat === winner)?.reaction_ms ?? 0);
  if (isPractice(match)) return [gettext("Right, in %(time)s", { time })];
  const margin = margin_ms ? ms(margin_ms) : "";
  if (winner === match.you) {
    if (margin_ms === null) return [gettext("You won in %(time)s", { time })];
    return [margin ? gettext("You won by %(margin)s", { margin }) : gettext("You won a dead heat")];
  }
  const name = show(nameOf(match, winner));
  if (margin_ms === null) return weave(gettext("{name} won in %(time)s", { time }), { name });
  return weave(margin ? gettext("{name} won by %(margin)s", { margin }) : gettext("{name} won a dead heat"), { name });
}

/**
 * How the viewer did, or else how the winner did.
 * @param {SpeedyAnts.Match} match @param {Api.Verdict} verdict @param {SpeedyAnts.Pick | null} lateGrab
 * @param {SpeedyAnts.Ruleset} ruleset
 */
export function detail(match, verdict, lateGrab, ruleset) {
  if (verdict.void) return gettext("We could not time it fairly. It costs nobody anything.");
  const best = verdict.grabs.find((grab) => grab.seat === verdict.winner);
  const own = verdict.grabs.find((grab) => grab.seat === match.you) ?? lateGrab;
  const isWrong = own && own.card !== targetShown(match, verdict);
  if (isWrong && isPractice(match))
    return gettext("You grabbed %(card)s: %(seconds)s s added", { card: own.card, seconds: ruleset.mistake_ms / 1000 });
  if (isWrong) return gettext("You grabbed %(card)s", { card: own.card });
  if (best && best.card !== targetShown(match, verdict)) return gettext("Their card was %(card)s", { card: best.card });
  if (isPractice(match) || !best) return "";
  if (own && own !== best && own.reaction_ms !== null && own.reaction_ms >= best.reaction_ms) {
    return gettext("You were %(time)s slower", { time: ms(own.reaction_ms - best.reaction_ms) });
  }
  if (own && own !== best) return gettext("Your grab reached us too late");
  return verdict.margin_ms === null
    ? gettext("Nobody else was close")
    : gettext("In %(time)s", { time: ms(best.reaction_ms) });
}

/** @param {SpeedyAnts.Match} match @param {Api.RaceState} state */
export function revealInWords(match, state) {
  const piles = pilesCounted(match, state);
  if (!state.ant) return "";
  const { value, colour } = state.ant;
  // Translators: read aloud as an ant appears, while the player races, so keep it short.
  const ant = gettext("%(value)s, %(colour)s.", { value, colour: colourName(colour) });
  if (!piles) return ant;
  const won = wonOf(piles, colour);
  // Translators: how many ants of that colour have been won.
  return [ant, won ? ngettext("%(count)s won.", "%(count)s won.", won) : gettext("None won.")].join(" ");
}

/** @param {SpeedyAnts.Match} match @param {{ seat: number, kind: string }} entry */
export function departure(match, { seat, kind }) {
  const [isMe, name] = [seat === match.you, nameOf(match, seat)];
  if (kind === "resign") return isMe ? gettext("You resigned.") : gettext("%(name)s resigned.", { name });
  if (match.state.ready.includes(seat))
    return isMe ? gettext("You lost the connection.") : gettext("%(name)s lost the connection.", { name });
  return isMe
    ? gettext("You did not get ready in time.")
    : gettext("%(name)s did not get ready, and forfeits.", { name });
}

/** @param {Api.RaceState} state */
export const whyQueued = ({ stopped_until }) =>
  stopped_until
    ? gettext("The site has a planned stop until %(time)s. This race is kept, and waits until then.", {
        time: when(stopped_until),
      })
    : gettext("The site is running as many races as it can time fairly. This one starts by itself when there is room.");

/** @param {SpeedyAnts.AnyMatch} match */
export function headline(match) {
  if (match.status === "open") return gettext("Waiting for players");
  if (match.status === "aborted") return gettext("Match called off");
  if (match.state?.stopped_until) return gettext("Planned stop");
  if (match.state?.phase === "queued") return gettext("In the queue");
  if (match.status === "active") return match.state?.phase === "ready" ? gettext("Ready?") : "Speedy Ants";
  if (isPractice(match)) return gettext("Practice over");
  const winners = match.players.filter((player) => player.place === 1);
  if (!winners.length) return gettext("Not played");
  const names = namesOf(match, winners);
  if (winners.length > 1 && winners.some(({ seat }) => seat === match.you)) return gettext("You tied for first");
  if (winners.length > 1) return weave(gettext("{names} tied"), { names }).join("");
  return winners[0].seat === match.you ? gettext("You won!") : weave(gettext("{name} won"), { name: names }).join("");
}

/** @param {SpeedyAnts.AnyMatch} match */
export function ending(match) {
  if (!match.state) return siteEnding(match);
  const { ended_by, state, players } = match;
  switch (ended_by) {
    case "seven_colours":
      return gettext("An ant of every colour.");
    case "five_of_a_colour":
      return state.verdict && COLOURS[state.verdict.ant.colour][1];
    case "last_ant":
      if (isPractice(match)) return ngettext("%(count)s ant won.", "%(count)s ants won.", state.won[0].length);
      return gettext("The ants ran out, so the biggest collection wins.");
    case "resign":
    case "timeout":
      return departure(match, { seat: state.left[state.left.length - 1], kind: ended_by });
    case "not_ready": {
      const late = players.filter(({ seat }) => ![...state.ready, ...state.left].includes(seat));
      if (late.length === 1 && late[0].seat === match.you) return gettext("You did not get ready in time.");
      const values = { names: namesOf(match, late) };
      return ngettext(
        "%(names)s did not get ready in time.",
        "%(names)s did not get ready in time.",
        late.length,
        values,
      );
    }
    default:
      return siteEnding(match);
  }
}
