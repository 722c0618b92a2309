import assert from "node:assert/strict";
import { test } from "node:test";
import "../browser.js";
import { reserveLeft } from "../../../static/js/antsy/words.js";

const inHours = (hours) => new Date(Date.now() + hours * 3600_000).toISOString();

test("a paused clock shows the reserve that the turn has left", () => {
  const players = [0, 1].map(() => ({ bank_left: 30 * 3600, vacation_until: inHours(100) }));
  const match = { bank_seconds: 30 * 3600, clock_paused: true, deadline: inHours(105), state: { to_move: 0 }, players };
  assert.equal(reserveLeft(match, 0), "5 hours in reserve");
  assert.equal(reserveLeft(match, 1), "30 hours in reserve");
});
