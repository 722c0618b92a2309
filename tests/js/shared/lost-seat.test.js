import assert from "node:assert/strict";
import { test } from "node:test";
import { loadScript } from "../browser.js";

const ME = { id: 1 };
const newPage = () => loadScript("shared/lost-seat.js");
const table = (fields) => ({ version: 1, status: "open", players: [], invited: [], state: null, ...fields });

for (const [before, after, why] of [
  [{}, {}, /^$/],
  [{ players: [ME] }, { players: [ME] }, /^$/],
  [{ players: [ME] }, {}, /freed, by the host/],
  [{ players: [ME] }, { quick: true }, /away or offline/],
  [{ players: [ME] }, { quick: true, ended_by: "expired" }, /^$/],
  [{ invited: [ME] }, {}, /withdrawn/],
  [{ invited: [ME], expires_at: "2001-01-01T00:00:00Z" }, {}, /expired/],
  [{ invited: [ME] }, { state: {} }, /began without you/],
  [{ invited: [ME] }, { status: "aborted" }, /^$/],
]) {
  test(`from ${JSON.stringify(before)} to ${JSON.stringify(after)}, across a reload`, async () => {
    (await newPage()).whySeatIsLost(table(before), ME.id);
    assert.match((await newPage()).whySeatIsLost(table(after), ME.id), why);
  });
}

test("leaving is remembered through a redraw before the answer comes", async () => {
  const { whySeatIsLost, giveUpSeat } = await newPage();
  const seated = table({ players: [ME] });
  whySeatIsLost(seated, ME.id);
  giveUpSeat(seated);
  whySeatIsLost(seated, ME.id);
  assert.equal(whySeatIsLost(table({ version: 2 }), ME.id), "You left the table.");
});

test("somebody else who signs in has lost nothing", async () => {
  const { whySeatIsLost } = await newPage();
  whySeatIsLost(table({ players: [ME] }), ME.id);
  assert.equal(whySeatIsLost(table(), 2), "");
  assert.equal(whySeatIsLost(table(), null), "");
});
