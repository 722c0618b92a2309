// A player's new rating, beside their place.
import { gettext } from "./i18n.js";
import { html, nothing } from "./lit.js";

/** @param {Api.Player} player */
export function ratingView({ rating_before, rating_after }) {
  if (rating_after === null || rating_before === null) return nothing;
  const change = rating_after - rating_before;
  const label = gettext("Rating");
  return html`<span class="rating" title=${label}><span class="visually-hidden">${label}</span>
    ${rating_after} <span class=${change < 0 ? "loss" : "gain"}>${change < 0 ? "−" : "+"}${Math.abs(change)}</span></span>`;
}
