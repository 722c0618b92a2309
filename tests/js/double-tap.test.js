import assert from "node:assert/strict";
import { test } from "node:test";
import { fire, loadScript } from "./browser.js";

function control({ isRapid = false } = {}) {
  const element = {
    closest: (selector) => (isRapid || selector !== "[data-rapid]" ? element : null),
    matches: () => isRapid,
  };
  return element;
}

async function openPage(t) {
  t.mock.method(Date, "now", () => 1e6);
  t.mock.method(performance, "now", () => 0);
  await loadScript("double-tap.js");
}

/** Whether its click gets through. */
function tap(target, timeStamp, { clientX = 0, pointerType = "touch", detail = 1 } = {}) {
  document.elementFromPoint = () => target;
  const fields = { target, timeStamp, clientX, clientY: 0, pointerType, detail, button: 0, isPrimary: true };
  return !["pointerdown", "pointerup", "click"].map((type) => fire(window, type, fields))[2].defaultPrevented;
}

for (const [name, at, fields, getsThrough] of [
  ["a quick second tap is dropped", 500, {}, false],
  ["a slow one is not", 501, {}, true],
  ["a finger may slip", 100, { clientX: 32 }, false],
  ["a tap elsewhere is meant", 100, { clientX: 33 }, true],
  ["a mouse is held to less", 100, { clientX: 7, pointerType: "mouse" }, true],
  ["a key's click is never dropped", 100, { detail: 0 }, true],
]) {
  test(name, async (t) => {
    await openPage(t);
    assert.equal(tap(control(), 0), true);
    assert.equal(tap(control(), at, fields), getsThrough);
  });
}

test("only a rapid control takes quick taps, and only while it stays", async (t) => {
  await openPage(t);
  const [plain, rapid] = [control(), control({ isRapid: true })];
  assert.deepEqual([tap(plain, 0), tap(plain, 100)], [true, false]);
  assert.deepEqual([tap(rapid, 1000), tap(rapid, 1100), tap(control({ isRapid: true }), 1200)], [true, true, false]);
});

test("the first half may have been on the page before", async (t) => {
  sessionStorage.lastTap = JSON.stringify({ at: 1e6, x: 0, y: 0 });
  await openPage(t);
  assert.equal(tap(control(), 100), false);
});
