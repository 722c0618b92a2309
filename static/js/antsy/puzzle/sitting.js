// One visit to one puzzle: the turn being put together, and what the server has said of it.

import { messageOf, post } from "../../shared/api.js";
import { signInAsGuest } from "../../shared/proof.js";
import { sendTimeZone } from "../../shared/time-zone.js";
import { Composer, frameOf } from "../composer.js";

class PuzzleTurn extends Composer {
  /** @type {Composer["request"]} */
  request(route, body) {
    return post(`${this.feed.path}/${route}`, body);
  }
}

export class Sitting {
  /** The answer to the turn on the board. @type {Antsy.PuzzleAttempt | null} */
  attempt = null;
  /** @type {Antsy.PuzzleSolution | null} */
  solution = null;
  /** What a visitor asked for, which waits for their nickname. @type {(() => Promise<void>) | null} */
  waiting = null;

  /** @param {Antsy.Puzzle} puzzle @param {() => void} onChange */
  constructor(puzzle, onChange, { isReplay = false } = {}) {
    this.puzzle = puzzle;
    this.onChange = onChange;
    this.path = `/puzzles/${puzzle.id}`;
    this.result = puzzle.result;
    this.standing = puzzle.standing;
    this.isSignedIn = puzzle.standing !== null;
    this.isOpen = isReplay || !this.hasEnded;
    this.composer = this.#newTurn();
  }

  get hasEnded() {
    return this.result !== null && this.result.status !== "trying";
  }

  /** The position to draw, and the steps that it should mark. @returns {{ state: Api.State, steps: Antsy.Step[] }} */
  get shown() {
    if (this.solution) return { state: this.solution.state, steps: this.solution.solution };
    return this.attempt?.reply ?? { state: this.composer.now.state, steps: this.isOpen ? [] : this.composer.steps };
  }

  confirm() {
    return this.#asPlayer(async () => {
      /** @type {Antsy.PuzzleAttempt} */
      const attempt = await post(`${this.path}/attempts`, { steps: this.composer.steps });
      this.attempt = attempt;
      this.#close(attempt);
    });
  }

  /** Gives it up, unless it has been solved. */
  showSolution() {
    return this.#asPlayer(async () => {
      /** @type {Antsy.PuzzleSolution} */
      const solution = await post(`${this.path}/give-up`);
      this.solution = solution;
      this.#close(solution);
    });
  }

  /** @param {string} nickname */
  becomeGuest(nickname) {
    return this.#ask(async () => {
      await signInAsGuest(nickname);
      await sendTimeZone(); // it decides which day's puzzle counts for their streak
      const work = this.waiting;
      [this.isSignedIn, this.waiting] = [true, null];
      await work?.();
    });
  }

  goBack() {
    this.waiting = null;
    this.composer.choose(null);
  }

  tryAgain() {
    this.attempt = this.solution = null;
    this.isOpen = true;
    this.composer = this.#newTurn();
    this.onChange();
  }

  #newTurn() {
    const feed = { path: this.path, resync() {}, accept() {} };
    return new PuzzleTurn(feed, 0, [frameOf(this.puzzle.state, this.puzzle.legal_steps)], this.onChange);
  }

  /** @param {{ result: Api.PuzzleResult, standing: Api.PuzzleStanding }} answer */
  #close({ result, standing }) {
    [this.result, this.standing, this.isOpen] = [result, standing, false];
  }

  /** @param {() => Promise<void>} work */
  async #asPlayer(work) {
    if (this.isSignedIn) return this.#ask(work);
    this.waiting = work;
    this.composer.choose(null);
  }

  /** @param {() => Promise<void>} work */
  async #ask(work) {
    const { composer } = this;
    if (composer.busy) return;
    [composer.busy, composer.error] = [true, ""];
    this.onChange();
    try {
      await work();
    } catch (failure) {
      composer.error = messageOf(failure);
    }
    composer.busy = false;
    this.onChange();
  }
}
