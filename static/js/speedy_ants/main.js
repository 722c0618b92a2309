// The Speedy Ants page: holds the parts together and redraws when any of them changes.

import { get, messageOf, post, send } from "../shared/api.js";
import { Chat, hasOtherPeople } from "../shared/chat.js";
import { secondsUntil, setClock, startClock } from "../shared/clock.js";
import { setTitle } from "../shared/counts.js";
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
import { anthillView, focusCard, steer } from "./anthill.js";
import { Grabber } from "./grabber.js";
import { overlayView, replayView } from "./overlays.js";
import { toggleSound } from "./sound.js";
import { stageView, typingView } from "./stage.js";
import { tallyView } from "./tally.js";
import { waitingRoom } from "./waiting-room.js";
import { headline, isPractice } from "./words.js";

const TICK_MS = 200;
// The last verdict stays in view, and a late finger does not land on the result's buttons.
const LINGER_MS = 1500;
const RESULT_SHOWN_MS = 6000;
const HARMLESS = ["too_late", "already_grabbed", "already_ready"]; // errors that the next snapshot explains
/** @type {Site.MatchPage<SpeedyAnts.AnyMatch> & { ruleset: SpeedyAnts.Ruleset }} */
const page = pageData();
const root = find("#main");
/** @type {Feed<SpeedyAnts.AnyMatch, Api.HistoryEntry>} */
const feed = new Feed(page.match, {
  onChange: onUpdate,
  onFrame,
  pingMs: 2500,
  // Not while racing, when it would cost a request each round.
  wantsHistory: ({ ended_by, state, you }) => Boolean(ended_by || state?.left.includes(you)),
});
const chat = new Chat(feed, page, draw);
const grabber = new Grabber(feed);
const announcer = new Announcer(find("#announcer"));
/** @type {Api.Line[]} */
let connections = [];
/** @type {SpeedyAnts.Scene["replay"]} */
let replay = null;
let drawnStage = "";
let [error, errorVersion] = ["", page.match.version];
let lastUsedPointer = matchMedia("(pointer: coarse)").matches;
let isLeaving = false;
/** Undefined until asked for. @type {SpeedyAnts.Scene["bests"]} */
let bests;

function onUpdate() {
  // Back to the tournament's page, which shows what comes next and leads to the next table.
  const { tournament } = page;
  if (tournament && !isLeaving && feed.match.ended_by && !page.match.ended_by && feed.match.you !== null) {
    isLeaving = true;
    setTimeout(() => replay || location.assign(tournament.path), RESULT_SHOWN_MS);
  }
  if (!feed.online) grabber.forget();
  if (feed.match.version !== errorVersion) [error, errorVersion] = ["", feed.match.version];
  draw();
}

/** @param {Api.MatchServerFrame} frame */
function onFrame(frame) {
  if (frame.type === "reveal") {
    grabber.reveal(frame);
    /** @type {HTMLFormElement | null} */ (root.querySelector(".typing"))?.reset();
  } else if (frame.type === "verdict") {
    grabber.decided();
    setTimeout(draw, LINGER_MS + TICK_MS);
  } else if (frame.type === "chat") {
    chat.load();
  } else if (frame.type === "connections") {
    connections = frame.players;
    setClock(frame.now);
  } else if (frame.type === "error" && !HARMLESS.includes(frame.code)) {
    error = frame.detail;
    grabber.forget();
  }
  draw();
}

function draw() {
  const { match, history, online } = feed;
  const state = replay?.state ?? grabber.state;
  const isDeparture = replay && history[replay.turn - 1]?.kind !== "round";
  const isDecided = state?.phase === "pause" || (state?.phase === "over" && state.verdict?.round === state.round);
  const common = {
    match,
    history,
    online,
    replay,
    connections,
    bests,
    error,
    chat,
    ...commands,
    lostSeat: whySeatIsLost(match, page.user_id),
    ruleset: page.ruleset,
    links: page.links,
    userId: page.user_id,
    tournament: page.tournament,
  };
  const scene = match.state &&
    state && {
      ...common,
      match,
      state,
      verdict: isDecided && !isDeparture ? state.verdict : null,
      isLingering: grabber.msSinceVerdict < LINGER_MS,
      lateGrab: replay ? null : grabber.lateGrab,
      secondsLeft: match.deadline ? Math.max(Math.ceil(secondsUntil(match.deadline)), 0) : 0,
      isPlaying: match.status === "active" && match.you !== null && !state.left.includes(match.you),
    };
  showScreen(scene ? raceView(scene) : waitingView(common, waitingRoom(match)), root);
  Object.assign(root.dataset, { turn: match.turn, phase: state?.phase ?? match.status, round: state?.round ?? 0 });
  setTitle(headline(match));
  markSeenOnInput(match, page.user_id);
  chat.watch(root);
  announcer.update(match, online, scene);
  followWithFocus(scene);
  if (match.status === "finished" && isPractice(match) && match.you !== null && bests === undefined) loadBests();
}

/**
 * A racer's screen must not scroll, so their chat is there before the race and after it.
 * @param {SpeedyAnts.Scene} scene
 */
function raceView(scene) {
  const hasChat = !scene.isPlaying && !isPractice(scene.match) && hasOtherPeople(scene.match, page.user_id);
  return html`
    <div class="race">
      ${
        scene.lostSeat
          ? html`
        <p class="note lost-seat" role="status">${scene.lostSeat} <a href=${page.links.lobby}>${gettext("Find another")}</a></p>`
          : nothing
      }
      <div class="side">${stageView(scene)}${tallyView(scene)}${typingView(scene)}${replayView(scene)}</div>
      ${anthillView(scene, overlayView(scene))}
    </div>
    ${hasChat ? html`${chat.unseenView()}<div class="narrow table-talk">${chat.view()}</div>` : nothing}`;
}

/** @param {SpeedyAnts.Scene} scene */
function stageOf({ match, state, isPlaying, isLingering }) {
  if (match.ended_by) return replay ? "replay" : isLingering ? "watching" : "over";
  if (state.phase === "ready") return isPlaying && !state.ready.includes(match.you) ? "ready" : "waiting";
  if (state.phase === "queued") return "queued";
  return isPlaying ? "play" : "watching";
}

/** @param {SpeedyAnts.Scene | null} scene */
function followWithFocus(scene) {
  const stage = scene ? stageOf(scene) : "open";
  if (stage === drawnStage) return;
  drawnStage = stage;
  if (document.activeElement?.closest(".chat")) return;
  if (stage !== "play") {
    focusFirst(root, ["[data-first]", ".replay input", ".cover h2", ".caption h1"]);
  } else if (!lastUsedPointer) {
    // Not after a tap: a phone's keyboard would cover the cards, and a focus ring would look like a hint.
    if (feed.match.options.typing) focusFirst(root, ["#typed"]);
    else focusCard(root);
  }
}

async function loadBests() {
  bests = null;
  bests = await get(`/practice?typing=${feed.match.options.typing}`).catch(() => null);
  draw();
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
}

/** @template {unknown[]} Args @param {(...args: Args) => void} change @returns {(...args: Args) => void} */
const andDraw =
  (change) =>
  (...args) => {
    change(...args);
    draw();
  };

const commands = {
  /** @type {Site.Act} */
  act: (route, body, method = "POST") =>
    attempt(async () => {
      feed.accept(await send(method, `${feed.path}/${route}`, body));
      chat.load();
    }),
  grab: andDraw(grabber.grab.bind(grabber)),
  showError: andDraw((/** @type {string} */ words) => {
    error = words;
    announcer.say(words);
  }),
  ready: () => feed.send({ type: "ready" }),
  toggleSound: andDraw(toggleSound),
  openReplay: andDraw(() => {
    const { path, match } = feed;
    if (match.state) replay = new Replay({ path, match }, draw);
    replay?.goTo(1);
  }),
  closeReplay: andDraw(() => (replay = null)),
  rematch: () =>
    attempt(async () => {
      const { match, path } = feed;
      /** @type {Api.Match} */
      const next = await (isPractice(match)
        ? post("/practice", { typing: match.options.typing })
        : post(`${path}/rematch`));
      location.assign(`../${next.id}/`);
    }),
  async resign() {
    const cost = isPractice(feed.match)
      ? gettext("This run will not be scored.")
      : gettext("You are placed below everyone who stays. The race does not wait while you decide.");
    if (await ask(gettext("Resign this match?"), [cost], gettext("Resign"))) commands.act("resign");
  },
};

addEventListener("pointerdown", () => (lastUsedPointer = true));
addEventListener("keydown", (event) => {
  lastUsedPointer = false;
  if (drawnStage === "play" && steer(root, event)) draw();
});
setInterval(() => !document.hidden && !feed.match.ended_by && draw(), TICK_MS);

startClock(page.now);
draw();
feed.start();
