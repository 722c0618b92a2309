import assert from "node:assert/strict";
import { test } from "node:test";
import { playersNamed } from "../browser.js";
import { describeEntry, newsOf } from "../../../static/js/antsy/history.js";
import { headline, place, segmentName } from "../../../static/js/antsy/words.js";

const CELL = { x: 2, y: -1 };
const HISTORY = [
  { seat: 1, steps: [{ do: "lay", tile: "curve", openings: "NE", ...CELL }] },
  {
    seat: 0,
    steps: [
      { do: "move_bug", to: "dig" },
      { do: "lay", tile: "straight", openings: "NS", ...CELL },
    ],
  },
  { seat: 1, steps: [{ do: "harm", tile: "collapse", ...CELL }] },
  { seat: 0, kind: "timeout", steps: [] },
].map((entry, turn) => ({ kind: "turn", turn, ...entry }));
const match = (fields) => ({ you: 0, turn: 4, players: playersNamed("al", "bo"), state: { finished: [] }, ...fields });

test("an entry names the tile that was last laid on the cell", () => {
  assert.deepEqual(
    HISTORY.map((entry) => describeEntry(match(), HISTORY, entry)),
    [
      "bo laid a curve.",
      "You chose Dig and laid a straight.",
      "bo put a collapse on your straight.",
      "You ran out of time.",
    ],
  );
});

test("only a player's last turn finishes their colony", () => {
  const finished = match({ state: { finished: [1] } });
  assert.deepEqual(
    HISTORY.map((entry) => describeEntry(finished, HISTORY, entry).includes("finished")),
    [false, false, true, false],
  );
});

test("the news is what followed the viewer's turn, or a spectator's last round", () => {
  assert.deepEqual(newsOf(match(), HISTORY.slice(0, 3)), [HISTORY[2]]);
  assert.deepEqual(newsOf(match({ you: null }), HISTORY), HISTORY.slice(2));
});

test("the headline follows the match", () => {
  const placed = (...places) => ({
    status: "finished",
    players: match().players.map((each) => ({ ...each, place: places[each.seat] })),
  });
  for (const [fields, words] of [
    [{ status: "active", state: { to_move: 1, finished: [] } }, "bo to move"],
    [{ status: "active", state: { to_move: 0, finished: [1] } }, "Your last turn"],
    [placed(1, 2), "You won!"],
    [placed(1, 1), "al and bo tied"],
    [placed(null, null), "Not played"],
  ])
    assert.equal(headline(match(fields)), words);
});

test("cells and segments have names", () => {
  assert.deepEqual([place(CELL), place({ x: -3, y: 0 })], ["1 north, 2 east", "3 west"]);
  assert.equal(segmentName("scout_out"), "Scout out");
});
