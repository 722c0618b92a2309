// This player's one grab a round, and the stopwatch behind it.

// A finger that was already on its way when the verdict came still gets told its time.
const STRAGGLE_MS = 700;

export class Hand {
  #revealed = null; // the latest reveal, which comes just ahead of its snapshot
  #paintedAt = null;
  #pick = null;
  #decidedAt = -Infinity;

  constructor(feed) {
    this.feed = feed;
  }

  /** The server's state, plus what it has not had time to confirm. */
  get state() {
    let { state } = this.feed.match;
    if (state && this.#revealed?.round > state.round) {
      state = { ...state, ...this.#revealed, phase: "race", grabbed: false, card: null };
    }
    const isPending = state?.phase === "race" && this.#pick?.round === state.round && !state.grabbed;
    return isPending ? { ...state, grabbed: true, card: this.#pick.card } : state;
  }

  /** This player's grab at the latest verdict's ant, if it came too late to be in it. */
  get straggler() {
    const { state, you } = this.feed.match;
    const isCounted = state?.verdict?.grabs.some((grab) => grab.seat === you);
    return this.#pick && this.#pick.round === state?.verdict?.round && !isCounted ? this.#pick : null;
  }

  get msSinceVerdict() {
    return performance.now() - this.#decidedAt;
  }

  /** Call it, then draw. A hidden tab paints nothing, so it has no reaction to report. */
  reveal({ round, ant }) {
    this.#revealed = { round, ant };
    this.#paintedAt = null;
    if (!document.hidden) requestAnimationFrame(() => (this.#paintedAt = performance.now()));
  }

  decided() {
    this.#decidedAt = performance.now();
  }

  /** `at` is the time of the pointer or key going down. */
  grab(card, at) {
    const { phase, round, grabbed, left } = this.state;
    const { you } = this.feed.match;
    if (you === null || left.includes(you) || grabbed || this.#pick?.round === round) return;
    const isTimed = this.#revealed?.round === round && this.#paintedAt !== null;
    if (isTimed && at < this.#paintedAt) return; // it went down before there was an ant to see
    const pick = { round, card, reaction_ms: isTimed ? Math.round(at - this.#paintedAt) : null };
    const isSent = phase === "race" && this.feed.send({ type: "grab", ...pick });
    if (isSent || (phase === "pause" && at - this.#decidedAt < STRAGGLE_MS)) this.#pick = pick;
  }

  /** The grab may never have been stored. The server will say if it was. */
  forget() {
    this.#pick = null;
  }
}
