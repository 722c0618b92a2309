import assert from "node:assert/strict";
import { test } from "node:test";
import "../browser.js";
import { Course } from "../../../static/js/shared/learn/course.js";

const visit = (names = ["a", "b", "c"]) => new Course("course", names, () => {});

test("a learner comes back to the lesson after the one passed", () => {
  visit().pass();
  assert.equal(visit().at, 1);
  assert.deepEqual(visit().skipped, ["b", "c"]);
});

test("the end is remembered, and a lesson that is gone leads to the first", () => {
  visit().open(3);
  assert.equal(visit().isOver, true);
  visit().open(1);
  assert.equal(visit(["a", "c"]).at, 0);
});

test("it works with storage blocked", (t) => {
  for (const method of ["getItem", "setItem"]) t.mock.method(localStorage, method, () => assert.fail("blocked"));
  const course = visit();
  course.pass();
  assert.deepEqual(course.skipped, ["b", "c"]);
});
