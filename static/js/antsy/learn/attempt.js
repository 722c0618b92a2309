// One try at one lesson: a turn like any other, which the server also measures against the goal.
import { post } from "../../shared/api.js";
import { gettext } from "../../shared/i18n.js";
import { Composer, tileSpentBy } from "../composer.js";
import { promptFor } from "../controls.js";
import { nextControl, TURN_IT } from "./next-control.js";

export class Attempt extends Composer {
  isConfirmed = false;
  #hasAsked = false;

  /**
   * `isGuided` points at each control in turn. With `mustConfirm` it ends as a real turn does.
   * @param {Antsy.Lesson} lesson @param {() => void} onChange
   * @param {{ ruleset: string, isGuided: boolean, mustConfirm: boolean }} options
   */
  constructor(lesson, onChange, { ruleset, isGuided, mustConfirm }) {
    super({ path: `/lessons/${lesson.name}`, resync() {}, accept() {} }, 0, lesson.frames, onChange);
    this.lesson = lesson;
    this.ruleset = ruleset;
    this.isGuided = isGuided;
    this.mustConfirm = mustConfirm;
  }

  /** @type {Composer["request"]} */
  request(route, body) {
    return post(`${this.feed.path}/${route}`, { ...body, ruleset: this.ruleset });
  }

  get isSolved() {
    return this.now.progress === "solved" && (this.isConfirmed || !this.mustConfirm);
  }

  get isAstray() {
    return this.now.progress === "astray";
  }

  /** Whether steps can still be taken. */
  get isOpen() {
    return !this.isSolved && !this.isAstray;
  }

  /** The text under the goal. */
  get briefing() {
    return this.isOpen && (this.#hasAsked || this.error) ? this.lesson.tip : this.lesson.intro;
  }

  /** What to say, and the control to mark, if any. @returns {{ words: string, control?: string }} */
  get advice() {
    if (this.isSolved) return { words: this.lesson.moral };
    if (this.isAstray) return { words: this.lesson.tip };
    if (this.now.progress === "solved")
      return {
        control: '[data-do="confirm"]',
        words: gettext("In a match, nothing counts until you confirm your turn."),
      };
    if (this.now.progress === "misturned" && !this.choice) return TURN_IT;
    if (this.isGuided && this.now.next_step) return nextControl(this.choice, this.now.next_step);
    if (this.choice || !this.steps.length) return { words: promptFor(this) };
    const needsTile = !this.now.next_step || tileSpentBy(this.now.next_step);
    return { words: needsTile ? gettext("Pick a tile from your hand.") : gettext("Use an action below.") };
  }

  async confirm() {
    this.isConfirmed = true;
    this.onChange();
  }

  guide() {
    this.isGuided = this.#hasAsked = true;
    this.choose(null);
  }

  /** Back to where the goal was within reach, and guided from there. */
  retry() {
    this.isGuided = this.#hasAsked = true;
    do this.undo();
    while (!this.busy && this.canUndo && this.now.progress !== "under_way");
  }
}
