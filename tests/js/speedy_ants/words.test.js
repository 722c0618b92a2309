import assert from "node:assert/strict";
import { test } from "node:test";
import { playersNamed } from "../browser.js";
import { detail, ending, outcome, revealInWords, sum } from "../../../static/js/speedy_ants/words.js";

const RED = { value: 7, colour: "red" };
const match = (fields) => ({
  you: 0,
  seats: 2,
  players: playersNamed("al", "bo"),
  options: { count: "table" },
  ...fields,
});
const grab = (seat, card, reaction_ms) => ({ seat, card, reaction_ms });
const verdict = (fields) => ({
  ant: RED,
  targets: [9, 9],
  winner: 1,
  margin_ms: null,
  grabs: [grab(1, 9, 500)],
  ...fields,
});

test("the sum is the viewer's own, or the winner's for a spectator", () => {
  const apart = verdict({ targets: [7, 9] });
  assert.deepEqual([sum(match(), apart), sum(match({ you: null }), apart)], ["7 + 0 = 7", "7 + 2 = 9"]);
});

test("the outcome says who won and how narrowly", () => {
  for (const [fields, words] of [
    [{}, "bo won in 500 ms"],
    [{ margin_ms: 40 }, "bo won by 40 ms"],
    [{ margin_ms: 0 }, "bo won a dead heat"],
    [{ winner: null }, "Nobody was right"],
    [{ winner: null, grabs: [] }, "Time ran out"],
    [{ winner: null, returned: true, void: true }, "Round void"],
  ])
    assert.equal(outcome(match(), verdict(fields)).join(""), words);
});

test("a player who lost is told why", () => {
  for (const [own, words] of [
    [grab(0, 8, 400), "You grabbed 8"],
    [grab(0, 9, 620), "You were 120 ms slower"],
    [grab(0, 9, 450), "Your grab reached us too late"],
    [grab(0, 9, null), "Your grab reached us too late"],
  ])
    assert.equal(detail(match(), verdict(), own), words);
});

test("an ant is read out with the piles that count", () => {
  const state = { ant: RED, won: [[RED], [RED, { colour: "grey" }]] };
  const options = { count: "own" };
  assert.equal(revealInWords(match(), state), "7, red. 2 won.");
  assert.equal(revealInWords(match({ options }), state), "7, red. 1 won.");
  assert.equal(revealInWords(match({ options, you: null }), state), "7, red.");
});

test("those who did not get ready are named", () => {
  const late = (...ready) => ending(match({ ended_by: "not_ready", state: { ready, left: [] } }));
  assert.deepEqual(
    [late(0), late(1), late()],
    ["bo", "You", "You and bo"].map((who) => `${who} did not get ready in time.`),
  );
});
