// A table that has not started.

import { messageOf, post } from "./api.js";
import { fieldsOf } from "./dom.js";
import { signInAsGuest } from "./proof.js";
import "./copy.js";
import { hasOtherPeople } from "./chat.js";
import { completionView } from "./completion.js";
import { siteEnding } from "./endings.js";
import { gettext, language, ngettext, weave } from "./i18n.js";
import { html, nothing } from "./lit.js";
import { giveUpSeat } from "./lost-seat.js";
import { offersView } from "./offers.js";
import { labelled, profilePath, shownName } from "./words.js";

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
  sit: gettext("Take a seat"),
  decline: gettext("Decline"),
};

/** @param {Site.Scene} scene @param {Site.WaitingRoom} game */
export function waitingView(scene, game) {
  const { match, userId, links, error, act, chat, lostSeat } = scene;
  if (match.status !== "open") {
    return html`<div class="card narrow waiting">
      <h1 tabindex="-1">${WORDS.calledOff}</h1><p>${(match.quick && lostSeat) || siteEnding(match, userId)}</p><a class="button primary" href=${links.lobby}>${WORDS.findAnother}</a></div>`;
  }
  /** @param {Api.User} user */
  const isMe = (user) => user.id === userId;
  const [isSeated, isInvited] = [match.players.some(isMe), match.invited.some(isMe)];
  const free = match.seats - match.players.length - match.invited.length;
  /** @param {Site.View} name @param {string} badge @param {Site.View} control */
  const row = (name, badge, control = nothing) =>
    html`<li><div>${name}</div><span class="buttons"><span class="badge">${badge}</span>${control}</span></li>`;
  /** @param {Api.User} user @param {string} name */
  const linked = (user, name) => html`<a class="quiet-link" href=${profilePath(user)}><bdi>${name}</bdi></a>`;
  /** @param {Api.User} player */
  const badgeOf = (player) =>
    isMe(player)
      ? gettext("You")
      : player.is_bot
        ? gettext("Bot")
        : player.is_guest
          ? gettext("Guest")
          : gettext("Seated");
  /** @param {Api.User} user */
  const cancelView = (user) =>
    match.creator === userId && match.seats > 2
      ? html`<button class="link" @click=${() => act(`invitations/${encodeURIComponent(user.username)}`, {}, "DELETE")}>${WORDS.cancel}</button>`
      : nothing;
  const emptySeats = ngettext("%(count)s empty seat", "%(count)s empty seats", free);
  const searching = match.players.length > 1 ? gettext("Starting shortly") : gettext("Looking for players");
  const stakes = match.rated ? gettext("It is rated.") : "";
  const heading = isInvited ? gettext("You are invited") : gettext("Waiting for players");
  return html`
    <div class="card narrow waiting">
      <h1 tabindex="-1">${match.quick ? html`<span class="searching">${searching}</span>` : heading}</h1>
      ${lostSeat ? html`<p class="note" role="status">${lostSeat}</p>` : nothing}
      <p>${[...game.terms(stakes), ...limits(match)].filter(Boolean).join(" ")}</p>
      <ul class="rows">
        ${match.players.map((player) => row(html`<strong>${linked(player, shownName(match, player))}</strong>${isMe(player) ? nothing : completionView(player)}`, badgeOf(player)))}
        ${match.invited.map((user) => row(linked(user, labelled(user)), WORDS.invited, cancelView(user)))}
        ${free && !match.quick ? row(html`<span class="help">${emptySeats}</span>`, WORDS.open) : nothing}
      </ul>
      ${error ? html`<p class="note error" role="alert">${error}</p>` : nothing}
      ${
        isSeated
          ? match.quick
            ? queueingView(scene, game)
            : seatedView(scene, game)
          : userId === null
            ? visitorView(scene, free)
            : free || isInvited
              ? joinView(scene, game, isInvited)
              : html`<p class="note">${WORDS.kept}</p>`
      }
    </div>
    ${isSeated && match.players.length > 1 && hasOtherPeople(match, userId) ? html`<div class="narrow table-talk">${chat.view()}</div>` : nothing}`;
}

/** @param {Api.Match} match */
function limits({ min_rating, max_rating, needs_good_record, expires_at, quick }) {
  const timeZone = document.documentElement.dataset.zone;
  const when =
    expires_at && new Date(expires_at).toLocaleString(language, { dateStyle: "medium", timeStyle: "short", timeZone });
  return [
    min_rating !== null && gettext("The lowest rating to join is %(rating)s.", { rating: min_rating }),
    max_rating !== null && gettext("The highest rating to join is %(rating)s.", { rating: max_rating }),
    needs_good_record && gettext("It is for players who finish: one time-out in five matches is allowed."),
    when &&
      (quick
        ? gettext("We keep looking until %(when)s.", { when })
        : gettext("Invitations expire on %(when)s.", { when })),
  ];
}

/** @param {Site.Scene} scene @param {string} route */
function giveUp({ match, act }, route) {
  giveUpSeat(match);
  return act(route);
}

/** @param {Site.Scene} scene @param {Site.WaitingRoom} game */
function seatedView(scene, game) {
  const { match, userId, links, act } = scene;
  const isHost = match.creator === userId;
  const canStart = isHost && match.players.length > 1;
  const host = match.players.find((player) => player.id === match.creator);
  const whenItStarts = () =>
    weave(gettext("It starts when the table is full, or when {host} says so."), {
      host: html`<bdi>${host && shownName(match, host)}</bdi>`,
    });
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
    ${isHost && game.botOffer && !match.rated ? botsView(offer, act) : nothing}`;
}

/** @param {Site.Scene} scene @param {Site.WaitingRoom} game */
function queueingView(scene, game) {
  const { match, links, act } = scene;
  const leave = async () => {
    await giveUp(scene, "resign");
    location.assign(links.lobby);
  };
  const hasWaited = match.players.length === 1 && performance.now() > BOTS_OFFERED_AFTER_MS;
  return html`
    ${match.turn_seconds ? offersView(match) : nothing}
    ${hasWaited && game.botOffer ? botsView(game.botOffer, act) : nothing}
    ${(match.turn_seconds ?? 0) + match.bank_seconds >= 86400 ? html`<p class="help">${WORDS.noNeedToWait}</p>` : nothing}
    <div><button class="button" @click=${leave}>${WORDS.stopLooking}</button></div>`;
}

/** @param {string} offer @param {Site.Act} act */
function botsView(offer, act) {
  return html`<p role="status">${offer}</p><div class="buttons">${Object.entries(BOT_LEVELS).map(
    ([level, [name, label]]) => html`
    <button class="button" aria-label=${label} @click=${() => act("start", { bots: [level] })}>${name}</button>`,
  )}</div>`;
}

/** @param {Site.Scene} scene @param {number} free */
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
        <button class="button primary" name="join">${WORDS.join}</button>
      </div>
      <output class="trouble" name="trouble" role="alert"></output>
    </form>
    <p>${withAccount}</p>`;
}

/** @param {SubmitEvent} event @param {Api.Match} match */
async function joinAsGuest(event, match) {
  event.preventDefault();
  const { nickname, join, trouble } = fieldsOf(event.target);
  join.disabled = true;
  try {
    await signInAsGuest(nickname.value);
    await post(`/matches/${match.id}/join`);
    location.reload(); // the socket must be opened again, as the guest
  } catch (failure) {
    join.disabled = false;
    trouble.value = messageOf(failure);
  }
}

/** @param {Site.Scene} scene @param {Site.WaitingRoom} game @param {boolean} isInvited */
function joinView(scene, game, isInvited) {
  const { act } = scene;
  /** @param {SubmitEvent} event */
  const join = (event) => {
    event.preventDefault();
    act("join", Object.fromEntries([...new FormData(event.target).keys()].map((ticked) => [ticked, true])));
  };
  return html`
    <form @submit=${join}>
      ${game.joinFields}
      <div class="buttons">
        <button class="button primary large">${WORDS.sit}</button>
        ${isInvited ? html`<button class="button large" type="button" @click=${() => giveUp(scene, "decline")}>${WORDS.decline}</button>` : nothing}
      </div>
    </form>`;
}
