import assert from "node:assert/strict";
import { test } from "node:test";
import { loadScript, server, settle } from "../browser.js";

const NOON = Date.parse("2030-01-01T12:00:00Z");
const HOUR = 3_600_000;

/** A device whose clock is an hour fast, on a server where it is noon. */
async function started(t, pageTime) {
  const device = { date: NOON + HOUR };
  t.mock.timers.enable({ apis: ["setInterval"] });
  t.mock.method(Date, "now", () => device.date);
  t.mock.method(performance, "now", () => 0);
  server.answer = () => new Response(null, { headers: { Date: new Date(NOON).toUTCString() } });
  const clock = await loadScript("shared/clock.js");
  clock.startClock(new Date(pageTime).toISOString());
  await settle();
  return { ...clock, device };
}

test("the page's time is kept where the Date header agrees with it", async (t) => {
  const { secondsUntil, device } = await started(t, NOON + 500);
  assert.equal(secondsUntil("2030-01-01T12:01:00Z"), 59.5);
  device.date += 10_000;
  assert.equal(secondsUntil("2030-01-01T12:01:00Z"), 49.5);
});

test("the time of a stored page is corrected", async (t) => {
  const { serverNow } = await started(t, NOON - 5 * HOUR);
  assert.equal(serverNow(), NOON + 1000);
});

test("the server is asked again only when the device's clock jumps", async (t) => {
  const { serverNow, device } = await started(t, NOON);
  t.mock.timers.tick(5000);
  assert.equal(server.requests.length, 1);
  device.date += 3 * HOUR;
  t.mock.timers.tick(1000);
  await settle();
  assert.equal(serverNow(), NOON + 1000);
});
