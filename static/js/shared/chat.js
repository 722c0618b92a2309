// A match's chat: the players' room, or the spectators'.
import { get, post, send } from "./api.js";
import { gettext, language, ngettext } from "./i18n.js";
import { html, nothing } from "./lit.js";
import { report } from "./report.js";
import { glyph } from "./icons.js";
import { isSiteBot, labelled } from "./words.js";

const CHECK_MS = 30_000; // the socket's word of a new message can be lost
const timeOf = (at) => new Date(at).toLocaleString(language, { dateStyle: "medium", timeStyle: "short", timeZone: document.documentElement.dataset.zone });

function remembered(path, id) {
  try {
    if (id) localStorage.setItem(`chat ${path}`, id);
    return localStorage.getItem(`chat ${path}`);
  } catch {
    return null; // storage is blocked, so old messages count as new again
  }
}

export class Chat {
  messages = [];
  room = null;
  #seenUpTo = 0;
  #notice = "";
  #error = "";
  #chosen = null;
  #isSending = false;
  #isInView = false;
  #watcher;
  #loading = Promise.resolve();

  constructor(feed, page, onChange) {
    Object.assign(this, { feed, page, onChange });
    this.#seenUpTo = Number(remembered(feed.path));
    this.#watcher = new IntersectionObserver((sightings) => {
      this.#isInView = sightings.at(-1).isIntersecting;
      if (this.#markSeen()) onChange();
    }, { threshold: 0.6 });
    this.load();
    setInterval(() => document.hidden || this.load(), CHECK_MS);
    document.addEventListener("visibilitychange", () => document.hidden || this.load());
  }

  get unseen() {
    return this.messages.filter(({ id, author }) => id > this.#seenUpTo && author.id !== this.page.user_id).length;
  }

  /** A button that leads to new messages, for where the chat may be off the screen. */
  unseenView() {
    const words = ngettext("%(count)s new message", "%(count)s new messages", this.unseen);
    const show = () => document.querySelector(".chat")?.scrollIntoView({ block: "center" });
    return this.unseen ? html`<button class="button small primary new-chat" @click=${show}>${words}</button>` : nothing;
  }

  /** After each drawing, since the element may be new. */
  watch(root) {
    const said = root.querySelector(".chat");
    if (said) this.#watcher.observe(said);
    else this.#isInView = false;
  }

  #markSeen() {
    if (!this.#isInView || document.hidden || !this.unseen) return false;
    remembered(this.feed.path, (this.#seenUpTo = this.messages.at(-1).id));
    return true;
  }

  /** One after another, so that no message is added twice. */
  load({ afresh = false } = {}) {
    return (this.#loading = this.#loading.then(() => this.#fetch(afresh)).catch(() => {}));
  }

  async #fetch(afresh) {
    const known = afresh ? [] : this.messages;
    const { room, results, next } = await get(`${this.feed.path}/chat?after=${known.at(-1)?.id ?? 0}`);
    if (room !== this.room && known.length) return this.#fetch(true);
    [this.room, this.messages] = [room, [...known, ...results]];
    this.#markSeen();
    this.onChange();
    if (next) await this.#fetch(false);
  }

  async #attempt(work) {
    if (this.#isSending) return;
    [this.#isSending, this.#error, this.#notice] = [true, "", ""];
    await work().catch((failure) => (this.#error = failure.message));
    this.#isSending = false;
    this.onChange();
  }

  #say(event) {
    event.preventDefault();
    const [field] = event.target.elements;
    const text = field.value;
    this.#attempt(async () => {
      await post(`${this.feed.path}/chat`, { text });
      field.value = field.value.replace(text, "");
      this.load();
    });
  }

  #optionsView({ id, author }) {
    const shun = (kind) => () => this.#attempt(async () => {
      await send("PUT", `/me/relations/${kind}/${encodeURIComponent(author.username)}`);
      await this.load({ afresh: true });
      this.#notice = gettext("You no longer see messages from %(name)s. You can undo that on their profile.", { name: author.username });
      document.querySelector(".said").focus();
    });
    const words = { mute: gettext("Mute"), block: gettext("Block"), report: gettext("Report") };
    return html`<div class="buttons">
      <button class="button small" @click=${shun("mute")}>${words.mute}</button>
      <button class="button small" @click=${shun("block")}>${words.block}</button>
      <button class="button small danger" @click=${() => report({ player: author.username, message: id })}>${words.report}</button>
    </div>`;
  }

  #messageView(message) {
    const { id, author, text, at } = message;
    const isOthers = this.page.user_id !== null && author.id !== this.page.user_id;
    const label = gettext("Mute, block or report %(name)s", { name: author.username });
    const toggle = () => {
      this.#chosen = this.#chosen === id ? null : id;
      this.onChange();
    };
    return html`<li>
      <p title=${timeOf(at)}><strong><bdi>${labelled(author)}</bdi></strong> <bdi>${text}</bdi></p>
      ${isOthers ? html`<button class="flag" aria-label=${label} title=${label} aria-expanded=${this.#chosen === id} @click=${toggle}>${glyph("flag")}</button>` : nothing}
      ${this.#chosen === id ? this.#optionsView(message) : nothing}
    </li>`;
  }

  view() {
    if (this.room === null) return nothing;
    const words = {
      title: this.room === "players" ? gettext("Players’ chat") : gettext("Spectators’ chat"),
      empty: this.room === "players" ? gettext("Spectators cannot read this.") : gettext("The players do not see this."),
      field: gettext("Message"),
      send: gettext("Send"),
      signIn: gettext("Sign in to chat"),
    };
    return html`
      <section class="card chat" aria-label=${words.title}>
        <h2>${words.title}</h2>
        <div class="said" role="log" tabindex="0" aria-label=${words.title}><ol>${this.messages.map((message) => this.#messageView(message))}</ol></div>
        ${this.messages.length ? nothing : html`<p class="help">${words.empty}</p>`}
        ${this.page.user_id === null ? html`<a href=${this.page.links.sign_in}>${words.signIn}</a>` : html`
          <form class="copy" @submit=${(event) => this.#say(event)}>
            <input aria-label=${words.field} placeholder=${words.field} required maxlength="500" autocomplete="off" enterkeyhint="send">
            <button class="button">${words.send}</button>
          </form>`}
        ${this.#notice ? html`<p class="note" role="status">${this.#notice}</p>` : nothing}
        ${this.#error ? html`<p class="note error" role="alert">${this.#error}</p>` : nothing}
      </section>`;
  }
}

/** A chat among one person and the site's bots would have nobody in it. */
export const hasCompany = (match, userId) =>
  !match.players.some(({ id }) => id === userId) || match.invited.length > 0
  || match.players.some((player) => player.id !== userId && !isSiteBot(player));
