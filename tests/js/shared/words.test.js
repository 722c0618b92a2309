import assert from "node:assert/strict";
import { test } from "node:test";
import { playersNamed } from "../browser.js";
import { gettext, weave } from "../../../static/js/shared/i18n.js";
import { byPlace, duration, labelled, shownName } from "../../../static/js/shared/words.js";

test("a duration is in the largest unit of which there are two, or exactly one", () => {
  const expected = {
    1: "1 second",
    60: "1 minute",
    119: "119 seconds",
    120: "2 minutes",
    86400: "1 day",
    90000: "25 hours",
    250000: "3 days",
  };
  for (const [seconds, words] of Object.entries(expected)) assert.equal(duration(Number(seconds)), words);
  assert.equal(duration(-5), "0 seconds");
});

test("a guest's number is shown only where it tells two players apart", () => {
  const players = playersNamed("Al#12", "al", "Bo#34").map((each) => ({ ...each, is_guest: each.seat !== 1 }));
  assert.deepEqual(
    players.map((player) => shownName({ players }, player)),
    ["Al#12", "al", "Bo"],
  );
});

test("only other people's bots are labelled", () => {
  assert.equal(labelled({ username: "Easy Bot", is_bot: true }), "Easy Bot");
  assert.equal(labelled({ username: "deep", is_bot: true }), "deep (bot)");
});

test("players without a place are left out of the result", () => {
  const players = [{ place: 2 }, { place: null }, { place: 1 }];
  assert.deepEqual(byPlace({ players }), [{ place: 1 }, { place: 2 }]);
});

test("a name is never read as a placeholder", () => {
  assert.equal(gettext("%(a)s and %(b)s", { a: "%(b)s $&", b: "Bo" }), "%(b)s $& and Bo");
  assert.deepEqual(weave("{name} won", { name: "{name}" }), ["", "{name}", " won"]);
});
