// The match page: holds the parts together and redraws when any of them changes.

import { messageOf, send } from "../shared/api.js";
import { Chat, hasOtherPeople } from "../shared/chat.js";
import { startClock } from "../shared/clock.js";
import { counts, recount, setTitle, showCounts } from "../shared/counts.js";
import { ask } from "../shared/dialog.js";
import { find, pageData } from "../shared/dom.js";
import { Feed } from "../shared/feed.js";
import { gettext } from "../shared/i18n.js";
import { focusFirst } from "../shared/keyboard.js";
import { html, nothing } from "../shared/lit.js";
import { whySeatIsLost } from "../shared/lost-seat.js";
import { markSeenOnInput } from "../shared/mark-seen.js";
import { Replay } from "../shared/replay.js";
import { showScreen } from "../shared/screen.js";
import { waitingView } from "../shared/waiting-room.js";
import { Announcer } from "./announcer.js";
import { boardView, cellsOf } from "./board.js";
import { Camera } from "./camera.js";
import { Composer, frameOf } from "./composer.js";
import { signedOutControls, turnControls, watchingControls } from "./controls.js";
import { hintButton, hintControls } from "./hint.js";
import { newsOf } from "./history.js";
import { clockView, nextStepsView, tournamentView } from "./next-steps.js";
import { Note } from "./note.js";
import { colonyView, discardsView, historyView, statusView, tickerView } from "./panels.js";
import { replayResult } from "./replay.js";
import { likelyControls, listenForShortcuts } from "./shortcuts.js";
import { waitingRoom } from "./waiting-room.js";
import { headline, timeLeft } from "./words.js";

const MAT_CORNERS = [
  { x: -1, y: -1 },
  { x: 1, y: 1 },
];
/** @type {Site.MatchPage<Antsy.AnyMatch> & { ruleset: Api.Ruleset }} */
const page = pageData();
const root = find("#main");
/** @type {Feed<Antsy.AnyMatch, Antsy.Entry>} */
const feed = new Feed(page.match, {
  onChange: onUpdate,
  onFrame: (frame) => frame.type === "chat" && chat.load(),
  pingMs: 10_000,
});
const chat = new Chat(feed, page, draw);
const announcer = new Announcer(find("#announcer"), page.match);
/** @type {Camera} */
let camera;
/** @type {Composer | null} */
let composer = null;
/** @type {Antsy.Replay | null} */
let replay = null;
/** @type {Note | null} */
let note = null;
let error = "";
/** @type {string | null} */
let drawnTimeLeft = null;
let lastUpdate = { version: page.match.version, online: true };

/** An error stands until the match moves on or the connection returns. */
function onUpdate() {
  const update = { version: feed.match.version, online: feed.online };
  if (update.version !== lastUpdate.version || (update.online && !lastUpdate.online)) {
    error = "";
    if (composer) composer.error = "";
  }
  if (update.online && !lastUpdate.online) chat.load();
  lastUpdate = update;
  draw();
}

function draw() {
  const { match, history, online } = feed;
  const before = composer;
  if (!match.state || !match.legal_steps.length) composer = null;
  else if (composer?.turn !== match.turn)
    composer = new Composer(feed, match.turn, [frameOf(match.state, match.legal_steps)], onComposing);
  const hasJustMoved = before && !composer;
  if (before?.steps.length && composer && composer !== before && !before.busy) {
    composer.error = gettext("The board has changed, so your turn starts again.");
  }
  if (match.you !== null) note ??= new Note(feed, draw);
  if (match.ended_by && match.state) replay ??= new Replay({ path: feed.path, match }, draw);

  const common = {
    match,
    history,
    online,
    composer,
    replay,
    error,
    act,
    rematch,
    chat,
    lostSeat: whySeatIsLost(match, page.user_id),
    ruleset: page.ruleset,
    links: page.links,
    userId: page.user_id,
    tournament: page.tournament,
    camera: () => camera,
  };
  const scene = match.state && { ...common, match, ...positionOf(match) };

  const focused = root.contains(document.activeElement) ? document.activeElement : null;
  showScreen(scene ? tableView(scene) : waitingView(common, waitingRoom(match)), root);
  drawnTimeLeft = timeLeft(match);
  root.dataset.turn = String(match.turn);
  setTitle(headline(match));
  markSeenOnInput(match, page.user_id);
  chat.watch(root);
  announcer.update(common);
  if (scene) aimCamera(scene);
  const isOnOldPrompt = focused?.matches(".prompt") && composer !== before;
  if (focused && (!focused.isConnected || isOnOldPrompt)) moveFocus();
  if (hasJustMoved) {
    showCounts({ ...counts, my_turn: Math.max(counts.my_turn - 1, 0) }); // until the recount arrives
    recount();
  }
}

/** The state to draw, and the cells that the latest turns touched. @param {Antsy.Match} match */
function positionOf(match) {
  const entries = replay ? feed.history.slice(replay.turn - 1, replay.turn) : newsOf(match, feed.history);
  return {
    state: replay?.state ?? composer?.now.state ?? match.state,
    recent: cellsOf(entries.flatMap((entry) => entry.steps)),
  };
}

/** @param {Antsy.Scene} scene */
function controlsView(scene) {
  const { match } = scene;
  if (replay) return replayResult(scene, replay);
  if (composer)
    return composer.hint ? hintControls({ ...scene, composer }, composer.hint) : turnControls({ ...scene, composer });
  const isSignedOut = match.you === null && match.players.some((player) => player.id === page.user_id);
  return isSignedOut ? signedOutControls(scene) : watchingControls(scene);
}

/** @param {Antsy.Scene} scene */
function tableView(scene) {
  const { match, state } = scene;
  const words = {
    controls: gettext("Controls"),
    rules: gettext("Rules"),
    resign: gettext("Resign"),
  };
  const isOut = [...match.state.left, ...match.state.finished].includes(match.you);
  return html`
    <div class="match">
      <div class="play">
        ${statusView(scene, hintButton(scene))}${boardView(scene, tickerView(scene))}
        <section class="dock" aria-label=${words.controls} aria-busy=${composer?.busy ?? false}>${controlsView(scene)}${nextStepsView(scene)}</section>
        ${hasOtherPeople(match, page.user_id) ? chat.unseenView() : nothing}
      </div>
      <div class="story" id="story">
        ${tournamentView(scene)}${state.colonies.map((colony) => colonyView(scene, colony))}${clockView(scene)}
        ${error ? html`<p class="note error" role="alert">${error}</p>` : nothing}
        ${historyView(scene)}${hasOtherPeople(match, page.user_id) ? chat.view() : nothing}${note?.view()}
        <div class="buttons">
          <a class="button" href=${page.links.rules} target="_blank">${words.rules}</a>
          ${
            match.status === "active" && match.you !== null && !isOut
              ? html`<button class="button danger" @click=${resign}>${words.resign}</button>`
              : nothing
          }
        </div>
      </div>
      <div class="extras" tabindex="0" role="group" aria-label=${gettext("Discards")}>${discardsView(scene)}</div>
    </div>`;
}

/** @param {Antsy.Scene} scene */
function aimCamera({ match, state, recent }) {
  camera ??= new Camera(find(".board", root));
  const occupied = [...state.hills, ...state.board, ...state.claims];
  const targets = composer?.targets ?? [];
  const mine = occupied.filter((cell) => cell.seat === match.you);
  const drafted = cellsOf(composer?.steps ?? []).slice(composer?.hint ? 0 : -1);
  const focus = [targets, drafted, match.you === null || replay ? [] : mine].find((some) => some.length) ?? [];
  const everything = [...MAT_CORNERS, ...occupied, ...recent];
  camera.follow(everything, focus, { underWay: targets.length + drafted.length > 0 });
}

function onComposing() {
  const wasInTurn = document.activeElement?.closest(".dock, .target");
  draw();
  if ((wasInTurn || composer?.hint) && !composer?.busy && !composer?.error) moveFocus();
}

function moveFocus() {
  focusFirst(root, [...likelyControls(composer), '[data-do="next"].primary', ".prompt", "h1"]);
}

/** @param {() => Promise<unknown>} work */
async function attempt(work) {
  error = "";
  try {
    await work();
  } catch (failure) {
    error = messageOf(failure);
    feed.resync();
  }
  draw();
  root.querySelector(".story > .note.error")?.scrollIntoView({ block: "nearest" });
}

/** @type {Site.Act} */
const act = (route, body, method = "POST") =>
  attempt(async () => {
    feed.accept(await send(method, `${feed.path}/${route}`, body));
    chat.load();
  });
const rematch = () =>
  attempt(async () => {
    /** @type {Api.Match} */
    const next = await send("POST", `${feed.path}/rematch`);
    location.assign(`../${next.id}/`);
  });

async function resign() {
  const { state, rated, tournament } = feed.match;
  const cost =
    state?.round === 0 && !rated && !tournament
      ? gettext("Setup is not over, so the match is called off for everyone.")
      : gettext("Your colony is discarded, and you are placed below everyone who stays.");
  if (await ask(gettext("Resign this match?"), [cost], gettext("Resign"))) act("resign");
}

startClock(page.now);
listenForShortcuts(root, () => composer);
setInterval(() => !document.hidden && timeLeft(feed.match) !== drawnTimeLeft && draw(), 1000);
addEventListener("counts", draw);
document.addEventListener("visibilitychange", draw);

draw();
if (composer) focusFirst(root, [".prompt"]); // saves a keyboard player from tabbing to the controls
feed.start();
