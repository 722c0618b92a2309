// Antsy's part of the waiting room.
import { gettext } from "../shared/i18n.js";
import { html, nothing } from "../shared/lit.js";
import { clockTerms } from "../shared/words.js";

/** @param {Antsy.AnyMatch} match @returns {Site.WaitingRoom} */
export function waitingRoom({ seats, ruleset, turn_seconds, bank_seconds, options }) {
  const clock = clockTerms({ turn_seconds, bank_seconds });
  const pace = gettext("Antsy for %(seats)s, with %(clock)s.", { seats, clock });
  const mat = ruleset === "antsy-1" ? [gettext("It is played on the classic mat.")] : [];
  const confession = gettext("I confess: I once burned ants with a magnifying glass");
  return {
    terms: (stakes) => [pace, ...mat, stakes, gettext("It starts when every seat is taken.")],
    joinFields:
      options.first_player === "rulebook"
        ? html`<label class="check"><input type="checkbox" name="burned_ants">${confession}</label>`
        : nothing,
  };
}
