// A table that has not started.
import "../copy.js";
import { html, nothing } from "../lit.js";
import { describeEnding } from "./story.js";
import { duration, headline } from "./words.js";

export function waitingView({ match, userId, links, act, error }) {
  if (match.status !== "open") {
    return html`<div class="card narrow waiting">
      <h1 tabindex="-1">${headline(match)}</h1><p>${describeEnding(match, [])}</p><a class="button primary" href=${links.lobby}>Go to the lobby</a></div>`;
  }
  const isMe = (user) => user.id === userId;
  const free = match.seats - match.players.length - match.invited.length;
  const row = (name, badge) => html`<li><div>${name}</div><span class="badge">${badge}</span></li>`;
  const pace = match.turn_seconds ? `${duration(match.turn_seconds)} for each turn` : "no time limit";
  return html`
    <div class="card narrow waiting">
      <h1 tabindex="-1">${match.invited.some(isMe) ? "You are invited" : headline(match)}</h1>
      <p>${match.rated ? "Rated Antsy" : "Antsy"} for ${match.seats}, with ${pace}. It starts when every seat is taken.</p>
      <ul class="rows">
        ${match.players.map((player) => row(html`<strong>${player.username}</strong>`, isMe(player) ? "You" : player.is_bot ? "Bot" : "Seated"))}
        ${match.invited.map((user) => row(user.username, "Invited"))}
        ${Array.from({ length: free }, () => row(html`<span class="help">Empty seat</span>`, "Open"))}
      </ul>
      ${error ? html`<p class="note error" role="alert">${error}</p>` : nothing}
      ${match.players.some(isMe) ? seatedView(match, userId, links, act)
        : userId === null ? signInView(links)
        : free || match.invited.some(isMe) ? joinView(match, act)
        : html`<p class="note">The free seats are kept for invited players. You can watch once it starts.</p>`}
    </div>`;
}

function seatedView(match, userId, links, act) {
  return html`
    <label for="link">Send this link to ${match.invited.length ? "your guests" : "a friend"}</label>
    <div class="copy"><input id="link" readonly value=${links.share}><button class="button primary" data-copy="link">Copy</button></div>
    <button class="button danger" @click=${() => act("resign")}>${match.creator === userId ? "Cancel the table" : "Leave the table"}</button>`;
}

function signInView(links) {
  return html`<div class="buttons">
    <a class="button primary" href=${links.sign_up}>Sign up to join</a><a class="button" href=${links.sign_in}>Sign in</a></div>`;
}

function joinView(match, act) {
  const join = (event) => {
    event.preventDefault();
    act("join", { burned_ants: new FormData(event.target).has("burned_ants") });
  };
  return html`
    <form @submit=${join}>
      ${match.options.first_player === "rulebook" ? html`
        <label class="check"><input type="checkbox" name="burned_ants">I confess: I once burned ants with a magnifying glass</label>` : nothing}
      <button class="button primary large">Take a seat</button>
    </form>`;
}
