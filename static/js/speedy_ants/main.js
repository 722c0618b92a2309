// The Speedy Ants page: holds the parts together and redraws when any of them changes.
import { get, post, send } from "../shared/api.js";
import { secondsUntil, setClock, startClock } from "../shared/clock.js";
import { setTitle } from "../shared/counts.js";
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
import { anthillView, focusCard, moveCursor } from "./anthill.js";
import { coverView, replayView } from "./overlays.js";
import { Cues } from "./announcer.js";
import { Hand } from "./grabber.js";
import { toggleSound } from "./sound.js";
import { stageView, typingView } from "./stage.js";
import { tallyView } from "./tally.js";
import { headline, isPractice } from "./words.js";

const TICK_MS = 200;
// The last verdict stays in view, and a late finger does not land on the result's buttons.
const LINGER_MS = 1500;
const RESULT_SHOWN_MS = 6000;
const HARMLESS = ["too_late", "already_grabbed", "already_ready"]; // the next snapshot says it better
const page = JSON.parse(document.getElementById("page-data").textContent);
const root = document.getElementById("main");
const feed = new Feed(page.match, onNews, onFrame);
const chat = new Chat(feed, page, draw);
const hand = new Hand(feed);
const cues = new Cues(document.getElementById("announcer"));
let connections = [];
let [replay, drawnStage] = [null, null];
let [error, errorVersion] = ["", page.match.version];
let lastUsedPointer = matchMedia("(pointer: coarse)").matches;
let leaving = null;
let bests; // undefined until asked for

function onNews() {
  // The event's page has its pauses, byes and podium, and leads on to the next table.
  if (page.tournament && feed.match.ended_by && !page.match.ended_by && feed.match.you !== null) {
    leaving ??= setTimeout(() => replay || location.assign(page.tournament.path), RESULT_SHOWN_MS);
  }
  if (!feed.online) hand.forget();
  if (feed.match.version !== errorVersion) [error, errorVersion] = ["", feed.match.version];
  draw();
}

function onFrame(frame) {
  if (frame.type === "reveal") {
    hand.reveal(frame);
    root.querySelector(".typing")?.reset();
  } else if (frame.type === "verdict") {
    hand.decided();
    setTimeout(draw, LINGER_MS + TICK_MS);
  } else if (frame.type === "chat") {
    chat.load();
  } else if (frame.type === "connections") {
    connections = frame.players;
    setClock(frame.now);
  } else if (frame.type === "error" && !HARMLESS.includes(frame.code)) {
    error = frame.detail;
    hand.forget();
  }
  draw();
}

function draw() {
  const { match, history, online } = feed;
  const state = replay?.state ?? hand.state;
  const isDeparture = replay && history[replay.turn - 1]?.kind !== "round";
  const isDecided = state?.phase === "pause" || (state?.phase === "over" && state.verdict?.round === state.round);
  const scene = {
    match, history, online, state, replay, connections, bests, error, chat, ...commands,
    verdict: isDecided && !isDeparture ? state.verdict : null,
    isLingering: hand.msSinceVerdict < LINGER_MS,
    straggler: replay ? null : hand.straggler,
    secondsLeft: Math.max(Math.ceil(secondsUntil(match.deadline)), 0) || 0,
    isPlaying: match.status === "active" && match.you !== null && !state.left.includes(match.you),
    lostSeat: whySeatIsLost(match, page.user_id),
    ruleset: page.ruleset, links: page.links, userId: page.user_id, tournament: page.tournament,
  };
  showScreen(state ? raceView(scene) : waitingView(scene), root);
  Object.assign(root.dataset, { turn: match.turn, phase: state?.phase ?? match.status, round: state?.round ?? 0 });
  setTitle(headline(match));
  tellIfSeen(match, page.user_id);
  chat.watch(root);
  cues.update(scene);
  followWithFocus(scene);
  if (match.status === "finished" && isPractice(match) && match.you !== null && bests === undefined) loadBests();
}

/** A racer's screen must not scroll, so their chat is there before the race and after it. */
function raceView(scene) {
  const hasChat = !scene.isPlaying && !isPractice(scene.match) && hasCompany(scene.match, page.user_id);
  return html`
    <div class="race">
      ${scene.lostSeat ? html`
        <p class="note lost-seat" role="status">${scene.lostSeat} <a href=${page.links.lobby}>${gettext("Find another")}</a></p>` : nothing}
      <div class="side">${stageView(scene)}${tallyView(scene)}${typingView(scene)}${replayView(scene)}</div>
      ${anthillView(scene, coverView(scene))}
    </div>
    ${hasChat ? html`${chat.unseenView()}<div class="narrow table-talk">${chat.view()}</div>` : nothing}`;
}

function stageOf({ match, state, isPlaying, isLingering }) {
  if (!state) return "open";
  if (match.ended_by) return replay ? "replay" : isLingering ? "watching" : "over";
  if (state.phase === "ready") return isPlaying && !state.ready.includes(match.you) ? "ready" : "waiting";
  return isPlaying ? "play" : "watching";
}

function followWithFocus(scene) {
  const stage = stageOf(scene);
  if (stage === drawnStage) return;
  drawnStage = stage;
  if (document.activeElement.closest(".chat")) return;
  if (stage !== "play") {
    const controls = ["[data-first]", ".replay input", ".cover h2", ".caption h1"];
    controls.map((selector) => root.querySelector(selector)).find(Boolean)?.focus({ preventScroll: true });
  } else if (!lastUsedPointer) {
    // Otherwise a phone's keyboard would cover the cards, and a ring would look like a hint.
    if (scene.match.options.typing) root.querySelector("#typed").focus({ preventScroll: true });
    else focusCard(root);
  }
}

async function loadBests() {
  bests = null;
  bests = await get(`/practice?typing=${feed.match.options.typing}`).catch(() => null);
  draw();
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
}

const andDraw = (change) => (...args) => {
  change(...args);
  draw();
};

const commands = {
  act: (route, body, method = "POST") => attempt(async () => {
    feed.accept(await send(method, `${feed.path}/${route}`, body));
    chat.load();
  }),
  grab: andDraw((card, at) => hand.grab(card, at)),
  complain: andDraw((words) => cues.say((error = words))),
  ready: () => feed.send({ type: "ready" }),
  toggleSound: andDraw(toggleSound),
  openReplay: andDraw(() => (replay = new Replay(feed, draw)).goTo(1)),
  closeReplay: andDraw(() => (replay = null)),
  rematch: () => attempt(async () => {
    const { match, path } = feed;
    const next = await (isPractice(match) ? post("/practice", { typing: match.options.typing }) : post(`${path}/rematch`));
    location.assign(`../${next.id}/`);
  }),
  async resign() {
    const cost = isPractice(feed.match) ? gettext("This run will not be scored.")
      : gettext("You are placed below everyone who stays. The race does not wait while you decide.");
    if (await ask(gettext("Resign this match?"), [cost], gettext("Resign"))) commands.act("resign");
  },
};

addEventListener("pointerdown", () => (lastUsedPointer = true));
addEventListener("keydown", (event) => {
  lastUsedPointer = false;
  const isFree = drawnStage === "play" && !event.target.closest("dialog") && !(event.ctrlKey || event.metaKey || event.altKey);
  if (isFree && /^\d$/.test(event.key)) root.querySelector("#typed")?.focus();
  if (isFree && event.key.startsWith("Arrow") && !event.target.value) {
    event.preventDefault();
    moveCursor(root, event.key);
    draw();
  }
});
setInterval(() => !document.hidden && !feed.match.ended_by && draw(), TICK_MS);

startClock(page.now);
draw();
feed.start();
