// Asking for a review, and following it until it is done.
import { get, messageOf, post } from "../../shared/api.js";

const POLL_MS = 1000;
const RETRY_MS = 5000;

export class Job {
  error = "";
  isAsking = false;

  /** @param {Antsy.Review} review @param {() => void} onChange */
  constructor(review, onChange) {
    this.review = review;
    this.onChange = onChange;
    this.path = `/matches/${review.match}/review`;
  }

  async ask() {
    if (this.isAsking) return;
    this.isAsking = true;
    this.onChange();
    await this.#take(post(this.path));
  }

  follow() {
    if (this.review.status === "working") setTimeout(() => this.#take(get(this.path)), this.error ? RETRY_MS : POLL_MS);
  }

  /** @param {Promise<Antsy.Review>} answer */
  async #take(answer) {
    try {
      this.review = await answer;
      this.error = "";
    } catch (error) {
      this.error = messageOf(error);
    }
    this.isAsking = false;
    this.onChange();
    this.follow();
  }
}
