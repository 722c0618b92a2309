// The time left in a round. Its text is in a shadow, so that a tick is no change to the page.
import { serverNow } from "../shared/clock.js";
import { gettext } from "../shared/i18n.js";

const TICK_MS = 250;

/** @param {number} seconds */
function inFigures(seconds) {
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  const parts = hours ? [hours, minutes, seconds % 60] : [minutes, seconds % 60];
  return parts.map((part, index) => String(part).padStart(index ? 2 : 1, "0")).join(":");
}

export class RoundClock extends HTMLElement {
  #face = this.attachShadow({ mode: "open" });
  #ticking = 0;

  connectedCallback() {
    this.#show();
    this.#ticking = window.setInterval(() => this.#show(), TICK_MS);
  }

  disconnectedCallback() {
    clearInterval(this.#ticking);
  }

  #show() {
    const { endsAt = "", pausedAt } = this.dataset;
    const left = Math.ceil((Date.parse(endsAt) - (pausedAt ? Date.parse(pausedAt) : serverNow())) / 1000);
    const text = left > 0 ? inFigures(left) : gettext("Time is up");
    if (this.#face.textContent !== text) this.#face.textContent = text;
  }
}
