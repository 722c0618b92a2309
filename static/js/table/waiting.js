// A table that has not started.
import { post } from "../api.js";
import "../copy.js";
import { html, nothing } from "../lit.js";
import { capital, counted, duration, shownName } from "./words.js";

const BOT_LEVELS = ["easy", "medium", "hard"];
const BOTS_OFFERED_AFTER_MS = 8000;

/** `ending` says why a table closed without starting. */
export function waitingView(scene, ending) {
  const { match, userId, links, error } = scene;
  if (match.status !== "open") {
    return html`<div class="card narrow waiting">
      <h1 tabindex="-1">Match called off</h1><p>${ending}</p><a class="button primary" href=${links.lobby}>Find another</a></div>`;
  }
  const isMe = (user) => user.id === userId;
  const isSeated = match.players.some(isMe);
  const free = match.seats - match.players.length - match.invited.length;
  const row = (name, badge) => html`<li><div>${name}</div><span class="badge">${badge}</span></li>`;
  const badgeOf = (player) => (isMe(player) ? "You" : player.is_bot ? "Bot" : player.is_guest ? "Guest" : "Seated");
  return html`
    <div class="card narrow waiting">
      <h1 tabindex="-1">${match.quick ? html`<span class="searching">${match.players.length > 1 ? "Starting shortly" : "Looking for players"}</span>`
        : match.invited.some(isMe) ? "You are invited" : "Waiting for players"}</h1>
      <p>${terms(match)}</p>
      <ul class="rows">
        ${match.players.map((player) => row(html`<strong><bdi>${shownName(match, player)}</bdi></strong>`, badgeOf(player)))}
        ${match.invited.map((user) => row(html`<bdi>${user.username}</bdi>`, "Invited"))}
        ${free && !match.quick ? row(html`<span class="help">${counted(free, "empty seat")}</span>`, "Open") : nothing}
      </ul>
      ${error ? html`<p class="note error" role="alert">${error}</p>` : nothing}
      ${isSeated ? (match.quick ? queueingView(scene) : seatedView(scene))
        : userId === null ? visitorView(scene, free)
        : free || match.invited.some(isMe) ? joinView(scene)
        : html`<p class="note">The free seats are kept for invited players. You can watch once it starts.</p>`}
    </div>`;
}

function terms({ game, rated, seats, quick, turn_seconds, options }) {
  const kind = rated ? "Rated " : "";
  if (quick) return "Speedy Ants for up to 6. It starts a few seconds after the last arrival.";
  if (game === "speedy_ants") {
    const own = options.count === "own" ? " Only your own ants count in your sums." : "";
    return `${kind}Speedy Ants for up to ${seats}, played live.${own}${options.typing ? " Typing the number is allowed." : ""}`;
  }
  const pace = turn_seconds ? `${duration(turn_seconds)} for each turn` : "no time limit";
  return `${kind}Antsy for ${seats}, with ${pace}. It starts when every seat is taken.`;
}

function seatedView({ match, userId, links, act }) {
  const isHost = match.creator === userId;
  const canStart = isHost && match.players.length > 1;
  const host = match.players.find((player) => player.id === match.creator);
  return html`
    ${isHost ? nothing : html`<p>It starts when the table is full, or when <bdi>${shownName(match, host)}</bdi> says so.</p>`}
    <div class="share">
      <div>
        <label for="link">Send this link, or show the code</label>
        <div class="copy"><input id="link" readonly value=${links.share}><button class="button" data-copy="link">Copy</button></div>
      </div>
      <img class="qr" src=${links.qr_code} alt="A QR code for this table">
    </div>
    <div class="buttons">
      ${canStart ? html`<button class="button primary" @click=${() => act("start")}>Start with ${match.players.length} players</button>` : nothing}
      <button class="button danger" @click=${() => act("resign")}>${isHost ? "Cancel the table" : "Leave the table"}</button>
    </div>
    ${isHost && match.game === "speedy_ants" && !match.rated ? botsView("Or start now, adding a bot:", act) : nothing}`;
}

function queueingView({ match, links, act }) {
  const leave = async () => {
    await act("resign");
    location.assign(links.lobby);
  };
  const hasWaited = match.players.length === 1 && performance.now() > BOTS_OFFERED_AFTER_MS;
  return html`
    ${hasWaited ? botsView("Nobody else is here just now. Keep waiting, or race a bot:", act) : nothing}
    <div><button class="button" @click=${leave}>Stop looking</button></div>`;
}

function botsView(offer, act) {
  return html`<p role="status">${offer}</p><div class="buttons">${BOT_LEVELS.map((level) => html`
    <button class="button" aria-label="${capital(level)} bot" @click=${() => act("start", { bots: [level] })}>${capital(level)}</button>`)}</div>`;
}

function visitorView({ match, links }, free) {
  if (match.rated || !free) {
    return html`<div class="buttons">
      <a class="button primary" href=${links.sign_up}>Sign up to join</a><a class="button" href=${links.sign_in}>Sign in</a></div>`;
  }
  return html`
    <form @submit=${(event) => joinAsGuest(event, match)}>
      <label for="nickname">Your nickname</label>
      <div class="copy">
        <input id="nickname" name="nickname" required maxlength="20" autocomplete="nickname">
        <button class="button primary">Join</button>
      </div>
      <output class="trouble" role="alert"></output>
    </form>
    <p><a href=${links.sign_in}>Sign in</a> or <a href=${links.sign_up}>sign up to join</a> with an account.</p>`;
}

async function joinAsGuest(event, match) {
  event.preventDefault();
  const [field, button, trouble] = event.target.elements;
  button.disabled = true;
  try {
    await post("/guests", { nickname: field.value });
    await post(`/matches/${match.id}/join`);
    location.reload(); // the socket must be opened again, as the guest
  } catch (failure) {
    button.disabled = false;
    trouble.value = failure.message;
  }
}

function joinView({ match, act }) {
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
