// The links to a finished match's record and its review.
import { gettext, pgettext } from "./i18n.js";
import { html, nothing } from "./lit.js";

/** @param {Api.Match} match */
export const recordLink = (match) =>
  html`<a href="/api/v1/matches/${match.id}/record" download>${gettext("Download the record")}</a>`;

/** @param {Api.Match} match */
export const reviewLink = (match) =>
  match.status === "finished"
    ? html`<a class="button" href="/matches/${match.id}/review/">${pgettext("button", "Review")}</a>`
    : nothing;
