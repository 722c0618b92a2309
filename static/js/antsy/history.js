// Steps and history entries as sentences.

import { siteEnding } from "../shared/endings.js";
import { gettext, ngettext } from "../shared/i18n.js";
import { listed } from "../shared/words.js";
import { cellKey } from "./composer.js";
import { describeEffect, describeOpening, effectOf } from "./effects.js";
import { aTile, hillName, playerName, segmentName, tileName } from "./words.js";

/**
 * Whose tile a step named: the last one laid on that cell, among the entries before it.
 * @param {Antsy.Match} match @param {Antsy.Entry[]} earlier @param {Antsy.Cell} cell
 */
function tileAt(match, earlier, cell) {
  const laidThere = earlier.flatMap(({ seat, steps }) =>
    steps.flatMap((step) => (step.openings && cellKey(step) === cellKey(cell) ? { seat, tile: step.tile } : [])),
  );
  const entry = laidThere.at(-1);
  if (!entry) return gettext("a tile");
  const tile = tileName(entry.tile);
  if (entry.seat === match.you) return gettext("your %(tile)s", { tile });
  return gettext("%(name)s’s %(tile)s", { name: playerName(match, entry.seat), tile });
}

/**
 * `cleared` is what a step that has been played took off the board.
 * @param {Antsy.Match} match @param {Antsy.Entry[]} earlier @param {Antsy.Step} step @param {Api.Tile[]} cleared
 */
export function describeStep(match, earlier, step, cleared = []) {
  const tile = step.tile ? aTile(step.tile) : "";
  switch (step.do) {
    case "settle":
      return step.mulligan
        ? gettext("settled the %(hill)s hill and took a new hand", { hill: hillName(step.hill) })
        : gettext("settled the %(hill)s hill", { hill: hillName(step.hill) });
    case "move_bug":
      return gettext("chose %(segment)s", { segment: segmentName(step.to) });
    case "lay":
      return gettext("laid %(tile)s", { tile });
    case "harm":
      return gettext("put %(tile)s on %(target)s", { tile, target: tileAt(match, earlier, step) });
    case "repair": {
      const hazard = cleared[1];
      if (step.infect)
        return gettext("repaired with %(tile)s (infecting %(target)s)", {
          tile,
          target: tileAt(match, earlier, step.infect),
        });
      if (hazard === "infection") return gettext("repaired with %(tile)s (the infection died out)", { tile });
      if (hazard === "poison" && step.tile !== "dead_end")
        return gettext("repaired poison with %(tile)s (face down)", { tile });
      return hazard
        ? gettext("repaired %(hazard)s with %(tile)s", { hazard: aTile(hazard), tile })
        : gettext("repaired with %(tile)s", { tile });
    }
    case "invade":
      return step.seat === match.you
        ? gettext("played an invasion against you")
        : gettext("played an invasion against %(name)s", { name: playerName(match, step.seat) });
    case "repel":
      return step.seat === match.you
        ? gettext("repelled you")
        : gettext("repelled %(name)s", { name: playerName(match, step.seat) });
    case "raid":
      return gettext("raided %(target)s", { target: tileAt(match, earlier, step) });
    case "forbid":
      return gettext("forbade %(segment)s", { segment: segmentName(step.segment) });
    case "discard":
      return gettext("discarded %(tile)s", { tile });
    case "salvage":
      return gettext("salvaged %(tile)s for %(given)s", { tile, given: aTile(step.give) });
    case "dig_out":
      return gettext("dug out %(target)s", { target: cleared[0] ? aTile(cleared[0]) : tileAt(match, earlier, step) });
  }
}

/** @type {Record<string, (count: number) => string>} */
const COUNTED = {
  lay: (count) => ngettext("laid %(count)s tile", "laid %(count)s tiles", count),
  discard: (count) => ngettext("discarded %(count)s tile", "discarded %(count)s tiles", count),
  salvage: (count) => ngettext("salvaged %(count)s tile", "salvaged %(count)s tiles", count),
};

/** @param {Antsy.Match} match @param {Antsy.Entry[]} history @param {Antsy.Entry} entry */
function describeDeeds(match, history, entry, isBrief = false) {
  const earlier = history.slice(0, entry.turn);
  const clearings = (entry.effects ?? []).filter((effect) => effect.type === "cleared");
  const actions = entry.steps.flatMap((step, index) => {
    const alike = entry.steps.filter((other) => other.do === step.do);
    if (isBrief && alike.length > 1 && step.do in COUNTED)
      return step === alike[0] ? COUNTED[step.do](alike.length) : [];
    return describeStep(match, earlier, step, clearings.find((effect) => effect.step === index)?.tiles);
  });
  if (entry.kind === "resign") actions.push(gettext("resigned"));
  if (entry.kind === "timeout") actions.push(gettext("ran out of time"));
  const drawn = effectOf(entry, "drew")?.count;
  if (drawn && !isBrief && !entry.steps[0].mulligan)
    actions.push(ngettext("drew %(count)s tile", "drew %(count)s tiles", drawn));
  if (effectOf(entry, "finished")) actions.push(gettext("finished the colony"));
  // Translators: deeds is a list such as "chose Dig and laid a curve", worded alike for every player.
  if (entry.seat === match.you) return gettext("You %(deeds)s.", { deeds: listed(actions) });
  return gettext("%(name)s %(deeds)s.", { name: playerName(match, entry.seat), deeds: listed(actions) });
}

/**
 * What a player did, and what followed. `isBrief` is for where there are only two lines.
 * @param {Antsy.Match} match @param {Antsy.Entry[]} history @param {Antsy.Entry} entry
 */
export function describeEntry(match, history, entry, { isBrief = false } = {}) {
  const effects = (entry.effects ?? []).map((effect) => describeEffect(match, entry, effect));
  const deeds = describeDeeds(match, history, entry, isBrief);
  return [isBrief ? "" : describeOpening(entry), deeds, ...effects].filter(Boolean).join(" ");
}

/** @param {Antsy.Match} match @param {Antsy.Entry[]} history */
export function describeEnding(match, history) {
  if (match.ended_by === "round_limit") return gettext("Nobody finished within the round limit.");
  if (match.ended_by === "colony") {
    const [first] = match.state.finished;
    if (first === match.you) return gettext("You completed a colony first.");
    return gettext("%(name)s completed a colony first.", { name: playerName(match, first) });
  }
  const departure = describeDeparture(match, history, match.state.left.at(-1));
  const inSetup = match.status === "aborted" ? gettext("Setup was not over, so nobody wins.") : "";
  return siteEnding(match) ?? `${departure} ${inSetup}`.trim();
}

/**
 * Empty until the history has loaded.
 * @param {Antsy.Match} match @param {Antsy.Entry[]} history @param {number | null | undefined} seat
 */
export function describeDeparture(match, history, seat) {
  const entry = history.find((each) => each.seat === seat && ["resign", "timeout"].includes(each.kind));
  return entry ? describeDeeds(match, history, entry) : "";
}

/**
 * The entries since the viewer's last turn, or the last round for a spectator and after the end.
 * @param {Antsy.Match} match @param {Antsy.Entry[]} history
 */
export function newsOf(match, history) {
  if (match.you === null || match.ended_by) return history.slice(-match.players.length);
  return history.slice(history.findLastIndex((entry) => entry.seat === match.you) + 1);
}
