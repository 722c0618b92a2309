// A review, in words.
import { gettext, language } from "../../shared/i18n.js";
import { describeEntry } from "../history.js";
import { playerName } from "../words.js";

const PERCENT = new Intl.NumberFormat(language, { style: "percent" });
const CHANGE = new Intl.NumberFormat(language, { style: "percent", signDisplay: "exceptZero" });

export const GRADES = {
  inaccuracy: { name: gettext("Inaccuracy"), sign: "?!" },
  mistake: { name: gettext("Mistake"), sign: "?" },
  blunder: { name: gettext("Blunder"), sign: "??" },
};

/** @param {number} share */
export const percent = (share) => PERCENT.format(Math.round(100 * share) / 100); // rounded as in swingOf
/** @param {number} share */
export const change = (share) => CHANGE.format(share).replace("-", "−");
/** @param {number} turn */
export const turnName = (turn) => (turn ? gettext("Turn %(number)s", { number: turn }) : gettext("The deal"));
/** @param {Antsy.Match} match @param {number} seat */
export const nameOf = (match, seat) => (seat === match.you ? gettext("You") : playerName(match, seat));

/**
 * Where a moment is on the chart, which counts entries played and so is one ahead of `moment.turn`.
 * @param {Antsy.Moment} moment
 */
export const pointOf = (moment) => moment.turn + 1;
/** @param {Antsy.Moment} moment */
export const costOf = (moment) => Math.round(100 * (moment.better.chance - moment.played.chance)) / 100;
/** @param {Antsy.Moment} moment */
export const gradeName = ({ grade, wasted }) =>
  wasted && grade === "inaccuracy" ? gettext("Wasted turn") : GRADES[grade].name;
/** @param {Antsy.Review} review @param {number} turn */
export const momentAt = (review, turn) => review.moments.find((moment) => pointOf(moment) === turn);

/**
 * How the chart moves over a moment's turn: down by what the choice cost, and then by luck.
 * @param {Antsy.Review} review @param {Antsy.Moment} moment
 */
export function swingOf({ chances }, moment) {
  const [before, after] = [moment.turn, pointOf(moment)].map(
    (turn) => Math.round(100 * chances[turn][moment.seat]) / 100,
  );
  const cost = costOf(moment);
  return { before, cost, luck: after - before + cost, after };
}

/** @param {Antsy.Reviewed} scene @param {number} turn */
export const whatHappened = ({ match, history }, turn) =>
  turn ? describeEntry(match, history, history[turn - 1]) : gettext("Everyone has a hand, and nobody has a hill yet.");

/** All that the chart shows at one point, to be read aloud. @param {Antsy.Reviewed} scene @param {number} turn */
export function describePoint(scene, turn) {
  const { match, review } = scene;
  const chances = (review.chances[turn] ?? []).map((chance, seat) => `${nameOf(match, seat)} ${percent(chance)}`);
  const moment = momentAt(review, turn);
  return [turnName(turn), chances.join(", "), moment && gradeName(moment), whatHappened(scene, turn)]
    .filter(Boolean)
    .join(". ");
}

/**
 * The review's overall verdicts, praising only the viewer's own play.
 * @param {Antsy.Reviewed} scene @returns {{ words: string, look?: string }[]}
 */
export function verdicts({ match, review: { players, moments } }) {
  if (!players.some((player) => player.judged))
    return [{ words: gettext("The match ended before there was a turn to judge.") }];
  const own = players.find(({ seat }) => seat === match.you);
  const found = players
    .filter((player) => player.wasted > 1 && !player.well_played)
    .map(({ seat, wasted, judged }) => {
      const values = { name: playerName(match, seat), wasted, judged };
      return {
        words:
          seat === match.you
            ? gettext("You got little done in %(wasted)s of your %(judged)s judged turns.", values)
            : gettext("%(name)s got little done in %(wasted)s of %(judged)s judged turns.", values),
      };
    });
  if (players.every((player) => player.well_played))
    return [{ words: gettext("Well played. Nobody made a real mistake."), look: "success" }];
  if (own?.well_played)
    return [{ words: gettext("Well played. The review found no real mistake of yours."), look: "success" }, ...found];
  return moments.length ? found : [{ words: gettext("No single turn cost much.") }];
}
