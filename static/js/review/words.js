// A review, in words.
import { gettext, language } from "../i18n.js";
import { describeEntry } from "../match/story.js";
import { playerName } from "../match/words.js";

const PERCENT = new Intl.NumberFormat(language, { style: "percent" });

export const GRADES = {
  inaccuracy: { name: gettext("Inaccuracy"), sign: "?!" },
  mistake: { name: gettext("Mistake"), sign: "?" },
  blunder: { name: gettext("Blunder"), sign: "??" },
};

export const percent = (share) => PERCENT.format(share);
export const turnName = (turn) => (turn ? gettext("Turn %(number)s", { number: turn }) : gettext("The deal"));
export const nameOf = (match, seat) => (seat === match.you ? gettext("You") : playerName(match, seat));

/** A moment is numbered as an entry, and the chart by how many entries have been played. */
export const pointOf = (moment) => moment.turn + 1;
export const momentAt = (review, turn) => review.moments.find((moment) => pointOf(moment) === turn);

export const whatHappened = ({ match, history }, turn) =>
  (turn ? describeEntry(match, history, history[turn - 1]) : gettext("Everyone has a hand, and nobody has a hill yet."));

/** All that the chart shows at one point, to be read aloud. */
export function describePoint(scene, turn) {
  const { match, review } = scene;
  const chances = (review.chances[turn] ?? []).map((chance, seat) => `${nameOf(match, seat)} ${percent(chance)}`);
  const grade = GRADES[momentAt(review, turn)?.grade]?.name;
  return [turnName(turn), chances.join(", "), grade, whatHappened(scene, turn)].filter(Boolean).join(". ");
}

/** Something to be pleased about, where that is true. */
export function praise({ match, review }) {
  const total = (count) => review.players.reduce((sum, player) => sum + count(player), 0);
  const errors = (player) => player.mistakes + player.blunders;
  const own = review.players[match.you];
  if (!total((player) => player.judged)) return gettext("The match ended before there was a turn to judge.");
  if (!review.moments.length) return gettext("Well played. The review found no turn that was clearly worth changing.");
  if (!total(errors)) return gettext("Well played. Nobody made a real mistake, and these were only small slips.");
  return own?.judged && !errors(own) ? gettext("Well played. The review found no real mistake of yours.") : "";
}
