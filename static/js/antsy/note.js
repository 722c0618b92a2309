// A player's private note on a match, saved as it is typed.
import { get, send } from "../shared/api.js";
import { gettext } from "../shared/i18n.js";
import { html, nothing } from "../shared/lit.js";

const SAVE_AFTER_MS = 700;
const RETRY_MS = 4000;

export class Note {
  /** Null until loaded, so that nothing is overwritten unseen. @type {string | null} */
  #text = null;
  #isSaved = true;
  #status = "";
  #timer = 0;
  #saving = Promise.resolve();

  /** @param {{ path: string }} feed @param {() => void} onChange */
  constructor(feed, onChange) {
    this.path = `${feed.path}/note`;
    this.onChange = onChange;
    this.#load();
    document.addEventListener("visibilitychange", () => (document.hidden ? this.#save() : this.#load()));
    addEventListener("focus", () => this.#load());
  }

  /** Runs again whenever the player comes back, since they may have written on another device. */
  async #load() {
    const before = this.#text;
    /** @type {Api.Note | null} */
    const stored = await get(this.path).catch(() => null);
    if (!stored && before === null) setTimeout(() => this.#load(), RETRY_MS);
    if (!stored || !this.#isSaved || this.#text !== before) return;
    this.#text = stored.text;
    this.onChange();
  }

  /** @param {string} text */
  #type(text) {
    [this.#text, this.#isSaved] = [text, false];
    this.#show(gettext("Saving…"));
    this.#saveAfter(SAVE_AFTER_MS);
  }

  /** @param {number} ms */
  #saveAfter(ms) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => (this.#saving = this.#saving.then(() => this.#save())), ms);
  }

  async #save() {
    if (this.#isSaved) return;
    const text = this.#text;
    try {
      await send("PUT", this.path, { text }, { keepalive: true });
      this.#isSaved = this.#text === text;
      if (this.#isSaved) this.#show(gettext("Saved."));
    } catch {
      this.#show(gettext("Not saved yet. Trying again…"));
      this.#saveAfter(RETRY_MS);
    }
  }

  /** @param {string} status */
  #show(status) {
    this.#status = status;
    this.onChange();
  }

  view() {
    if (this.#text === null) return nothing;
    const words = { title: gettext("My notes"), hint: gettext("Only you can see these.") };
    return html`
      <section class="card notes">
        <h2><label for="note">${words.title}</label> <span class="help" role="status">${this.#status}</span></h2>
        <textarea id="note" rows="2" maxlength="5000" placeholder=${words.hint} .value=${this.#text}
                  @focus=${() => this.#load()} @input=${(event) => this.#type(event.target.value)}></textarea>
      </section>`;
  }
}
