// This player's one grab a round, and the stopwatch behind it.

// A grab this soon after the verdict does not count, but its player is still shown its time.
const LATE_GRAB_MS = 700;

export class Grabber {
  /** The latest reveal, which comes just ahead of its snapshot. @type {{ round: number, ant: Api.Ant } | null} */
  #revealed = null;
  /** @type {number | null} */
  #paintedAt = null;
  /** @type {SpeedyAnts.Pick | null} */
  #pick = null;
  #decidedAt = -Infinity;

  /** @param {{ match: SpeedyAnts.AnyMatch, send(frame: Api.GrabFrame): boolean }} feed */
  constructor(feed) {
    this.feed = feed;
  }

  /** The server's state, plus what it has not had time to confirm. */
  get state() {
    let { state } = this.feed.match;
    if (state && this.#revealed && this.#revealed.round > state.round) {
      state = { ...state, ...this.#revealed, phase: "race", grabbed: false, card: null };
    }
    const pick = this.#pick;
    if (state?.phase !== "race" || pick?.round !== state.round || state.grabbed) return state;
    return { ...state, grabbed: true, card: pick.card };
  }

  /** This player's grab at the latest verdict's ant, if it came too late to be in it. */
  get lateGrab() {
    const { state, you } = this.feed.match;
    const isCounted = state?.verdict?.grabs.some((grab) => grab.seat === you);
    return this.#pick && this.#pick.round === state?.verdict?.round && !isCounted ? this.#pick : null;
  }

  get msSinceVerdict() {
    return performance.now() - this.#decidedAt;
  }

  /**
   * Call it, then draw. A hidden tab paints nothing, so it has no reaction to report.
   * @param {Api.RevealFrame} frame
   */
  reveal({ round, ant }) {
    this.#revealed = { round, ant };
    this.#paintedAt = null;
    if (!document.hidden) requestAnimationFrame(() => (this.#paintedAt = performance.now()));
  }

  decided() {
    this.#decidedAt = performance.now();
  }

  /** `at` is the time of the pointer or key going down. @param {number} card @param {number} at */
  grab(card, at) {
    if (!this.state) return;
    const { phase, round, grabbed, left } = this.state;
    const { you } = this.feed.match;
    if (you === null || left.includes(you) || grabbed || this.#pick?.round === round) return;
    const paintedAt = this.#revealed?.round === round ? this.#paintedAt : null;
    if (paintedAt !== null && at < paintedAt) return; // it went down before there was an ant to see
    const pick = { round, card, reaction_ms: paintedAt === null ? null : Math.round(at - paintedAt) };
    const isSent = phase === "race" && this.feed.send({ type: "grab", ...pick });
    if (isSent || (phase === "pause" && at - this.#decidedAt < LATE_GRAB_MS)) this.#pick = pick;
  }

  /** For when the grab may not have reached the server. If it did, the next snapshot shows it. */
  forget() {
    this.#pick = null;
  }
}
