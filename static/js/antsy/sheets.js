// On a small screen the board comes first, and the rest folds away into sheets behind a row of tabs.
import { gettext, ngettext } from "../shared/i18n.js";
import { glyph } from "../shared/icons.js";
import { html, nothing } from "../shared/lit.js";

const TITLES = {
  players: gettext("Players"),
  story: gettext("Story"),
  chat: gettext("Chat"),
  rondel: gettext("Rondel"),
  discards: gettext("Discards"),
  more: gettext("More"),
};
/** @typedef {keyof TITLES} Name */

export class Sheets {
  /** @type {Name | null} */
  open = null;

  /** @param {() => void} onChange */
  constructor(onChange) {
    this.onChange = onChange;
  }

  /** @param {Name | null} name */
  toggle(name) {
    this.open = name === this.open ? null : name;
    this.onChange();
  }

  /** @param {Name} name @param {Site.View} content */
  view(name, content) {
    return html`<div class="sheet ${this.open === name ? "open" : ""}" data-sheet=${name}>${content}</div>`;
  }

  /** @param {Name} name */
  tab(name, { unseen = 0, isTroubled = false } = {}) {
    const news = ngettext("%(count)s new message", "%(count)s new messages", unseen);
    return html`
      <button class="tab ${isTroubled ? "troubled" : ""}" data-tab=${name} aria-expanded=${this.open === name} @click=${() => this.toggle(name)}>
        ${glyph(name)}${TITLES[name]}${unseen ? html`<span class="count" role="img" aria-label=${news}>${unseen}</span>` : nothing}
      </button>`;
  }
}
