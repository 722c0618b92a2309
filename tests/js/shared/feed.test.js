import assert from "node:assert/strict";
import { test } from "node:test";
import { server, settle } from "../browser.js";
import { Feed } from "../../../static/js/shared/feed.js";

const PING_MS = 10_000;
const match = (fields) => ({ id: "m", version: 5, turn: 0, you: 0, ended_by: null, ...fields });

function started(t, first = match(), options = {}) {
  t.mock.timers.enable({ apis: ["setTimeout", "setInterval"] });
  const feed = new Feed(first, { onChange: t.mock.fn(), onFrame: t.mock.fn(), pingMs: PING_MS, ...options });
  feed.start();
  return feed;
}

test("the highest version wins, in whatever order they come", (t) => {
  const feed = started(t);
  for (const version of [7, 6, 7]) server.sockets[0].receive({ type: "snapshot", match: match({ version }) });
  assert.equal(feed.match.version, 7);
  assert.equal(feed.onChange.mock.callCount(), 1);
});

test("the same version is taken if the viewer has changed, but an older one is not", (t) => {
  const feed = started(t);
  feed.accept(match({ version: 4, you: 1 }));
  assert.equal(feed.match.you, 0);
  feed.accept(match({ you: null }));
  assert.equal(feed.match.you, null);
});

test("the history is loaded page by page, and each entry once", async (t) => {
  const pages = { "/matches/m/turns?after=-1": [0, 1], "/matches/m/turns?after=1": [2] };
  server.answer = (url) => ({ results: pages[url] });
  const feed = started(t, match({ turn: 3 }));
  feed.accept(match({ turn: 3, version: 6 }));
  await settle();
  assert.deepEqual(feed.history, [0, 1, 2]);
  assert.equal(server.requests.length, 2);
});

test("the history waits until the game wants it", async (t) => {
  server.answer = () => ({ results: [0] });
  const feed = started(t, match({ turn: 1 }), { wantsHistory: ({ ended_by }) => ended_by !== null });
  await settle();
  assert.deepEqual(feed.history, []);
  feed.accept(match({ turn: 1, version: 6, ended_by: "resign" }));
  await settle();
  assert.deepEqual(feed.history, [0]);
});

test("a ping is answered, and other frames are passed on", (t) => {
  const feed = started(t);
  const [socket] = server.sockets;
  socket.receive({ type: "ping", id: 9 });
  socket.receive({ type: "chat" });
  assert.deepEqual(socket.sent, [{ type: "pong", id: 9 }]);
  assert.deepEqual(
    feed.onFrame.mock.calls.map((call) => call.arguments),
    [[{ type: "chat" }]],
  );
});

test("a silent socket is replaced, and the feed is offline until the new one speaks", (t) => {
  const feed = started(t);
  t.mock.timers.tick(PING_MS);
  server.sockets[0].receive({ type: "pong", id: 0 });
  t.mock.timers.tick(PING_MS);
  assert.equal(feed.online, true);
  t.mock.timers.tick(PING_MS);
  assert.equal(feed.online, false);
  assert.equal(feed.send({ type: "ready" }), false);
  t.mock.timers.tick(250);
  server.sockets[1].receive({ type: "pong", id: 0 });
  assert.equal(feed.online, true);
});

test("a finished match does not say that it is offline", (t) => {
  const feed = started(t, match({ ended_by: "resign" }));
  server.sockets[0].onclose();
  assert.equal(feed.online, true);
});
