import assert from "node:assert/strict";
import { test } from "node:test";
import { playersNamed } from "../browser.js";
import { change, gradeName, momentAt, percent, swingOf, verdicts } from "../../../static/js/antsy/review/words.js";

const MOMENT = { turn: 1, seat: 1, grade: "inaccuracy", played: { chance: 0.4 }, better: { chance: 0.524 } };
const [GOOD, PLAIN, IDLE] = [{ well_played: true }, {}, { wasted: 3 }];

function said(you, players, moments = [MOMENT]) {
  const review = { moments, players: players.map((each, seat) => ({ seat, judged: 8, wasted: 0, ...each })) };
  return verdicts({ match: { you, players: playersNamed("al", "bo") }, review }).map(({ words }) => words);
}

test("a player is praised only for their own play", () => {
  assert.deepEqual(said(0, [GOOD, PLAIN]), ["Well played. The review found no real mistake of yours."]);
  assert.deepEqual(said(1, [GOOD, PLAIN]), []);
  assert.deepEqual(said(null, [GOOD, PLAIN]), []);
  assert.deepEqual(said(null, [GOOD, GOOD]), ["Well played. Nobody made a real mistake."]);
});

test("wasted turns are counted, from the second", () => {
  assert.deepEqual(said(0, [IDLE, IDLE]), [
    "You got little done in 3 of your 8 judged turns.",
    "bo got little done in 3 of 8 judged turns.",
  ]);
  assert.deepEqual(said(0, [{ wasted: 1 }, PLAIN]), []);
});

test("a review with nothing to show says why", () => {
  assert.deepEqual(said(0, [PLAIN, PLAIN], []), ["No single turn cost much."]);
  assert.match(
    said(0, [
      { judged: 0, ...GOOD },
      { judged: 0, ...GOOD },
    ])[0],
    /before there was a turn/,
  );
});

test("the figures of a turn add up as they are shown", () => {
  const review = {
    chances: [
      [0.5, 0.5],
      [0.496, 0.504],
      [0.554, 0.446],
    ],
    moments: [MOMENT],
  };
  const { before, cost, luck, after } = swingOf(review, MOMENT);
  assert.deepEqual([percent(before), change(-cost), change(luck), percent(after)], ["50%", "−12%", "+7%", "45%"]);
  assert.deepEqual([momentAt(review, 1), momentAt(review, 2)], [undefined, MOMENT]);
});

test("a wasted turn is called so unless it was worse", () => {
  assert.equal(gradeName({ grade: "inaccuracy", wasted: true }), "Wasted turn");
  assert.equal(gradeName({ grade: "blunder", wasted: true }), "Blunder");
});
