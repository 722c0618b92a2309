// A socket that only listens, and connects again when it is closed.
import { isRefusal } from "./crowded.js";

const LONGEST_RETRY_MS = 15_000;

/** @param {string} path @param {(frame: Api.MeServerFrame | Api.TournamentServerFrame) => void} onFrame */
export function listen(path, onFrame, failures = 0) {
  const socket = new WebSocket(location.origin.replace("http", "ws") + path);
  socket.onmessage = (event) => {
    const frame = JSON.parse(event.data);
    if (isRefusal(path, frame)) return;
    failures = 0;
    onFrame(frame);
  };
  socket.onclose = () => {
    const delay = Math.min(1000 * 2 ** failures, LONGEST_RETRY_MS) * (0.5 + Math.random() / 2);
    setTimeout(() => listen(path, onFrame, failures + 1), delay);
  };
}
