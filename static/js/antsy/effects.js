// What happened by itself during a turn, as sentences.
import { gettext } from "../shared/i18n.js";
import { playerName, segmentName } from "./words.js";

const FIZZLES = {
  both_armed: gettext("The invasion fizzled: both have barracks."),
  neither_armed: gettext("The invasion fizzled: neither has barracks."),
};
const LAPSES = {
  victim_armed: gettext("barracks now guard the colony"),
  raider_unarmed: gettext("the raider has no barracks"),
  no_chambers: gettext("there is no chamber to raid"),
  player_left: gettext("one side has left"),
};

/**
 * @template {Api.Effect["type"]} Type @param {Antsy.Entry} entry @param {Type} type
 * @returns {Extract<Api.Effect, { type: Type }> | undefined}
 */
export const effectOf = (entry, type) =>
  /** @type {Extract<Api.Effect, { type: Type }> | undefined} */ (
    entry.effects?.find((effect) => effect.type === type)
  );

/** The deal's roll, which the first entry brings. @param {Antsy.Entry} entry */
export function describeOpening(entry) {
  const roll = effectOf(entry, "die_rolled");
  return roll?.opening
    ? gettext("The opening roll forbade %(segment)s.", { segment: segmentName(roll.forbidden) })
    : "";
}

/**
 * Empty for those that are told among the player's deeds.
 * @param {Antsy.Match} match @param {Antsy.Entry} entry @param {Api.Effect} effect
 */
export function describeEffect(match, entry, effect) {
  switch (effect.type) {
    case "die_rolled":
      return effect.opening ? "" : gettext("The die forbade %(segment)s.", { segment: segmentName(effect.forbidden) });
    case "reshuffled":
      return gettext("The deck ran out, so the discards were shuffled into a new one.");
    case "invasion_began":
      return `${effect.raider === entry.seat ? "" : gettext("It backfired!")} ${mayRaid(match, effect)}`.trim();
    case "invasion_fizzled":
      return FIZZLES[effect.reason];
    case "invasion_ended":
      return effect.reason === "repelled" ? "" : invasionOver(match, effect, LAPSES[effect.reason]);
    case "finished":
      return effect.place === 1 ? gettext("Everyone else gets one last turn.") : "";
    case "passed":
      return gettext("In the last round that is only a pass.");
    case "left":
      return entry.seat === match.you
        ? gettext("Your hand and colony were discarded.")
        : gettext("Their hand and colony were discarded.");
    case "ended":
      return effect.ended_by === "round_limit"
        ? gettext("The round limit ended the match.")
        : gettext("That ended the match.");
    default:
      return "";
  }
}

/** @param {Antsy.Match} match @param {Api.Invasion} invasion */
const sides = (match, { raider, victim }) => ({ raider: playerName(match, raider), victim: playerName(match, victim) });

/** @param {Antsy.Match} match @param {Api.Invasion} invasion */
function mayRaid(match, invasion) {
  const names = sides(match, invasion);
  if (invasion.raider === match.you) return gettext("You may now raid %(victim)s.", names);
  if (invasion.victim === match.you) return gettext("%(raider)s may now raid you.", names);
  return gettext("%(raider)s may now raid %(victim)s.", names);
}

/** @param {Antsy.Match} match @param {Api.Invasion} invasion @param {string} reason */
function invasionOver(match, invasion, reason) {
  const values = { ...sides(match, invasion), reason };
  if (invasion.raider === match.you) return gettext("Your invasion of %(victim)s ended: %(reason)s.", values);
  if (invasion.victim === match.you) return gettext("%(raider)s’s invasion of you ended: %(reason)s.", values);
  return gettext("%(raider)s’s invasion of %(victim)s ended: %(reason)s.", values);
}
