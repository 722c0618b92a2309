// The review of an Antsy match: holds the parts together and redraws when any of them changes.
import { find, pageData } from "../../shared/dom.js";
import { gettext, pgettext } from "../../shared/i18n.js";
import { isBrowserShortcut } from "../../shared/keyboard.js";
import { html, render } from "../../shared/lit.js";
import { Replay, stepButtons } from "../../shared/replay.js";
import { boardView, cellsOf, zoomView } from "../board.js";
import { Camera } from "../camera.js";
import { headline } from "../words.js";
import { chartView, legendView } from "./chart.js";
import { Job } from "./job.js";
import { momentsView, playersView, progressView } from "./summary.js";
import { sidesView, turnView } from "./turn.js";
import { costOf, describePoint, momentAt, pointOf } from "./words.js";

const MAT_CORNERS = [
  { x: -1, y: -1 },
  { x: 1, y: 1 },
];
/** @type {Record<string, number>} */
const STEP_KEYS = { ArrowLeft: -1, ArrowRight: 1 };
/** @type {Antsy.ReviewPage} */
const page = pageData();
const { match, history } = page;
const root = find("#main");
/** @param {string} text */
const announce = (text) => (find("#announcer").textContent = text);
const replay = new Replay({ match, path: `/matches/${match.id}` }, draw);
const job = new Job(page.review, onProgress);
/** @type {Camera} */
let camera;
/** @type {Antsy.Side} */
let side = "played";
let hasChosen = false;
let bookmarking = 0;

/** @param {number} turn */
function goTo(turn) {
  if (turn !== replay.wanted) side = "played";
  hasChosen = true;
  replay.goTo(turn);
  draw();
  clearTimeout(bookmarking); // browsers limit how often the address may change
  bookmarking = setTimeout(() => window.history.replaceState(null, "", `#${replay.wanted}`), 300);
}

/** @param {number} turn */
function step(turn) {
  goTo(turn);
  announce(describePoint({ match, history, review: job.review }, replay.wanted));
}

/** @param {number} turn */
function open(turn) {
  goTo(turn);
  find("#turn").focus({ preventScroll: true });
  for (const part of ["#turn", ".viewport"]) find(part).scrollIntoView({ block: "nearest" });
}

/** @param {Antsy.Side} chosen */
function show(chosen) {
  side = chosen;
  draw();
  find(".viewport").scrollIntoView({ block: "nearest" });
}

function onProgress() {
  if (job.review.status === "done") announce(gettext("The review is ready."));
  if (job.review.status === "failed" && !job.isAsking) announce(gettext("The review stopped"));
  openCostliest();
  draw();
}

/** Opens the turn that cost most, preferring the viewer's own. */
function openCostliest() {
  /** @param {Antsy.Moment} moment */
  const cost = (moment) => costOf(moment) + (moment.seat === match.you ? 1 : 0);
  const [costliest] = job.review.moments.toSorted((a, b) => cost(b) - cost(a));
  if (costliest && !hasChosen) replay.goTo(pointOf(costliest));
}

function draw() {
  const { review } = job;
  const moment = momentAt(review, replay.wanted);
  const state = !moment ? replay.state : side === "before" ? moment.before : moment[side].state;
  const steps = (!moment ? history[replay.turn - 1]?.steps : side === "before" ? [] : moment[side].steps) ?? [];
  const scene = {
    match,
    history,
    review,
    job,
    replay,
    moment,
    side,
    state,
    goTo,
    open,
    show,
    recent: cellsOf(steps),
    ruleset: page.ruleset,
    links: page.links,
    mayAsk: page.may_ask,
    online: true,
    camera: () => camera,
  };
  render(
    html`
    <div class="review">
      <header class="title">
        <h1>${pgettext("title", "Review")}</h1><span class="help clipped">${headline(match)}</span>
        <a href=${page.links.match}>${gettext("Back to the match")}</a>
      </header>
      <div class="stage showing-${moment ? side : "turn"}">
        ${boardView(scene, [zoomView(scene), sidesView(scene)])}
        <section class="course" aria-label=${gettext("Winning chances")}>
          ${chartView(scene)}${legendView(scene)}
          <div class="buttons">${stepButtons({ wanted: replay.wanted, length: replay.length, goTo: step }, "turn")}</div>
        </section>
      </div>
      <div class="findings">${progressView(scene)}${turnView(scene)}${momentsView(scene)}${playersView(scene)}</div>
    </div>`,
    root,
  );
  root.dataset.turn = String(moment ? replay.wanted : replay.turn);
  aimCamera(scene);
}

/**
 * Frames the played and the better turn together, so that the board holds still while they are compared.
 * @param {Antsy.ReviewScene} scene
 */
function aimCamera({ moment, state, recent }) {
  camera ??= new Camera(find(".board"));
  const choices = moment ? [moment.played, moment.better] : [];
  const states = moment ? [moment.before, ...choices.map((choice) => choice.state)] : [state];
  const touched = cellsOf(choices.flatMap((choice) => choice.steps));
  const occupied = states.flatMap((each) => [...each.hills, ...each.board, ...each.claims]);
  const colony = moment ? occupied.filter((cell) => cell.seat === moment.seat) : [];
  // With a row to spare above, where the switch between them lies.
  const focus = [...colony, ...touched, ...touched.map(({ x, y }) => ({ x, y: y - 1 }))];
  camera.follow([...MAT_CORNERS, ...occupied, ...(moment ? focus : recent)], focus, { underWay: false });
}

addEventListener("keydown", (event) => {
  if (!(event.key in STEP_KEYS) || isBrowserShortcut(event) || event.target.closest("input, .board")) return;
  step(replay.wanted + STEP_KEYS[event.key]);
});

const bookmark = location.hash.match(/^#(\d+)$/);
if (bookmark) goTo(Number(bookmark[1]));
openCostliest();
draw();
if (job.review.status === "unrequested" && page.may_ask) job.ask();
else job.follow();
