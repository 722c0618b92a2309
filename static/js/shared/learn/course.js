// How far the learner has got. It is kept in this browser alone.

import { gettext } from "../i18n.js";
import { html } from "../lit.js";
import { load, save } from "../storage.js";

export class Course {
  /** The index of the lesson on show. One past the last is the end. @type {number} */
  at;
  /** Whether the latest lesson passed took more than one try. */
  neededRetry;
  #done;

  /** @param {string} key @param {(string | number)[]} names @param {() => void} onOpen */
  constructor(key, names, onOpen) {
    this.key = key;
    this.names = names;
    this.onOpen = onOpen;
    /** @type {{ at?: string | number | null, done?: (string | number)[], neededRetry?: boolean } | null} */
    const kept = load("localStorage", key);
    this.#done = new Set(Array.isArray(kept?.done) ? kept.done : []);
    this.neededRetry = kept?.neededRetry === true;
    this.at = kept?.at === null ? names.length : Math.max(names.indexOf(kept?.at ?? ""), 0);
  }

  get isOver() {
    return this.at === this.names.length;
  }

  get skipped() {
    return this.names.filter((name) => !this.#done.has(name));
  }

  /** @param {number} index */
  isDone(index) {
    return this.#done.has(this.names[index]);
  }

  /** Stores the next lesson as the one to come back to. */
  pass({ neededRetry = false } = {}) {
    this.neededRetry = neededRetry;
    this.#done.add(this.names[this.at]);
    this.#keep(this.at + 1);
  }

  /** @param {number} index */
  open(index) {
    this.at = index;
    this.#keep(index);
    this.onOpen();
  }

  restart() {
    this.#done.clear();
    this.open(0);
  }

  /** @param {number} index */
  #keep(index) {
    save("localStorage", this.key, {
      at: this.names[index] ?? null,
      done: [...this.#done],
      neededRetry: this.neededRetry,
    });
  }
}

/** @typedef {{ title: string, lessons: number[] }} Chapter */

/**
 * Each chapter is a button to its first lesson that is not done.
 * @param {Course} course @param {Chapter[]} chapters @param {string} leave
 */
export function progressView(course, chapters, leave) {
  /** @param {Chapter} chapter */
  const chapterView = ({ title, lessons }) => {
    const values = { title, done: lessons.filter((lesson) => course.isDone(lesson)).length, total: lessons.length };
    /** @param {number} lesson */
    const pip = (lesson) =>
      html`<i class="${course.isDone(lesson) ? "done" : ""} ${lesson === course.at ? "here" : ""}"></i>`;
    return html`
      <button aria-label=${gettext("%(title)s: %(done)s of %(total)s done", values)} aria-current=${lessons.includes(course.at) ? "step" : "false"}
              @click=${() => course.open(lessons.find((lesson) => !course.isDone(lesson)) ?? lessons[0])}>
        <span class="pips">${lessons.map(pip)}</span>${title}
      </button>`;
  };
  return html`
    <nav class="trail" aria-label=${gettext("Progress")}>
      ${chapters.map(chapterView)}
      <a href=${leave} aria-label=${gettext("Leave the tutorial")} title=${gettext("Leave the tutorial")}>
        <svg class="glyph" viewBox="-10 -10 20 20" aria-hidden="true"><path d="M-6-6 6 6M6-6-6 6"/></svg>
      </a>
    </nav>`;
}
