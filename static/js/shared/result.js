// What the places alone do not say: who stayed away, a correction, and why no rating moved.
import { gettext } from "./i18n.js";
import { html, nothing } from "./lit.js";
import { shownName } from "./words.js";

const UNRATED = {
  fair_play: gettext("Not rated: the winner’s reaction times could not be trusted."),
  repeat: gettext("Not rated: only the first barely played win over the same opponent counts."),
  no_show: gettext("Not rated: fewer than two players came."),
  not_played: gettext("Not rated: play had not begun."),
  director: gettext("Not rated: the director ended the round or disqualified a player."),
  bots: gettext("Not rated: a bot account is rated only against other owners’ bots."),
  annulled: gettext("Not rated: it was annulled."),
  called_off: gettext("Not rated: it was called off."),
};

/** @param {Api.Match} match */
export const isUnplayed = ({ status, players }) => status === "finished" && !players.some((player) => player.place);

/** @param {Api.Match} match @param {Api.Player} player */
function playerNote(match, player) {
  const name = shownName(match, player);
  if (player.no_show) return gettext("%(name)s is a no-show.", { name });
  if (match.rated && player.unrated_reason === "fair_play") {
    return gettext("%(name)s is not rated here: their reaction times could not be trusted.", { name });
  }
  return (
    match.rated &&
    player.unrated_reason === "repeat" &&
    gettext("%(name)s is not rated here, after barely playing against the same opponent again.", { name })
  );
}

/** @param {Api.Match} match */
export function resultNotes(match) {
  const notes = [
    match.corrected && gettext("The director corrected this result."),
    match.corrected && match.rated && !match.unrated_reason && gettext("Ratings follow the match as it was played."),
    ...match.players.map((player) => playerNote(match, player)),
    isUnplayed(match) && gettext("It counts in the standings, but in nobody’s wins."),
    match.unrated_reason && UNRATED[match.unrated_reason],
  ].filter(Boolean);
  return notes.length ? html`<p class="help result-notes">${notes.join(" ")}</p>` : nothing;
}
