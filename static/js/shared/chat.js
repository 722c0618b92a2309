// A match's chat: the players' room, or the spectators'.

import { get, post, send } from "./api.js";
import { find } from "./dom.js";
import { gettext, language, ngettext } from "./i18n.js";
import { glyph } from "./icons.js";
import { html, nothing } from "./lit.js";
import { report } from "./report.js";
import { load, save } from "./storage.js";
import { isSiteBot, labelled } from "./words.js";

const CHECK_MS = 30_000; // a broadcast can be lost, and staff can hide a message or change a name
/** @param {string} at */
const timeOf = (at) =>
  new Date(at).toLocaleString(language, {
    dateStyle: "medium",
    timeStyle: "short",
    timeZone: document.documentElement.dataset.zone,
  });

export class Chat {
  /** @type {Api.Message[]} */
  messages = [];
  /** @type {Api.Room | null} */
  room = null;
  /** The set phrases, while they are all that can be sent. @type {Api.Phrase[] | null} */
  #phrases = null;
  #seenUpTo = 0;
  /** Newcomers whose messages the reader does not get. @type {Api.User[]} */
  #heldFrom = [];
  #heldSeen = 0;
  #notice = "";
  #error = "";
  /** The id of the message whose options are open. @type {number | null} */
  #chosen = null;
  #isSending = false;
  #isInView = false;
  #watcher;
  #loading = Promise.resolve();

  /** @param {{ path: string }} feed @param {Site.MatchPage} page @param {() => void} onChange */
  constructor(feed, page, onChange) {
    this.feed = feed;
    this.page = page;
    this.onChange = onChange;
    this.#seenUpTo = Number(load("localStorage", `chat ${feed.path}`));
    this.#watcher = new IntersectionObserver(
      (entries) => {
        this.#isInView = entries[entries.length - 1].isIntersecting;
        if (this.#markSeen()) onChange();
      },
      { threshold: 0.6 },
    );
    this.load();
    const check = () => document.hidden || this.load({ afresh: true });
    setInterval(check, CHECK_MS);
    document.addEventListener("visibilitychange", check);
  }

  get unseen() {
    const fresh = this.messages.filter(({ id, author }) => id > this.#seenUpTo && author.id !== this.page.user_id);
    return fresh.length + Math.max(this.#heldFrom.length - this.#heldSeen, 0);
  }

  /** A button that leads to new messages, for where the chat may be off the screen. */
  unseenView() {
    const words = ngettext("%(count)s new message", "%(count)s new messages", this.unseen);
    const show = () => document.querySelector(".chat")?.scrollIntoView({ block: "center" });
    return this.unseen ? html`<button class="button small primary new-chat" @click=${show}>${words}</button>` : nothing;
  }

  /** Call it after each drawing, since the element may be new. @param {HTMLElement} root */
  watch(root) {
    const section = root.querySelector(".chat");
    if (section) this.#watcher.observe(section);
    else this.#isInView = false;
  }

  #markSeen() {
    if (!this.#isInView || document.hidden || !this.unseen) return false;
    this.#heldSeen = this.#heldFrom.length;
    this.#seenUpTo = this.messages.at(-1)?.id ?? 0;
    save("localStorage", `chat ${this.feed.path}`, this.#seenUpTo);
    return true;
  }

  /** One after another, so that no message is added twice. */
  load({ afresh = false } = {}) {
    this.#loading = this.#loading.then(() => this.#fetch(afresh ? [] : this.messages)).catch(() => {});
    return this.#loading;
  }

  /** @param {Api.Message[]} known @returns {Promise<void>} */
  async #fetch(known) {
    /** @type {Api.Chat} */
    const { room, phrases_only, held_from, results, next } = await get(
      `${this.feed.path}/chat?after=${known.at(-1)?.id ?? 0}`,
    );
    if (room !== this.room && known.length) return this.#fetch([]);
    this.#phrases = phrases_only ? (this.#phrases ?? (await get("/phrases")).results) : null;
    [this.room, this.#heldFrom] = [room, held_from];
    if (next) return this.#fetch([...known, ...results]);
    this.messages = [...known, ...results];
    this.#markSeen();
    this.onChange();
  }

  /** @param {() => Promise<unknown>} work */
  async #attempt(work) {
    if (this.#isSending) return;
    [this.#isSending, this.#error, this.#notice] = [true, "", ""];
    await work().catch((failure) => (this.#error = failure.message));
    this.#isSending = false;
    this.onChange();
  }

  /** @param {SubmitEvent} event */
  #say(event) {
    event.preventDefault();
    /** @type {HTMLInputElement} */
    const field = find("input", event.target);
    const text = field.value;
    this.#attempt(async () => {
      await post(`${this.feed.path}/chat`, { text });
      field.value = field.value.replace(text, "");
      this.load();
    });
  }

  /** @param {Api.Phrase[]} phrases */
  #phrasesView(phrases) {
    /** @param {Api.Phrase} phrase */
    const button = ({ id, emoji, text }) => {
      const say = () => this.#attempt(() => post(`${this.feed.path}/chat`, { phrase: id }).then(() => this.load()));
      return html`<button class="button" @click=${say}><span aria-hidden="true">${emoji}</span> ${text}</button>`;
    };
    const label = gettext("Tap a phrase to say it");
    return html`<div class="phrases" role="group" aria-label=${label}>${phrases.map(button)}</div>`;
  }

  /** @param {Api.Message} message */
  #optionsView({ id, author }) {
    /** @param {Api.RelationKind} kind */
    const hideAuthor = (kind) => () =>
      this.#attempt(async () => {
        await send("PUT", `/me/relations/${kind}/${encodeURIComponent(author.username)}`);
        await this.load({ afresh: true });
        this.#notice = gettext("You no longer see messages from %(name)s. You can undo that on their profile.", {
          name: author.username,
        });
        find(".said").focus();
      });
    const words = { mute: gettext("Mute"), block: gettext("Block"), report: gettext("Report") };
    return html`<div class="buttons">
      <button class="button small" @click=${hideAuthor("mute")}>${words.mute}</button>
      <button class="button small" @click=${hideAuthor("block")}>${words.block}</button>
      <button class="button small danger" @click=${() => report({ player: author.username, message: id })}>${words.report}</button>
    </div>`;
  }

  /** @param {Api.Message} message */
  #messageView(message) {
    const { id, author, text, at, held } = message;
    const isOthers = this.page.user_id !== null && author.id !== this.page.user_id;
    const label = gettext("Mute, block or report %(name)s", { name: author.username });
    const toggle = () => {
      this.#chosen = this.#chosen === id ? null : id;
      this.onChange();
    };
    return html`<li>
      <p title=${timeOf(at)}><strong><bdi>${labelled(author)}</bdi></strong> <bdi>${text}</bdi>${held && !isOthers ? html` <span class="badge">${gettext("Held back")}</span>` : nothing}</p>
      ${isOthers ? html`<button class="flag" aria-label=${label} title=${label} aria-expanded=${this.#chosen === id} @click=${toggle}>${glyph("flag")}</button>` : nothing}
      ${this.#chosen === id ? this.#optionsView(message) : nothing}
    </li>`;
  }

  /** @param {Api.User} author */
  #newcomerView({ username }) {
    const follow = () =>
      this.#attempt(async () => {
        await send("PUT", `/me/relations/follow/${encodeURIComponent(username)}`);
        await this.load({ afresh: true });
        find(".said").focus();
      });
    const words = gettext("%(name)s is new here, and has written. If you know them, follow them to read it.", {
      name: username,
    });
    return html`<div class="note" role="status">
      <p>${words}</p>
      <button class="button small" @click=${follow}>${gettext("Follow and read")}</button>
    </div>`;
  }

  #heldView() {
    if (!this.messages.some(({ held, author }) => held && author.id === this.page.user_id)) return nothing;
    const words = gettext("Until you are trusted, others must follow you to read what is held back.");
    return html`<p class="help" role="status">${words} <a href="/newcomers/" target="_blank">${gettext("How to become trusted")}</a></p>`;
  }

  view() {
    if (this.room === null) return nothing;
    const words = {
      title: this.room === "players" ? gettext("Players’ chat") : gettext("Spectators’ chat"),
      empty:
        this.room === "players" ? gettext("Spectators cannot read this.") : gettext("The players do not see this."),
      field: gettext("Message"),
      send: gettext("Send"),
      signIn: gettext("Sign in to chat"),
    };
    return html`
      <section class="card chat" aria-label=${words.title}>
        <h2>${words.title}</h2>
        <div class="said ${this.#phrases && this.messages.length ? "short" : ""}" role="log" tabindex="0" aria-label=${words.title}><ol>${this.messages.map((message) => this.#messageView(message))}</ol></div>
        ${this.messages.length ? nothing : html`<p class="help">${words.empty}</p>`}
        ${
          this.page.user_id === null
            ? html`<a href=${this.page.links.sign_in}>${words.signIn}</a>`
            : this.#phrases
              ? this.#phrasesView(this.#phrases)
              : html`
          <form class="copy" @submit=${(event) => this.#say(event)}>
            <input aria-label=${words.field} placeholder=${words.field} required maxlength="500" autocomplete="off" enterkeyhint="send">
            <button class="button">${words.send}</button>
          </form>`
        }
        ${this.#heldFrom.map((author) => this.#newcomerView(author))}${this.#heldView()}
        ${this.#notice ? html`<p class="note" role="status">${this.#notice}</p>` : nothing}
        ${this.#error ? html`<p class="note error" role="alert">${this.#error}</p>` : nothing}
      </section>`;
  }
}

/**
 * Whether there is anybody to chat with, which the site's bots are not.
 * @param {Api.Match} match @param {number | null} userId
 */
export const hasOtherPeople = (match, userId) =>
  !match.players.some(({ id }) => id === userId) ||
  match.invited.length > 0 ||
  match.players.some((player) => player.id !== userId && !isSiteBot(player));
