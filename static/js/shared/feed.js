// The match and its history, kept equal to the server's through cuts and restarts.
import { get } from "./api.js";

const PING_MS = { antsy: 10_000, speedy_ants: 2500 };
const LONGEST_RETRY_MS = 4000;

export class Feed {
  history = [];
  online = true;
  #socket = null;
  #failures = 0;
  #heardSincePing = true;
  #loadingHistory = false;

  constructor(match, onChange, onFrame = () => {}) {
    this.match = match;
    this.path = `/matches/${match.id}`;
    this.onChange = onChange;
    this.onFrame = onFrame;
  }

  start() {
    this.#connect();
    this.#loadHistory();
    setInterval(() => this.#ping(), PING_MS[this.match.game]);
    document.addEventListener("visibilitychange", () => this.resync());
  }

  /** Snapshots come from the socket and from answers, in any order. The highest version wins. */
  accept(match) {
    const viewerChanged = match.version === this.match.version && match.you !== this.match.you;
    if (match.version > this.match.version || viewerChanged) {
      this.match = match;
      this.onChange();
    }
    this.#loadHistory();
  }

  async resync() {
    if (document.hidden || this.#isComplete) return;
    const match = await get(this.path).catch(() => null);
    if (match) this.accept(match);
  }

  /** Whether it could be sent. */
  send(frame) {
    const isOpen = this.#socket?.readyState === WebSocket.OPEN;
    if (isOpen) this.#socket.send(JSON.stringify(frame));
    return isOpen;
  }

  get #isComplete() {
    return this.match.ended_by !== null && this.history.length === this.match.turn;
  }

  #connect() {
    const scheme = location.protocol === "https:" ? "wss" : "ws";
    this.#socket = new WebSocket(`${scheme}://${location.host}/ws${this.path}`);
    this.#heardSincePing = true;
    this.#socket.onclose = () => this.#reconnect();
    this.#socket.onmessage = (event) => {
      this.#heardSincePing = true;
      this.#failures = 0;
      this.#setOnline(true);
      const frame = JSON.parse(event.data);
      if (frame.type === "snapshot") this.accept(frame.match);
      else if (frame.type === "ping") this.send({ type: "pong", id: frame.id });
      else this.onFrame(frame);
    };
  }

  #reconnect() {
    this.#socket.onclose = this.#socket.onmessage = null;
    this.#socket.close();
    this.#socket = null;
    if (!this.#isComplete) this.#setOnline(false); // chat and a rematch may still come, but can wait
    this.resync();
    const delay = Math.min(250 * 2 ** this.#failures++, LONGEST_RETRY_MS);
    setTimeout(() => this.#connect(), delay * (0.5 + Math.random() / 2));
  }

  /** A dead connection often never closes, so silence counts as a cut. */
  #ping() {
    this.#loadHistory();
    if (!this.#socket) return;
    if (!this.#heardSincePing) return this.#reconnect();
    this.#heardSincePing = false;
    this.send({ type: "ping", id: 0 });
  }

  #setOnline(online) {
    if (online === this.online) return;
    this.online = online;
    this.onChange();
  }

  async #loadHistory() {
    const isRacing = this.match.game === "speedy_ants" && !this.match.ended_by && !this.match.state?.left.includes(this.match.you);
    if (this.#loadingHistory || isRacing) return;
    this.#loadingHistory = true;
    while (this.history.length < this.match.turn) {
      const page = await get(`${this.path}/turns?after=${this.history.length - 1}`).catch(() => null);
      if (!page?.results.length) break; // the next snapshot or ping tries again
      this.history = [...this.history, ...page.results];
      this.onChange();
    }
    this.#loadingHistory = false;
  }
}
