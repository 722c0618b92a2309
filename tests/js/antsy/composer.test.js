import assert from "node:assert/strict";
import { test } from "node:test";
import { server } from "../browser.js";
import { Composer, frameOf } from "../../../static/js/antsy/composer.js";

const STATE = { round: 1 };
const lay = (x, openings) => ({ do: "lay", tile: "curve", x, y: 0, openings });
const LAYS = [lay(1, "NE"), lay(1, "NW"), lay(2, "SE")];
const CURVE = { index: 0, tile: "curve" };
const sent = () => server.requests.at(-1);

function composerOf(t, steps, state = STATE) {
  server.answer = () => frameOf(state, []);
  const feed = { path: "/matches/m", resync: t.mock.fn(), accept: t.mock.fn() };
  return new Composer(feed, 4, [frameOf(state, steps)], () => {});
}

test("a tile has one target for each cell, and choosing it again puts it back", (t) => {
  const composer = composerOf(t, [...LAYS, { ...lay(3, "NS"), tile: "straight" }]);
  composer.choose(CURVE);
  assert.deepEqual(
    composer.targets.map(({ step }) => step),
    [LAYS[0], LAYS[2]],
  );
  composer.choose(CURVE);
  assert.deepEqual(composer.targets, []);
});

test("a step is found under the tile that it spends", (t) => {
  const steps = [{ do: "invade" }, { do: "repel" }, { do: "salvage", tile: "poison", give: "curve" }];
  const composer = composerOf(t, steps);
  const found = ["invasion", "collapse", "curve", "poison"].map((tile) => composer.stepsUsing(tile));
  assert.deepEqual(found, [[steps[0]], [steps[1]], [steps[2]], []]);
});

test("a tile is aimed at the board unless swapping is all that is left", (t) => {
  const composer = composerOf(t, [{ do: "salvage", tile: "poison", give: "curve" }]);
  composer.choose(CURVE);
  composer.now.actions_left = [{ do: ["salvage"], times: 1 }];
  assert.equal(composer.aim, null);
  composer.now.actions_left.push({ do: ["lay"], times: 2 });
  assert.equal(composer.aim, "curve");
});

test("turning a tile replaces its step, and goes round the ways that fit on that cell", async (t) => {
  const composer = composerOf(t, LAYS);
  await composer.add(LAYS[0]);
  await composer.turnTile();
  assert.deepEqual(sent(), ["/matches/m/turns/preview", { turn: 4, steps: [LAYS[1]] }]);
  await composer.turnTile();
  assert.deepEqual(composer.steps, [LAYS[0]]);
});

test("undo takes back the choice first, then the step, and then nothing", async (t) => {
  const composer = composerOf(t, LAYS);
  await composer.add(LAYS[0]);
  composer.choose(CURVE);
  composer.undo();
  assert.deepEqual([composer.choice, composer.steps], [null, [LAYS[0]]]);
  composer.undo();
  composer.undo();
  assert.deepEqual([composer.steps, composer.now.legal_steps], [[], LAYS]);
});

test("a repair that spreads an infection asks where before it is sent", async (t) => {
  const repairs = [5, 6].map((x) => ({ ...lay(1, "NES"), do: "repair", infect: { x, y: 0 } }));
  const composer = composerOf(t, repairs);
  composer.choose(CURVE);
  await composer.tryCell({ x: 1, y: 0 });
  assert.deepEqual([composer.targets.map(({ x }) => x), server.requests], [[5, 6], []]);
  await composer.tryCell({ x: 6, y: 0 });
  assert.deepEqual(composer.steps, [repairs[1]]);
});

test("the server says why a cell will not do", async (t) => {
  const composer = composerOf(t, LAYS);
  server.answer = () => ({ obstacle: { detail: "Too far." } });
  composer.choose(CURVE);
  await composer.tryCell({ x: 9, y: 9 });
  assert.deepEqual(sent()[1].attempt, { using: "curve", x: 9, y: 9 });
  assert.deepEqual([composer.error, composer.refused], ["Too far.", { x: 9, y: 9 }]);
});

test("a refused step is not kept, and nothing else is sent while it is asked", async (t) => {
  const composer = composerOf(t, LAYS);
  server.answer = () => ({ code: "stale_turn", detail: "Too late." });
  await Promise.all([composer.add(LAYS[0]), composer.add(LAYS[2])]);
  assert.deepEqual([composer.steps, composer.error, composer.busy], [[], "Too late.", false]);
  assert.deepEqual([server.requests.length, composer.feed.resync.mock.callCount()], [1, 1]);
});

test("in setup, another hill replaces the first, and the mulligan goes with it", async (t) => {
  const hills = [
    { name: "north", seat: null },
    { name: "east", seat: null },
    { name: "south", seat: 1 },
  ];
  const settles = hills.map(({ name }) => ({ do: "settle", hill: name }));
  const composer = composerOf(t, [...settles, { ...settles[0], mulligan: true }], { round: 0, hills });
  assert.deepEqual(
    composer.targets.map(({ name }) => name),
    ["north", "east"],
  );
  await composer.add(settles[0]);
  await composer.add(settles[1]);
  composer.mulligan = true;
  await composer.confirm();
  assert.deepEqual(sent(), ["/matches/m/turns", { turn: 4, steps: [{ ...settles[1], mulligan: true }] }]);
  assert.equal(composer.feed.accept.mock.callCount(), 1);
});

test("a hint covers the player's steps until it is dismissed, and a stale one is dropped", async (t) => {
  const composer = composerOf(t, LAYS);
  await composer.add(LAYS[0]);
  for (const [turn, shown] of [
    [3, LAYS[0]],
    [4, LAYS[2]],
    [4, LAYS[0]],
  ]) {
    server.answer = () => ({ turn, steps: [LAYS[2]], state: STATE });
    await composer.toggleHint();
    assert.deepEqual(composer.steps, [shown]);
  }
});
