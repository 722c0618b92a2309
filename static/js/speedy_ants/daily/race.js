// A daily run, on the race page's own stage and cards.
import { find, pageData } from "../../shared/dom.js";
import { gettext } from "../../shared/i18n.js";
import { focusFirst } from "../../shared/keyboard.js";
import { html, nothing } from "../../shared/lit.js";
import { showScreen } from "../../shared/screen.js";
import { Announcer } from "../announcer.js";
import { anthillView, focusCard, steer } from "../anthill.js";
import { slowConnectionView } from "../connection.js";
import { Grabber } from "../grabber.js";
import { briefingView } from "../overlays.js";
import { toggleSound } from "../sound.js";
import { stageView, typingView } from "../stage.js";
import { tallyView } from "../tally.js";
import { lanesView } from "./lanes.js";
import { Line } from "./line.js";

const [TICK_MS, LINGER_MS, ROUND_MS] = [100, 1500, 20_000];
const HARMLESS = ["too_late", "already_grabbed", "already_ready", "match_not_active"];
/** @type {{ run: Api.DailyRun, ruleset: SpeedyAnts.Ruleset, links: Site.Scene["links"] }} */
const { run, ruleset, links } = pageData();
const root = find("#main");
// Only the parts of a match that are drawn.
const match = /** @type {SpeedyAnts.Match} */ ({
  you: 0,
  seats: 1,
  ended_by: null,
  players: [{ ...run.player, seat: 0 }],
  options: { count: "table", typing: run.typing },
});
const line = new Line(`/ws/daily-race/runs/${run.id}`, onFrame, onCut);
const grabber = new Grabber({ match, send: (frame) => line.send(frame) });
const announcer = new Announcer(find("#announcer"));
let { splits } = run;
/** @type {Api.Line[]} */
let connections = [];
let [error, drawnStage, endsAt, hasBegun] = ["", "", 0, false];
let lastUsedPointer = matchMedia("(pointer: coarse)").matches;

/** @param {Api.DailyRunServerFrame} frame @param {boolean} isFirst */
function onFrame(frame, isFirst) {
  if (frame.type === "run") {
    const { state, ms_left } = frame;
    // The frame after the last verdict hides the anthill, which stays in view until the result.
    if (match.state?.phase === "over") return;
    [match.state, splits, endsAt, error] = [state, frame.splits, performance.now() + (ms_left ?? 0), ""];
    hasBegun ||= state.round > 0 || state.phase !== "ready";
    if (state.phase === "over") setTimeout(() => location.reload(), isFirst ? 0 : LINGER_MS);
    else if (isFirst && ms_left && !document.hidden) ready(); // an ant's clock is running
  } else if (frame.type === "reveal") {
    grabber.reveal(frame);
    endsAt = performance.now() + ROUND_MS;
    /** @type {HTMLFormElement | null} */ (root.querySelector(".typing"))?.reset();
  } else if (frame.type === "verdict") {
    grabber.decided();
  } else if (frame.type === "connections") {
    connections = frame.players;
  } else if (frame.type === "error" && !HARMLESS.includes(frame.code)) {
    error = frame.detail;
    grabber.forget();
  }
  draw();
}

function onCut() {
  grabber.forget();
  draw();
}

function ready() {
  line.send({ type: "ready" });
}

function draw() {
  const { state } = grabber;
  if (!state)
    return showScreen(html`<div class="page"><p class="note" role="status">${gettext("Connecting…")}</p></div>`, root);
  const msLeft = Math.max(endsAt - performance.now(), 0);
  const isWaiting = state.phase === "ready";
  const scene = /** @type {SpeedyAnts.Scene} */ (
    /** @type {Partial<SpeedyAnts.Scene>} */ ({
      ...commands,
      match,
      state,
      ruleset,
      links,
      connections,
      error: isWaiting ? "" : error,
      history: [],
      online: line.online,
      userId: run.player.id,
      verdict: ["pause", "over"].includes(state.phase) ? state.verdict : null,
      secondsLeft: Math.ceil(msLeft / 1000),
      isPlaying: true,
    })
  );
  const lanes = lanesView(splits, run.rival, state.phase === "race" ? ROUND_MS - msLeft : null, ruleset.practice_ants);
  showScreen(
    html`
      <div class="race">
        <div class="side">${stageView(scene, captions(state))}${tallyView(scene)}<div>${lanes}</div>${typingView(scene)}</div>
        ${anthillView(scene, isWaiting ? coverView(scene) : nothing)}
      </div>`,
    root,
  );
  Object.assign(root.dataset, { phase: state.phase, round: state.round });
  if (!isWaiting) announcer.update(match, line.online, scene);
  followWithFocus(isWaiting ? "ready" : "play");
}

/** Undefined leaves them to the stage. @param {Api.RaceState} state */
function captions({ phase, grabbed, card }) {
  if (!line.online) return [gettext("Reconnecting…"), gettext("Your run is kept")];
  if (phase === "race" && grabbed) return [gettext("You grabbed %(card)s", { card: String(card) })];
  if (phase !== "ready") return undefined;
  return [
    gettext("Daily race"),
    run.kind === "counted" ? gettext("Your one counted try") : gettext("Not for the board"),
  ];
}

/** @param {SpeedyAnts.Scene} scene */
function coverView(scene) {
  const { verdict } = scene.state;
  const why = scene.secondsLeft
    ? gettext("An ant is out, perhaps in another tab, and its clock is running.")
    : verdict?.void
      ? gettext("The site was interrupted. That ant is swapped for another, and costs you nothing.")
      : verdict?.grabs.length === 0
        ? gettext("Time ran out on the last ant, so the next one waits for you.")
        : gettext("Your run is kept, and the clock has stopped.");
  const resuming = html`<p>${why}</p><p class="help">${gettext("After a break, the cards are laid out afresh.")}</p>`;
  return html`
    <div class="cover"><div class="card">
      <h2 tabindex="-1">${hasBegun ? gettext("Carry on?") : gettext("Ready?")}</h2>
      ${hasBegun ? resuming : briefingView(scene)}
      ${error ? html`<p class="note error" role="alert">${error}</p>` : slowConnectionView(scene)}
      <div class="buttons">
        <button class="button primary large" data-first aria-disabled=${!line.online} @click=${ready}>${gettext("I’m ready")}</button>
      </div>
    </div></div>`;
}

/** @param {string} stage */
function followWithFocus(stage) {
  if (stage === drawnStage) return;
  drawnStage = stage;
  if (stage === "ready") focusFirst(root, ["[data-first]"]);
  else if (lastUsedPointer) return;
  else if (run.typing) focusFirst(root, ["#typed"]);
  else focusCard(root);
}

const commands = {
  /** @param {number} card @param {number} at */
  grab(card, at) {
    grabber.grab(card, at);
    draw();
  },
  /** @param {string} words */
  showError(words) {
    error = words;
    announcer.say(words);
  },
  toggleSound,
};

addEventListener("pointerdown", () => (lastUsedPointer = true));
addEventListener("keydown", (event) => {
  lastUsedPointer = false;
  if (drawnStage === "play" && steer(root, event)) draw();
});
setInterval(() => document.hidden || draw(), TICK_MS);
draw();
