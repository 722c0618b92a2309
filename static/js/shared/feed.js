// The match and its history, kept equal to the server's through lost connections and restarts.
import { get } from "./api.js";
import { isRefusal } from "./crowded.js";

const LONGEST_RETRY_MS = 4000;

/**
 * @template Match
 * @typedef {object} Options
 * @property {() => void} onChange
 * @property {(frame: Api.MatchServerFrame) => void} onFrame Gets every frame but snapshots and pings.
 * @property {number} pingMs
 * @property {(match: Match) => boolean} [wantsHistory] Whether to load it yet.
 */

/** @template {Api.Match} Match @template Entry */
export class Feed {
  /** @type {Entry[]} */
  history = [];
  online = true;
  /** @type {WebSocket | null} */
  #socket = null;
  #failures = 0;
  #heardSincePing = true;
  #loadingHistory = false;

  /** @param {Match} match @param {Options<Match>} options */
  constructor(match, { onChange, onFrame, pingMs, wantsHistory = () => true }) {
    this.match = match;
    this.path = `/matches/${match.id}`;
    this.onChange = onChange;
    this.onFrame = onFrame;
    this.pingMs = pingMs;
    this.wantsHistory = wantsHistory;
  }

  start() {
    this.#connect();
    this.#loadHistory();
    setInterval(() => this.#ping(), this.pingMs);
    document.addEventListener("visibilitychange", () => this.resync());
  }

  /** Snapshots come from the socket and from answers, in any order. The highest version wins. @param {Match} match */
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
    /** @type {Match | null} */
    const match = await get(this.path).catch(() => null);
    if (match) this.accept(match);
  }

  /** Returns whether it could be sent. @param {Api.MatchClientFrame} frame */
  send(frame) {
    const isOpen = this.#socket?.readyState === WebSocket.OPEN;
    if (isOpen) this.#socket?.send(JSON.stringify(frame));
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
      /** @type {Api.MatchServerFrame} */
      const frame = JSON.parse(event.data);
      if (isRefusal(this.path, frame)) return;
      this.#heardSincePing = true;
      this.#failures = 0;
      this.#setOnline(true);
      if (frame.type === "snapshot") this.accept(/** @type {Match} */ (frame.match));
      else if (frame.type === "ping") this.send({ type: "pong", id: frame.id });
      else this.onFrame(frame);
    };
  }

  #reconnect() {
    if (!this.#socket) return;
    this.#socket.onclose = this.#socket.onmessage = null;
    this.#socket.close();
    this.#socket = null;
    if (!this.#isComplete) this.#setOnline(false); // chat and a rematch may still come, but can wait
    this.resync();
    const delay = Math.min(250 * 2 ** this.#failures++, LONGEST_RETRY_MS);
    setTimeout(() => this.#connect(), delay * (0.5 + Math.random() / 2));
  }

  /** A dead connection often never closes, so silence counts as losing it. */
  #ping() {
    this.#loadHistory();
    if (!this.#socket) return;
    if (!this.#heardSincePing) return this.#reconnect();
    this.#heardSincePing = false;
    this.send({ type: "ping", id: 0 });
  }

  /** @param {boolean} online */
  #setOnline(online) {
    if (online === this.online) return;
    this.online = online;
    this.onChange();
  }

  async #loadHistory() {
    if (this.#loadingHistory || !this.wantsHistory(this.match)) return;
    this.#loadingHistory = true;
    while (this.history.length < this.match.turn) {
      /** @type {{ results: Entry[] } | null} */
      const page = await get(`${this.path}/turns?after=${this.history.length - 1}`).catch(() => null);
      if (!page?.results.length) break; // the next snapshot or ping tries again
      this.history = [...this.history, ...page.results];
      this.onChange();
    }
    this.#loadingHistory = false;
  }
}
