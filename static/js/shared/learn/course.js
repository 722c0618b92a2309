// How far the learner has got. It is kept in this browser alone.
import { gettext } from "../i18n.js";
import { html } from "../lit.js";

export class Course {
  /** The place of the lesson on show. One past the last is the end. */
  at;
  /** Whether the latest lesson passed took more than one try. */
  neededRetry;
  #done;

  constructor(key, names, onOpen) {
    Object.assign(this, { key, names, onOpen });
    const kept = recall(key);
    this.#done = new Set(Array.isArray(kept?.done) ? kept.done : []);
    this.neededRetry = kept?.neededRetry === true;
    this.at = names.includes(kept?.at) ? names.indexOf(kept.at) : kept?.at === null ? names.length : 0;
  }

  get isOver() {
    return this.at === this.names.length;
  }

  get skipped() {
    return this.names.filter((name) => !this.#done.has(name));
  }

  isDone(index) {
    return this.#done.has(this.names[index]);
  }

  /** Whoever leaves now comes back to the next one. */
  pass({ neededRetry = false } = {}) {
    this.neededRetry = neededRetry;
    this.#done.add(this.names[this.at]);
    this.#keep(this.at + 1);
  }

  open(index) {
    this.at = index;
    this.#keep(index);
    this.onOpen();
  }

  restart() {
    this.#done.clear();
    this.open(0);
  }

  #keep(index) {
    try {
      localStorage.setItem(this.key, JSON.stringify({ at: this.names[index] ?? null, done: [...this.#done], neededRetry: this.neededRetry }));
    } catch {
      // With storage turned off the tutorial still works, but starts afresh each time.
    }
  }
}

function recall(key) {
  try {
    return JSON.parse(localStorage.getItem(key));
  } catch {
    return null;
  }
}

/** `chapters` are {title, places}. Each is a button to its first lesson that is not done. */
export function trailView(course, chapters, leave) {
  const chapterView = ({ title, places }) => {
    const values = { title, done: places.filter((place) => course.isDone(place)).length, total: places.length };
    const pip = (place) => html`<i class="${course.isDone(place) ? "done" : ""} ${place === course.at ? "here" : ""}"></i>`;
    return html`
      <button aria-label=${gettext("%(title)s: %(done)s of %(total)s done", values)} aria-current=${places.includes(course.at) ? "step" : "false"}
              @click=${() => course.open(places.find((place) => !course.isDone(place)) ?? places[0])}>
        <span class="pips">${places.map(pip)}</span>${title}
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
