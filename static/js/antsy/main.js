// The match page: holds the parts together and redraws when any of them changes.

import { messageOf, send } from "../shared/api.js";
import { Chat } from "../shared/chat.js";
import { startClock } from "../shared/clock.js";
import { counts, recount, setTitle, showCounts } from "../shared/counts.js";
import { ask } from "../shared/dialog.js";
import { find, pageData } from "../shared/dom.js";
import { Feed } from "../shared/feed.js";
import { gettext } from "../shared/i18n.js";
import { focusFirst } from "../shared/keyboard.js";
import { whySeatIsLost } from "../shared/lost-seat.js";
import { markSeenOnInput } from "../shared/mark-seen.js";
import { Replay } from "../shared/replay.js";
import { showScreen } from "../shared/screen.js";
import { waitingView } from "../shared/waiting-room.js";
import { Announcer } from "./announcer.js";
import { cellsOf } from "./board.js";
import { Camera } from "./camera.js";
import { Composer, frameOf } from "./composer.js";
import { newsOf } from "./history.js";
import { MissedFinish } from "./missed-finish.js";
import { Note } from "./note.js";
import { PlayOut } from "./play-out.js";
import { Sheets } from "./sheets.js";
import { likelyControls, listenForShortcuts } from "./shortcuts.js";
import { tableView } from "./table.js";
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
  pingMs: 4500,
});
const chat = new Chat(feed, page, draw);
const sheets = new Sheets(draw);
const announcer = new Announcer(find("#announcer"), page.match);
/** @type {Camera} */
let camera;
/** @type {PlayOut} */
let playOut;
/** @type {Composer | null} */
let composer = null;
/** @type {Antsy.Replay | null} */
let replay = null;
/** @type {Note | null} */
let note = null;
/** @type {MissedFinish | null} */
let missed = null;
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
  if (match.ended_by && match.state && !replay) {
    replay = new Replay({ path: feed.path, match }, draw);
    missed = new MissedFinish(match, draw);
    if (sheets.open !== "chat") sheets.open = null; // it would cover the result
  }

  const common = {
    match,
    history,
    online,
    composer,
    replay,
    missed,
    error,
    act,
    rematch,
    chat,
    lostSeat: whySeatIsLost(match, page.user_id),
    ruleset: page.ruleset,
    links: page.links,
    userId: page.user_id,
    tournament: page.tournament,
    sheets,
    note,
    resign,
    camera: () => camera,
    playOut: () => playOut,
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
  if (scene) {
    camera ??= new Camera(find(".board", root), 0);
    playOut ??= new PlayOut(camera.svg);
    aimCamera(scene);
    playOut.update(scene);
  }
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

/** Everything is in view until a turn begins, and then what it can reach. @param {Antsy.Scene} scene */
function aimCamera({ match, state, recent }) {
  const steps = composer?.steps ?? [];
  const drafted = cellsOf(steps).slice(composer?.hint ? 0 : -1);
  const openEnds = steps.length ? state.claims.filter(({ seat }) => seat === match.you) : [];
  const focus = [composer?.targets ?? [], drafted, openEnds].find((some) => some.length) ?? [];
  const everything = [...MAT_CORNERS, ...state.hills, ...state.board, ...state.claims, ...recent];
  camera.follow(everything, focus, { underWay: steps.length + focus.length > 0 });
}

function onComposing() {
  const wasInTurn = document.activeElement?.closest(".dock, .target");
  sheets.open = null;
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
  if (!(await ask(gettext("Resign this match?"), [cost], gettext("Resign")))) return;
  await act("resign");
  if (!error) sheets.toggle(null);
}

startClock(page.now);
listenForShortcuts(root, () => composer);
setInterval(() => !document.hidden && timeLeft(feed.match) !== drawnTimeLeft && draw(), 1000);
root.addEventListener("keydown", ({ key }) => key === "Escape" && sheets.toggle(null));
addEventListener("counts", draw);
document.addEventListener("visibilitychange", draw);

draw();
if (composer) focusFirst(root, [".prompt"]); // saves a keyboard player from tabbing to the controls
feed.start();
