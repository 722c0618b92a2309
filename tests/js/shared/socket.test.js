import assert from "node:assert/strict";
import { test } from "node:test";
import { server } from "../browser.js";
import { listen } from "../../../static/js/shared/socket.js";

test("a listening socket that goes silent is replaced within ten seconds, and one that answers is not", (t) => {
  t.mock.timers.enable({ apis: ["setTimeout", "setInterval"] });
  listen("/ws/me", () => {});
  const [first] = server.sockets;
  for (let second = 0; second < 27; second++) {
    t.mock.timers.tick(1000);
    for (const { id } of first.sent.splice(0)) first.receive({ type: "pong", id });
  }
  assert.equal(server.sockets.length, 1);
  for (let second = 0; second < 10; second++) t.mock.timers.tick(1000);
  assert.deepEqual([first.readyState, server.sockets.length], [3, 2]);
});
