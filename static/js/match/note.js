// A player's private note on a match, saved as it is typed.
import { get, send } from "../api.js";
import { gettext } from "../i18n.js";
import { html, nothing } from "../lit.js";

const SAVE_AFTER_MS = 700;

export class Note {
  #loaded = null;
  #unsaved = null;
  #status = "";
  #timer = null;
  #saving = Promise.resolve();

  constructor(feed, onChange) {
    this.path = `${feed.path}/note`;
    this.onChange = onChange;
    get(this.path).then(({ text }) => {
      this.#loaded = text;
      onChange();
    }, () => {}); // with nothing shown, nothing can be overwritten
    document.addEventListener("visibilitychange", () => this.#save());
  }

  #type(text) {
    this.#unsaved = text;
    this.#show(gettext("Saving…"));
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => (this.#saving = this.#saving.then(() => this.#save())), SAVE_AFTER_MS);
  }

  async #save() {
    const text = this.#unsaved;
    if (text === null) return;
    try {
      await send("PUT", this.path, { text }, { kept: true });
      if (this.#unsaved !== text) return;
      this.#unsaved = null;
      this.#show(gettext("Saved."));
    } catch (failure) {
      this.#show(failure.message);
    }
  }

  #show(status) {
    this.#status = status;
    this.onChange();
  }

  view() {
    if (this.#loaded === null) return nothing;
    const words = { title: gettext("My notes"), hint: gettext("Only you can see these.") };
    return html`
      <section class="card notes">
        <h2><label for="note">${words.title}</label> <span class="help" role="status">${this.#status}</span></h2>
        <textarea id="note" rows="2" maxlength="5000" placeholder=${words.hint} .value=${this.#loaded}
                  @input=${(event) => this.#type(event.target.value)}></textarea>
      </section>`;
  }
}
