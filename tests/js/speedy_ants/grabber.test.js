import assert from "node:assert/strict";
import { test } from "node:test";
import { paint } from "../browser.js";
import { Grabber } from "../../../static/js/speedy_ants/grabber.js";

const ANT = { value: 7, colour: "red" };

/** The third ant is revealed at 1000 ms, ahead of its snapshot, and painted at 1016. */
function revealed(t, fields = {}) {
  const now = t.mock.method(performance, "now", () => 1000).mock;
  const sent = [];
  const match = { you: 0, state: { phase: "pause", round: 2, grabbed: true, left: [] }, ...fields };
  const grabber = new Grabber({ match, send: (frame) => sent.push(frame) > 0 });
  grabber.reveal({ round: 3, ant: ANT });
  now.mockImplementation(() => 1016);
  paint();
  return { grabber, sent, match };
}

test("a reaction is timed from the paint, and there is one a round", (t) => {
  const { grabber, sent } = revealed(t);
  assert.deepEqual([grabber.state.phase, grabber.state.ant, grabber.state.grabbed], ["race", ANT, false]);
  grabber.grab(7, 1416.4);
  grabber.grab(8, 1500);
  assert.deepEqual(sent, [{ type: "grab", round: 3, card: 7, reaction_ms: 400 }]);
  assert.deepEqual([grabber.state.grabbed, grabber.state.card], [true, 7]);
});

test("a finger that went down before the paint does not use up the grab", (t) => {
  const { grabber, sent } = revealed(t);
  grabber.grab(7, 1010);
  grabber.grab(8, 1216);
  assert.deepEqual(
    sent.map(({ card }) => card),
    [8],
  );
});

test("an ant revealed in a hidden tab has no reaction time", (t) => {
  document.hidden = true;
  const { grabber, sent } = revealed(t);
  grabber.grab(7, 5000);
  assert.equal(sent[0].reaction_ms, null);
});

test("spectators and those who have left cannot grab", (t) => {
  for (const fields of [{ you: null }, { state: { round: 2, left: [0] } }]) {
    const { grabber, sent } = revealed(t, fields);
    grabber.grab(7, 1500);
    assert.deepEqual(sent, []);
  }
});

test("a grab that was lost can be made again", (t) => {
  const { grabber, sent } = revealed(t);
  grabber.grab(7, 1500);
  grabber.forget();
  grabber.grab(7, 1600);
  assert.equal(sent.length, 2);
});

for (const [at, kept] of [
  [1715, { round: 3, card: 7, reaction_ms: 699 }],
  [1716, null],
]) {
  test(`a grab ${at - 1016} ms after the verdict is ${kept ? "shown" : "ignored"}, and not sent`, (t) => {
    const { grabber, sent, match } = revealed(t);
    match.state = { phase: "pause", round: 3, left: [], verdict: { round: 3, grabs: [] } };
    grabber.decided();
    grabber.grab(7, at);
    assert.deepEqual([grabber.lateGrab, sent], [kept, []]);
  });
}
