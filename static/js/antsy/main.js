// The match page: holds the parts together and redraws when any of them changes.
import { send } from "../shared/api.js";
import { startClock } from "../shared/clock.js";
import { counts, recount, setTitle, showCounts } from "../shared/counts.js";
import { gettext } from "../shared/i18n.js";
import { html, nothing } from "../shared/lit.js";
import { showScreen } from "../shared/screen.js";
import { Chat, hasCompany } from "../shared/chat.js";
import { ask } from "../shared/dialog.js";
import { Feed } from "../shared/feed.js";
import { whySeatIsLost } from "../shared/lost-seat.js";
import { Replay } from "../shared/replay.js";
import { tellIfSeen } from "../shared/mark-seen.js";
import { waitingView } from "../shared/waiting-room.js";
import { boardView, cellsOf } from "./board.js";
import { Camera } from "./camera.js";
import { Composer } from "./composer.js";
import { likelyControls, listenForComposing } from "./shortcuts.js";
import { signedOutDock, turnDock, watchingDock } from "./controls.js";
import { hintButton, hintDock } from "./hint.js";
import { focusFirst } from "../shared/keyboard.js";
import { Narrator } from "./announcer.js";
import { Note } from "./note.js";
import { colonyView, discardsView, historyView, statusView, tickerView } from "./panels.js";
import { replayDock } from "./replay.js";
import { clockView, onwardView, tournamentView } from "./next-steps.js";
import { newsOf } from "./history.js";
import { headline, timeLeft } from "./words.js";

const MAT_CORNERS = [{ x: -1, y: -1 }, { x: 1, y: 1 }];
const page = JSON.parse(document.getElementById("page-data").textContent);
const root = document.getElementById("main");
const feed = new Feed(page.match, onNews, (frame) => frame.type === "chat" && chat.load());
const chat = new Chat(feed, page, draw);
const narrator = new Narrator(document.getElementById("announcer"), page.match);
let [camera, composer, replay, note] = [null, null, null, null];
let error = "";
let drawnTimeLeft = null;
let lastNews = { version: page.match.version, online: true };

/** An error stands until the match moves on or the connection returns. */
function onNews() {
  const news = { version: feed.match.version, online: feed.online };
  if (news.version !== lastNews.version || (news.online && !lastNews.online)) {
    error = "";
    if (composer) composer.error = "";
  }
  if (news.online && !lastNews.online) chat.load();
  lastNews = news;
  draw();
}

function draw() {
  const { match, history, online } = feed;
  const before = composer;
  if (!match.legal_steps.length) composer = null;
  else if (composer?.turn !== match.turn) composer = new Composer(feed, onComposing);
  const hasJustMoved = before && !composer;
  if (before?.steps.length && composer && composer !== before && !before.busy) {
    composer.error = gettext("The board has changed, so your turn starts again.");
  }
  if (match.you !== null) note ??= new Note(feed, draw);
  if (match.ended_by && match.state) replay ??= new Replay(feed, draw);

  const state = replay?.state ?? composer?.now.state ?? match.state;
  const entries = replay ? history.slice(replay.turn - 1, replay.turn) : newsOf(match, history);
  const recent = cellsOf(entries.flatMap((entry) => entry.steps));
  const scene = {
    match, history, online, state, recent, composer, replay, error, act, rematch, chat,
    lostSeat: whySeatIsLost(match, page.user_id),
    ruleset: page.ruleset, links: page.links, userId: page.user_id, tournament: page.tournament, camera: () => camera,
  };

  const focused = root.contains(document.activeElement) && document.activeElement;
  showScreen(state ? tableView(scene) : waitingView(scene), root);
  drawnTimeLeft = timeLeft(match);
  root.dataset.turn = match.turn;
  setTitle(headline(match));
  tellIfSeen(match, page.user_id);
  chat.watch(root);
  narrator.update(scene);
  if (state) aimCamera(scene);
  const isParked = focused && focused.matches(".prompt") && composer !== before;
  if (focused && (!focused.isConnected || isParked)) moveFocus();
  if (hasJustMoved) {
    showCounts({ ...counts, my_turn: Math.max(counts.my_turn - 1, 0) }); // until the site says
    recount();
  }
}

function tableView(scene) {
  const { match, state } = scene;
  const isSignedOut = match.you === null && match.players.some((player) => player.id === page.user_id);
  const dock = replay ? replayDock : composer?.hint ? hintDock : composer ? turnDock : isSignedOut ? signedOutDock : watchingDock;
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
        <section class="dock" aria-label=${words.controls} aria-busy=${composer?.busy ?? false}>${dock(scene)}${onwardView(scene)}</section>
        ${hasCompany(match, page.user_id) ? chat.unseenView() : nothing}
      </div>
      <div class="story" id="story">
        ${tournamentView(scene)}${state.colonies.map((colony) => colonyView(scene, colony))}${clockView(scene)}
        ${error ? html`<p class="note error" role="alert">${error}</p>` : nothing}
        ${historyView(scene)}${hasCompany(match, page.user_id) ? chat.view() : nothing}${note?.view()}
        <div class="buttons">
          <a class="button" href=${page.links.rules} target="_blank">${words.rules}</a>
          ${match.status === "active" && match.you !== null && !isOut
            ? html`<button class="button danger" @click=${resign}>${words.resign}</button>` : nothing}
        </div>
      </div>
      <div class="extras">${discardsView(scene)}</div>
    </div>`;
}

function aimCamera({ match, state, recent }) {
  camera ??= new Camera(root.querySelector(".board"));
  const cells = (items) => items.map(({ x, y }) => ({ x, y }));
  const occupied = [...state.hills, ...state.board, ...state.claims];
  const targets = composer?.targets ?? [];
  const mine = occupied.filter((cell) => cell.seat === match.you);
  const drafted = cellsOf(composer?.steps ?? []).slice(composer?.hint ? 0 : -1);
  const focus = [targets, drafted, match.you === null || replay ? [] : mine].find((some) => some.length) ?? [];
  const everything = [...MAT_CORNERS, ...occupied, ...recent];
  camera.follow(cells(everything), cells(focus), { underWay: targets.length + drafted.length > 0 });
}

function onComposing() {
  const wasInTurn = document.activeElement.closest(".dock, .target");
  draw();
  if ((wasInTurn || composer?.hint) && !composer?.busy && !composer?.error) moveFocus();
}

function moveFocus() {
  focusFirst(root, [...likelyControls(composer), '[data-do="next"].primary', ".prompt", "h1"]);
}

async function attempt(work) {
  error = "";
  try {
    await work();
  } catch (failure) {
    error = failure.message;
    feed.resync();
  }
  draw();
  root.querySelector(".story > .note.error")?.scrollIntoView({ block: "nearest" });
}

const act = (route, body, method = "POST") => attempt(async () => {
  feed.accept(await send(method, `${feed.path}/${route}`, body));
  chat.load();
});
const rematch = () => attempt(async () => location.assign(`../${(await send("POST", `${feed.path}/rematch`)).id}/`));

async function resign() {
  const { state, rated, tournament } = feed.match;
  const cost = state.round === 0 && !rated && !tournament
    ? gettext("Setup is not over, so the match is called off for everyone.")
    : gettext("Your colony is discarded, and you are placed below everyone who stays.");
  if (await ask(gettext("Resign this match?"), [cost], gettext("Resign"))) act("resign");
}

startClock(page.now);
listenForComposing(root, () => composer);
setInterval(() => !document.hidden && timeLeft(feed.match) !== drawnTimeLeft && draw(), 1000);
addEventListener("counts", draw);
document.addEventListener("visibilitychange", draw);

draw();
if (composer) root.querySelector(".prompt").focus({ preventScroll: true }); // so that a round by keyboard is short
feed.start();
