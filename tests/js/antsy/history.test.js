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

const told = (steps, effects, options) => {
  const entry = { turn: 0, seat: 1, kind: "turn", steps, effects };
  return describeEntry(match(), [entry], entry, options);
};

test("an entry tells what followed from it", () => {
  const invade = [{ do: "invade", seat: 0 }];
  const sides = { raider: 0, victim: 1 };
  assert.equal(
    told(invade, [{ type: "invasion_fizzled", reason: "neither_armed" }]),
    "bo played an invasion against you. The invasion fizzled: neither has barracks.",
  );
  assert.equal(
    told(invade, [
      { type: "invasion_began", ...sides },
      { type: "invasion_ended", ...sides, reason: "no_chambers" },
    ]),
    "bo played an invasion against you. It backfired! You may now raid bo. Your invasion of bo ended: there is no chamber to raid.",
  );
  assert.equal(
    told(
      [{ do: "repair", tile: "four_way", ...CELL }],
      [
        { type: "cleared", step: 0, tiles: ["four_way", "infection"] },
        { type: "finished", place: 1 },
        { type: "from_a_later_version" },
      ],
    ),
    "bo repaired with a four-way (the infection died out) and finished the colony. Everyone else gets one last turn.",
  );
});

test("in brief, steps of one kind are counted and the draw is left out, but never the die", () => {
  const steps = ["curve", "poison"].map((tile) => ({ do: "discard", tile }));
  const effects = [
    { type: "drew", count: 2 },
    { type: "die_rolled", forbidden: "dig", opening: false },
  ];
  assert.match(told(steps, effects), /discarded poison,? and drew 2 tiles\. The die forbade Dig\.$/);
  assert.equal(told(steps, effects, { isBrief: true }), "bo discarded 2 tiles. The die forbade Dig.");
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
