// While a player waits in quick pairing: who else is waiting, on other terms.
import { get, messageOf, post } from "./api.js";
import { gettext } from "./i18n.js";
import { html, nothing, render } from "./lit.js";
import { giveUpSeat } from "./lost-seat.js";
import { clockTerms, labelled, profilePath } from "./words.js";

const REFRESH_MS = 10_000;
/** @type {Offers | undefined} */
let offers;

/** It keeps itself fresh for as long as it is on the page. @param {Api.Match} match */
export function offersView(match) {
  offers ??= new Offers(match);
  offers.match = match;
  return html`${offers.root}`;
}

class Offers {
  root = document.createElement("div");
  /** @type {Api.Offer[]} */
  #found = [];
  #error = "";
  #busy = false;

  /** @param {Api.Match} match */
  constructor(match) {
    this.match = match;
    this.root.setAttribute("aria-live", "polite");
    const refresh = () => this.root.isConnected && !document.hidden && this.#load();
    setInterval(refresh, REFRESH_MS);
    document.addEventListener("visibilitychange", refresh);
    this.#load();
  }

  async #load() {
    const { game, turn_seconds, rated, needs_good_record } = this.match;
    const query = `game=${game}&turn_seconds=${turn_seconds}&rated=${rated}&needs_good_record=${needs_good_record}`;
    /** @type {Api.OfferList | null} */
    const answer = await get(`/quick-play?${query}`).catch(() => null); // the search goes on without it
    this.#found = answer?.results ?? this.#found;
    this.#draw();
  }

  /** @param {Api.Offer} offer */
  async #take(offer) {
    if (this.#busy) return;
    this.#busy = true;
    try {
      /** @type {Api.Match} */
      const next = await post(`/matches/${this.match.id}/switch`, { to: offer.match });
      giveUpSeat(this.match);
      location.replace(`../${next.id}/`);
    } catch (failure) {
      [this.#error, this.#busy] = [messageOf(failure), false];
      await this.#load();
    }
  }

  #draw() {
    const heading = this.#found[0]?.near ? gettext("A near match is waiting") : gettext("Waiting at another pace");
    const list = html`<h2>${heading}</h2><ul class="rows offers">${this.#found.map((offer) => this.#row(offer))}</ul>`;
    const error = html`<p class="note error" role="alert">${this.#error}</p>`;
    render(html`${this.#error ? error : nothing}${this.#found.length ? list : nothing}`, this.root);
  }

  /** @param {Api.Offer} offer */
  #row(offer) {
    const { finished, timed_out } = offer.completion;
    const name = labelled(offer.player);
    const record =
      finished + timed_out
        ? gettext("%(finished)s finished, %(timed_out)s timed out", { finished, timed_out })
        : gettext("no recent matches");
    const stakes = offer.rated ? gettext("Rated") : gettext("Unrated");
    const words = { play: gettext("Play"), label: gettext("Play %(name)s", { name }) };
    return html`
      <li>
        <div>
          <a class="quiet-link" href=${profilePath(offer.player)}><strong><bdi>${name}</bdi></strong></a>
          <span class="help">${offer.rating === null ? record : `${offer.rating} · ${record}`}</span>
          <div class="help">${stakes} · ${clockTerms(offer)}</div>
        </div>
        <button class="button ${offer.near ? "primary" : ""}" aria-label=${words.label} @click=${() => this.#take(offer)}>${words.play}</button>
      </li>`;
  }
}
