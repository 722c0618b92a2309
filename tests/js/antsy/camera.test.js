import assert from "node:assert/strict";
import { test } from "node:test";
import { fire } from "../browser.js";
import { CELL, Camera } from "../../../static/js/antsy/camera.js";

const SIZE = 400;
const NEAR = [
  { x: -2, y: -2 },
  { x: 2, y: 2 },
];
const FAR = [
  { x: -20, y: 0 },
  { x: 20, y: 0 },
];
const assertClose = (a, b) => assert.ok(Math.abs(a - b) < 1e-6, `${a} is not ${b}`);

globalThis.ResizeObserver = class {
  observe() {}
};

class Board extends EventTarget {
  clientWidth = SIZE;
  clientHeight = SIZE;
  camera = new Camera(this);

  constructor(everything, focus = []) {
    super();
    this.camera.follow(everything, focus, { underWay: false });
  }

  querySelector = () => ({ setAttribute() {} });
  getBoundingClientRect = () => ({ left: 0, top: 0, width: SIZE, height: SIZE });

  setAttribute(_name, viewBox) {
    [this.left, this.top, this.width] = viewBox.split(" ").map(Number);
  }

  /** Where a cell's middle is on the screen. */
  pixelOf({ x, y }) {
    return [x * CELL - this.left, y * CELL - this.top].map((units) => (units * SIZE) / this.width);
  }

  shows(cell) {
    return this.pixelOf(cell).every((pixels) => pixels > 0 && pixels < SIZE);
  }

  point(type, pointerId, clientX) {
    fire(type === "pointerdown" ? this : window, type, { pointerId, clientX, clientY: 200, button: 0 });
  }
}

test("a small board is shown whole, clear of the zoom buttons", () => {
  const board = new Board(NEAR, [NEAR[0]]);
  assert.ok(NEAR.every((cell) => board.shows(cell)));
  assert.ok(board.pixelOf({ x: 2.5, y: 0 })[0] < SIZE - 44);
});

test("on a board too large to tap, only the focus is shown", () => {
  const board = new Board(FAR, [FAR[1]]);
  assert.deepEqual(
    FAR.map((cell) => board.shows(cell)),
    [false, true],
  );
});

test("cells to pick stay large enough to tap, and as many as fit are shown", () => {
  const crowd = [FAR[1], { x: 17, y: 3 }];
  const board = new Board([...FAR, ...crowd], [FAR[0], ...crowd]);
  assert.ok(crowd.every((cell) => board.shows(cell)));
  assert.ok((CELL * SIZE) / board.width >= 40);
});

test("zooming holds the point under the pointer still, and has limits", () => {
  const board = new Board(NEAR);
  const [before, [x, y]] = [board.width, board.pixelOf(NEAR[1])];
  board.camera.zoom(1.5, x - SIZE / 2, y - SIZE / 2);
  assertClose(board.width, before / 1.5);
  assertClose(board.pixelOf(NEAR[1])[0], x);
  assertClose(board.pixelOf(NEAR[1])[1], y);
  board.camera.zoom(1000);
  assertClose(board.width, SIZE / 2);
});

test("a drag carries the board along, but a shaky tap does not", () => {
  const board = new Board(NEAR);
  const [x] = board.pixelOf(NEAR[0]);
  board.point("pointerdown", 1, 100);
  board.point("pointermove", 1, 103);
  assertClose(board.pixelOf(NEAR[0])[0], x);
  board.point("pointermove", 1, 150);
  assertClose(board.pixelOf(NEAR[0])[0], x + 50);
});

test("fingers twice as far apart make it twice as large", () => {
  const board = new Board(NEAR);
  const before = board.width;
  board.point("pointerdown", 1, 100);
  board.point("pointerdown", 2, 200);
  board.point("pointermove", 2, 300);
  assertClose(board.width, before / 2);
});

test("the player's own view stands until a turn needs cells outside it", () => {
  const board = new Board(NEAR);
  board.camera.zoom(3);
  const chosen = board.width;
  board.camera.follow(FAR, [FAR[0]], { underWay: false });
  board.camera.follow(FAR, [{ x: 0, y: 0 }, FAR[0]], { underWay: true });
  assert.equal(board.width, chosen);
  board.camera.follow(FAR, [FAR[0]], { underWay: true });
  assert.ok(board.shows(FAR[0]));
});
