// A socket that only listens, and connects again when it is closed or goes silent.
import { isRefusal } from "./crowded.js";

const LONGEST_RETRY_MS = 15_000;
const PING_MS = 4500; // a cut is noticed within twice this

/** @param {string} path @param {(frame: Api.MeServerFrame | Api.TournamentServerFrame) => void} onFrame */
export function listen(path, onFrame, failures = 0) {
  const socket = new WebSocket(location.origin.replace("http", "ws") + path);
  let heardSincePing = true;
  const pinging = setInterval(() => {
    if (!heardSincePing) return reconnect();
    if (document.hidden) return;
    heardSincePing = false;
    if (socket.readyState === WebSocket.OPEN) socket.send(JSON.stringify({ type: "ping", id: 0 }));
  }, PING_MS);

  function reconnect() {
    clearInterval(pinging);
    socket.onclose = socket.onmessage = null;
    socket.close();
    const delay = Math.min(1000 * 2 ** failures, LONGEST_RETRY_MS) * (0.5 + Math.random() / 2);
    setTimeout(() => listen(path, onFrame, failures + 1), delay);
  }

  socket.onclose = reconnect;
  socket.onmessage = (event) => {
    const frame = JSON.parse(event.data);
    if (isRefusal(path, frame)) return;
    [failures, heardSincePing] = [0, true];
    onFrame(frame);
  };
}
