import assert from "node:assert/strict";
import { test } from "node:test";
import { server } from "../browser.js";
import { Replay } from "../../../static/js/shared/replay.js";

function replayOfTen() {
  server.answer = (url) => ({ state: `state ${url.split("/").at(-1)}` });
  return new Replay({ path: "/matches/m", match: { turn: 10, state: "last" } }, () => {});
}

test("dragging skips the turns that it passes over", async () => {
  const replay = replayOfTen();
  await Promise.all([9, 8, 7, 6].map((turn) => replay.goTo(turn)));
  assert.equal(replay.state, "state 6");
  assert.deepEqual(
    server.requests.map(([url]) => url),
    ["/matches/m/states/9", "/matches/m/states/6"],
  );
});

test("it stays within the match, and asks for no state twice", async () => {
  const replay = replayOfTen();
  for (const [turn, state] of [
    [-3, "state 0"],
    [99, "last"],
    [0, "state 0"],
  ]) {
    await replay.goTo(turn);
    assert.equal(replay.state, state);
  }
  assert.equal(server.requests.length, 1);
});

test("a failure leaves it where it was, until the next step", async () => {
  const replay = replayOfTen();
  const working = server.answer;
  server.answer = () => ({ code: "unavailable", detail: "Busy." });
  await replay.goTo(3);
  assert.deepEqual([replay.turn, replay.wanted, replay.error], [10, 10, "Busy."]);
  server.answer = working;
  await replay.goTo(3);
  assert.deepEqual([replay.turn, replay.error], [3, ""]);
});
