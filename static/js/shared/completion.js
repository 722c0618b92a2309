// How many recent matches the players at an open table finished.
import { get } from "./api.js";
import { gettext } from "./i18n.js";
import { html, nothing } from "./lit.js";
import { isSiteBot } from "./words.js";

/** @type {Map<number, HTMLElement>} */
const lines = new Map();

/** It is filled in when the player's profile arrives, which is asked for once. @param {Api.User} player */
export function completionView(player) {
  if (isSiteBot(player)) return nothing;
  if (!lines.has(player.id)) {
    const line = document.createElement("span");
    lines.set(player.id, line);
    fill(line, player).catch(() => {}); // the table works without it
  }
  return html`<div class="help completion">${lines.get(player.id)}</div>`;
}

/** @param {HTMLElement} line @param {Api.User} player */
async function fill(line, { username }) {
  /** @type {Api.Profile} */
  const { completion } = await get(`/players/${encodeURIComponent(username)}`);
  const { finished, timed_out } = completion;
  line.textContent =
    finished + timed_out
      ? gettext("Lately %(finished)s finished, %(timed_out)s timed out", { finished, timed_out })
      : gettext("No recent matches");
}
