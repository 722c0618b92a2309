// A run's socket, which connects again when it is closed or goes silent.
import { isRefusal } from "../../shared/crowded.js";

const PING_MS = 1500; // an ant's clock may be running, so a cut must be noticed soon
const LONGEST_RETRY_MS = 2000;

export class Line {
  online = false;
  /** @type {WebSocket | null} */
  #socket = null;
  #failures = 0;
  #silentPings = 0;

  /**
   * @param {string} path @param {() => void} onCut
   * @param {(frame: Api.DailyRunServerFrame, isFirst: boolean) => void} onFrame
   */
  constructor(path, onFrame, onCut) {
    this.path = path;
    this.onFrame = onFrame;
    this.onCut = onCut;
    this.#connect();
    setInterval(() => this.#ping(), PING_MS);
  }

  /** Returns whether it could be sent. @param {Api.DailyRunClientFrame} frame */
  send(frame) {
    const isOpen = this.#socket?.readyState === WebSocket.OPEN;
    if (isOpen) this.#socket?.send(JSON.stringify(frame));
    return isOpen;
  }

  #connect() {
    this.#socket = new WebSocket(location.origin.replace("http", "ws") + this.path);
    this.#silentPings = 0;
    this.#socket.onclose = () => this.#reconnect();
    this.#socket.onmessage = (event) => {
      /** @type {Api.DailyRunServerFrame} */
      const frame = JSON.parse(event.data);
      if (isRefusal(this.path, frame)) return;
      const isFirst = !this.online;
      [this.online, this.#failures, this.#silentPings] = [true, 0, 0];
      if (frame.type === "ping") this.send({ type: "pong", id: frame.id });
      else this.onFrame(frame, isFirst);
    };
  }

  #reconnect() {
    if (!this.#socket) return;
    this.#socket.onclose = this.#socket.onmessage = null;
    this.#socket.close();
    [this.#socket, this.online] = [null, false];
    this.onCut();
    setTimeout(() => this.#connect(), Math.min(100 * 2 ** this.#failures++, LONGEST_RETRY_MS));
  }

  #ping() {
    if (this.#silentPings++ >= (this.online ? 2 : 6)) this.#reconnect();
    else this.send({ type: "ping", id: 0 });
  }
}
