// The Antsy tutorial: the match page's own board and controls, one goal at a time.
import { find, pageData } from "../../shared/dom.js";
import { gettext } from "../../shared/i18n.js";
import { focusFirst } from "../../shared/keyboard.js";
import { announce } from "../../shared/learn/announce.js";
import { Course, progressView } from "../../shared/learn/course.js";
import { endingView } from "../../shared/learn/ending.js";
import { html, nothing } from "../../shared/lit.js";
import { showScreen } from "../../shared/screen.js";
import { tilePicture } from "../art.js";
import { boardView, zoomView } from "../board.js";
import { Camera } from "../camera.js";
import { showsRondel, turnControls } from "../controls.js";
import { checklistView, openEnds } from "../panels.js";
import { likelyControls, listenForShortcuts } from "../shortcuts.js";
import { Attempt } from "./attempt.js";
import { pointAt } from "./next-control.js";

const PLAYERS = [gettext("Learner"), gettext("Rival")].map((username, seat) => ({ username, seat }));
const MAT_TOP = [
  { x: -1, y: -1 },
  { x: 1, y: 0 },
];
/** @type {Site.TutorialPage & { lessons: Antsy.Lesson[], ruleset: Api.Ruleset }} */
const page = pageData();
const root = find("#main");
const { lessons, ruleset } = page;
const chapters = [...new Set(lessons.map(({ chapter }) => chapter))].map((title) => ({
  title,
  lessons: [...lessons.keys()].filter((index) => lessons[index].chapter === title),
}));
const course = new Course(
  "learn-antsy",
  lessons.map(({ name }) => name),
  open,
);
/** @type {Attempt | null} */
let attempt = null;
/** @type {Camera} */
let camera;

function open() {
  const options = { ruleset: ruleset.name, isGuided: course.at === 0, mustConfirm: course.at === lessons.length - 1 };
  attempt = course.isOver ? null : new Attempt(lessons[course.at], onComposing, options);
  draw();
  focusFirst(root, ["h1"]);
}

function onComposing() {
  const focused = document.activeElement;
  const wasInTurn = focused?.closest(".dock, .target");
  if (attempt?.isSolved) course.pass();
  draw();
  if (!attempt || attempt.busy || attempt.error) return;
  if (wasInTurn || !focused?.isConnected || !attempt.isOpen) {
    focusFirst(root, [".verdict .primary", "[data-pointed]", ...likelyControls(attempt), "h1"]);
  }
}

function draw() {
  showScreen(attempt ? lessonView(attempt) : endView(), root);
  if (!attempt) return;
  const { control, words } = attempt.advice;
  pointAt(root, control);
  if (!attempt.busy) announce(attempt.error || words);
  /** @type {SVGSVGElement} */
  const board = find(".board", root);
  if (camera?.svg !== board) camera = new Camera(board);
  aimCamera(attempt.now.state);
}

/** A rival with no tiles is left out, so that the learner's own are large. @param {Api.State} state */
function aimCamera({ board, claims }) {
  const builders = new Set([0, ...board.map(({ seat }) => seat)]);
  const cells = [...MAT_TOP, ...board, ...claims.filter(({ seat }) => builders.has(seat))];
  camera.follow(cells, [], { underWay: false });
}

/** @param {Attempt} attempt */
function lessonView(attempt) {
  const {
    lesson,
    now: { state },
  } = attempt;
  const match = /** @type {Antsy.Match} */ ({ you: 0, players: PLAYERS, state });
  const scene = {
    match,
    ruleset,
    state,
    recent: [],
    composer: attempt.isOpen ? attempt : null,
    camera: () => camera,
    online: true,
  };
  const score = html`<div class="tally-up seat-0">${checklistView(ruleset, state.colonies[0])}${openEnds(state.colonies[0])}</div>`;
  return html`
    <div class="learn ${attempt.isOpen && showsRondel(attempt) ? "with-rondel" : ""}" data-lesson=${lesson.name}>
      <header class="coach">
        ${progressView(course, chapters, page.links.leave)}
        <h1 tabindex="-1" aria-describedby="intro">${lesson.goal}</h1>
        <p id="intro">${attempt.briefing}</p>
      </header>
      ${boardView(scene, [zoomView(scene), score])}
      <section class="dock" aria-label=${gettext("Controls")} aria-busy=${attempt.busy}>
        ${attempt.isOpen ? html`${turnControls({ ...scene, composer: attempt }, attempt.advice.words, nothing)}${helpView(attempt)}` : verdictView(attempt)}
      </section>
    </div>`;
}

/** @param {Attempt} attempt */
function helpView(attempt) {
  const isReady = attempt.now.progress === "solved";
  return html`
    <div class="commit helps">
      <button class="button" data-rapid aria-keyshortcuts="U" ?disabled=${!attempt.canUndo} @click=${() => attempt.undo()}>${gettext("Undo")}</button>
      ${
        isReady
          ? html`<button class="button primary" data-do="confirm" @click=${() => attempt.confirm()}>${gettext("Confirm turn")}</button>`
          : html`
        <button class="button" data-do="guide" ?disabled=${attempt.isGuided} @click=${() => attempt.guide()}>${gettext("Show me")}</button>
        <button class="link" @click=${() => course.open(course.at + 1)}>${gettext("Skip")}</button>`
      }
    </div>`;
}

/** @param {Attempt} attempt */
function verdictView(attempt) {
  const { isSolved } = attempt;
  const count = { number: course.at + 1, total: lessons.length };
  return html`
    <div class="verdict ${isSolved ? "solved" : "astray"}">
      <h2>
        <svg class="glyph" viewBox="-10 -10 20 20" aria-hidden="true"><path d=${isSolved ? "M-5 0-1.5 4 5-4" : "M-1-6-5-2-1 2M-5-2h6a4 4 0 0 1 0 8"}/></svg>
        ${isSolved ? gettext("Well done!") : gettext("Not quite")}<span class="help">${gettext("%(number)s of %(total)s", count)}</span>
      </h2>
      <p>${attempt.advice.words}</p>
      <button class="button primary large" @click=${() => (isSolved ? course.open(course.at + 1) : attempt.retry())}>
        ${isSolved ? gettext("Next") : gettext("Try again")}
      </button>
    </div>`;
}

const endView = () =>
  endingView(course, page, {
    title: gettext("You are ready to dig!"),
    pictures: ruleset.chambers.map(tilePicture),
    points: [
      gettext("A match begins with each player choosing a hill."),
      gettext("After Forage, a die picks the forbidden segment."),
      gettext("Tap a space where a tile won’t go to see why."),
      gettext("Against our bots, press Hint to see a good turn."),
    ],
    newMatch: /** @type {Api.CreateMatch} */ ({
      game: "antsy",
      turn_seconds: null,
      options: { ruleset: ruleset.name },
    }),
  });

listenForShortcuts(root, () => (attempt?.isOpen ? attempt : null));
open();
