// Offering a rematch, and taking up or watching one that has been offered.
import { gettext } from "./i18n.js";
import { html, nothing } from "./lit.js";

/** @param {Site.Scene} scene @param {{ isPrimary: boolean }} look */
export function rematchButton({ match, userId, rematch }, { isPrimary }) {
  const look = isPrimary ? "button primary" : "button";
  if (match.players.some(({ id }) => id === userId)) {
    const words = match.rematch ? gettext("Join the rematch") : gettext("Rematch");
    return html`<button class=${look} aria-live="polite" @click=${rematch}>${words}</button>`;
  }
  return match.rematch
    ? html`<a class=${look} href="../${match.rematch}/">${gettext("Watch the rematch")}</a>`
    : nothing;
}
