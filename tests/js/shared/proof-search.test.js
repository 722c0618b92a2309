import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { test } from "node:test";
import { findNumber } from "../../../static/js/shared/proof-search.js";

const hashOf = (text) => createHash("sha256").update(text).digest("hex");

test("it finds the number behind a real SHA-256, of every length and at both ends", async () => {
  for (const number of [0, 7, 42, 999, 1000, 54_321, 199_999]) {
    const salt = hashOf(String(number)).slice(0, 32);
    assert.equal(await findNumber({ salt, below: 200_000, hash: hashOf(salt + number) }), number);
  }
});

test("it gives up at the bound", async () => {
  assert.equal(await findNumber({ salt: "ab", below: 100, hash: hashOf("ab100") }), null);
});
