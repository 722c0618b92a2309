// A table that has not started.
import { post } from "./api.js";
import "./copy.js";
import { gettext, language, ngettext, weave } from "./i18n.js";
import { html, nothing } from "./lit.js";
import { hasCompany } from "./chat.js";
import { siteEnding } from "./endings.js";
import { giveUpSeat } from "./lost-seat.js";
import { duration, labelled, profilePath, shownName } from "./words.js";

const BOTS_OFFERED_AFTER_MS = 8000;
const BOT_LEVELS = {
  easy: [gettext("Easy"), gettext("Easy bot")],
  medium: [gettext("Medium"), gettext("Medium bot")],
  hard: [gettext("Hard"), gettext("Hard bot")],
};
const WORDS = {
  calledOff: gettext("Match called off"),
  findAnother: gettext("Find another"),
  invited: gettext("Invited"),
  open: gettext("Open"),
  cancel: gettext("Cancel"),
  kept: gettext("The free seats are kept for invited players. You can watch once it starts."),
  share: gettext("Send this link, or show the code"),
  copy: gettext("Copy"),
  qrCode: gettext("A QR code for this table"),
  stopLooking: gettext("Stop looking"),
  noNeedToWait: gettext("You can close this page. We will tell you when it is your turn."),
  signUp: gettext("Sign up to join"),
  signIn: gettext("Sign in"),
  nickname: gettext("Your nickname"),
  join: gettext("Join"),
  confession: gettext("I confess: I once burned ants with a magnifying glass"),
  sit: gettext("Take a seat"),
  decline: gettext("Decline"),
};

export function waitingView(scene) {
  const { match, userId, links, error, act, chat, lostSeat } = scene;
  if (match.status !== "open") {
    return html`<div class="card narrow waiting">
      <h1 tabindex="-1">${WORDS.calledOff}</h1><p>${(match.quick && lostSeat) || siteEnding(match, userId)}</p><a class="button primary" href=${links.lobby}>${WORDS.findAnother}</a></div>`;
  }
  const isMe = (user) => user.id === userId;
  const [isSeated, isInvited] = [match.players.some(isMe), match.invited.some(isMe)];
  const free = match.seats - match.players.length - match.invited.length;
  const row = (name, badge, control = nothing) => html`<li><div>${name}</div><span class="buttons"><span class="badge">${badge}</span>${control}</span></li>`;
  const linked = (user, name) => html`<a class="quiet-link" href=${profilePath(user)}><bdi>${name}</bdi></a>`;
  const badgeOf = (player) => (isMe(player) ? gettext("You") : player.is_bot ? gettext("Bot") : player.is_guest ? gettext("Guest") : gettext("Seated"));
  const cancelView = (user) => (match.creator === userId && match.seats > 2
    ? html`<button class="link" @click=${() => act(`invitations/${encodeURIComponent(user.username)}`, {}, "DELETE")}>${WORDS.cancel}</button>` : nothing);
  const emptySeats = ngettext("%(count)s empty seat", "%(count)s empty seats", free);
  const searching = match.players.length > 1 ? gettext("Starting shortly") : gettext("Looking for players");
  const heading = isInvited ? gettext("You are invited") : gettext("Waiting for players");
  return html`
    <div class="card narrow waiting">
      <h1 tabindex="-1">${match.quick ? html`<span class="searching">${searching}</span>` : heading}</h1>
      ${lostSeat ? html`<p class="note" role="status">${lostSeat}</p>` : nothing}
      <p>${[...terms(match), ...limits(match)].join(" ")}</p>
      <ul class="rows">
        ${match.players.map((player) => row(html`<strong>${linked(player, shownName(match, player))}</strong>`, badgeOf(player)))}
        ${match.invited.map((user) => row(linked(user, labelled(user)), WORDS.invited, cancelView(user)))}
        ${free && !match.quick ? row(html`<span class="help">${emptySeats}</span>`, WORDS.open) : nothing}
      </ul>
      ${error ? html`<p class="note error" role="alert">${error}</p>` : nothing}
      ${isSeated ? (match.quick ? queueingView(scene) : seatedView(scene))
        : userId === null ? visitorView(scene, free)
        : free || isInvited ? joinView(scene, isInvited)
        : html`<p class="note">${WORDS.kept}</p>`}
    </div>
    ${isSeated && match.players.length > 1 && hasCompany(match, userId) ? html`<div class="narrow table-talk">${chat.view()}</div>` : nothing}`;
}

function terms({ game, rated, seats, quick, turn_seconds, options }) {
  const stakes = rated ? [gettext("It is rated.")] : [];
  if (game === "speedy_ants") {
    if (quick) return [gettext("Speedy Ants for up to 6. It starts a few seconds after the last arrival.")];
    return [
      gettext("Speedy Ants for up to %(seats)s, played live.", { seats }), ...stakes,
      options.count === "own" ? gettext("Only your own ants count in your sums.") : "",
      options.typing ? gettext("Typing the number is allowed.") : "",
    ];
  }
  const pace = turn_seconds ? gettext("Antsy for %(seats)s, with %(time)s for each turn.", { seats, time: duration(turn_seconds) })
    : gettext("Antsy for %(seats)s, with no time limit.", { seats });
  return [pace, ...stakes, gettext("It starts when every seat is taken.")];
}

function limits({ min_rating, max_rating, expires_at, quick }) {
  const timeZone = document.documentElement.dataset.zone;
  const when = expires_at && new Date(expires_at).toLocaleString(language, { dateStyle: "medium", timeStyle: "short", timeZone });
  return [
    min_rating !== null && gettext("The lowest rating to join is %(rating)s.", { rating: min_rating }),
    max_rating !== null && gettext("The highest rating to join is %(rating)s.", { rating: max_rating }),
    when && (quick ? gettext("We keep looking until %(when)s.", { when }) : gettext("Invitations expire on %(when)s.", { when })),
  ].filter(Boolean);
}

function giveUp({ match, act }, route) {
  giveUpSeat(match);
  return act(route);
}

function seatedView(scene) {
  const { match, userId, links, act } = scene;
  const isHost = match.creator === userId;
  const canStart = isHost && match.players.length > 1;
  const host = match.players.find((player) => player.id === match.creator);
  const whenItStarts = () => weave(gettext("It starts when the table is full, or when {host} says so."), { host: html`<bdi>${shownName(match, host)}</bdi>` });
  const start = ngettext("Start with %(count)s player", "Start with %(count)s players", match.players.length);
  const leave = isHost ? gettext("Cancel the table") : gettext("Leave the table");
  const offer = gettext("Or start now, adding a bot:");
  return html`
    ${isHost ? nothing : html`<p>${whenItStarts()}</p>`}
    <div class="share">
      <div>
        <label for="link">${WORDS.share}</label>
        <div class="copy"><input id="link" readonly value=${links.share}><button class="button" data-copy="link">${WORDS.copy}</button></div>
      </div>
      <img class="qr" src=${links.qr_code} alt=${WORDS.qrCode}>
    </div>
    <div class="buttons">
      ${canStart ? html`<button class="button primary" @click=${() => act("start")}>${start}</button>` : nothing}
      <button class="button danger" @click=${() => giveUp(scene, "resign")}>${leave}</button>
    </div>
    ${isHost && match.game === "speedy_ants" && !match.rated ? botsView(offer, act) : nothing}`;
}

function queueingView(scene) {
  const { match, links, act } = scene;
  const leave = async () => {
    await giveUp(scene, "resign");
    location.assign(links.lobby);
  };
  const isRace = match.game === "speedy_ants";
  const hasWaited = isRace && match.players.length === 1 && performance.now() > BOTS_OFFERED_AFTER_MS;
  const offer = gettext("Nobody else is here just now. Keep waiting, or race a bot:");
  return html`
    ${hasWaited ? botsView(offer, act) : nothing}
    ${match.turn_seconds >= 86400 ? html`<p class="help">${WORDS.noNeedToWait}</p>` : nothing}
    <div><button class="button" @click=${leave}>${WORDS.stopLooking}</button></div>`;
}

function botsView(offer, act) {
  return html`<p role="status">${offer}</p><div class="buttons">${Object.entries(BOT_LEVELS).map(([level, [name, label]]) => html`
    <button class="button" aria-label=${label} @click=${() => act("start", { bots: [level] })}>${name}</button>`)}</div>`;
}

function visitorView({ match, links }, free) {
  if (match.rated || !free || match.min_rating !== null || match.max_rating !== null) {
    return html`<div class="buttons">
      <a class="button primary" href=${links.sign_up}>${WORDS.signUp}</a><a class="button" href=${links.sign_in}>${WORDS.signIn}</a></div>`;
  }
  const signUp = gettext("sign up to join");
  const withAccount = weave(gettext("{signIn} or {signUp} with an account."), {
    signIn: html`<a href=${links.sign_in}>${WORDS.signIn}</a>`,
    signUp: html`<a href=${links.sign_up}>${signUp}</a>`,
  });
  return html`
    <form @submit=${(event) => joinAsGuest(event, match)}>
      <label for="nickname">${WORDS.nickname}</label>
      <div class="copy">
        <input id="nickname" name="nickname" required maxlength="20" autocomplete="nickname">
        <button class="button primary">${WORDS.join}</button>
      </div>
      <output class="trouble" role="alert"></output>
    </form>
    <p>${withAccount}</p>`;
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

function joinView(scene, isInvited) {
  const { match, act } = scene;
  const join = (event) => {
    event.preventDefault();
    act("join", { burned_ants: new FormData(event.target).has("burned_ants") });
  };
  return html`
    <form @submit=${join}>
      ${match.options.first_player === "rulebook" ? html`
        <label class="check"><input type="checkbox" name="burned_ants">${WORDS.confession}</label>` : nothing}
      <div class="buttons">
        <button class="button primary large">${WORDS.sit}</button>
        ${isInvited ? html`<button class="button large" type="button" @click=${() => giveUp(scene, "decline")}>${WORDS.decline}</button>` : nothing}
      </div>
    </form>`;
}
