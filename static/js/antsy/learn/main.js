// The Antsy tutorial: the match page's own board and controls, one goal at a time.
import { gettext } from "../../shared/i18n.js";
import { html, nothing } from "../../shared/lit.js";
import { showScreen } from "../../shared/screen.js";
import { tilePicture } from "../art.js";
import { boardView } from "../board.js";
import { Camera } from "../camera.js";
import { likelyControls, listenForComposing } from "../shortcuts.js";
import { showsRondel, turnDock } from "../controls.js";
import { focusFirst } from "../../shared/keyboard.js";
import { checklistView, openEnds } from "../panels.js";
import { announce } from "../../shared/learn/announce.js";
import { Attempt } from "./attempt.js";
import { Course, trailView } from "../../shared/learn/course.js";
import { endingView } from "../../shared/learn/ending.js";
import { pointAt } from "./next-control.js";

const PLAYERS = [gettext("Learner"), gettext("Rival")].map((username, seat) => ({ username, seat }));
const MAT_TOP = [{ x: -1, y: -1 }, { x: 1, y: 0 }];
const page = JSON.parse(document.getElementById("page-data").textContent);
const root = document.getElementById("main");
const { lessons, ruleset } = page;
const chapters = [...new Set(lessons.map(({ chapter }) => chapter))].map((title) => ({
  title, places: [...lessons.keys()].filter((place) => lessons[place].chapter === title),
}));
const course = new Course("learn-antsy", lessons.map(({ name }) => name), open);
let [attempt, camera] = [null, null];

function open() {
  const manner = { isGuided: course.at === 0, mustConfirm: course.at === lessons.length - 1 };
  attempt = course.isOver ? null : new Attempt(lessons[course.at], onComposing, manner);
  draw();
  focusFirst(root, ["h1"]);
}

function onComposing() {
  const focused = document.activeElement;
  const wasInTurn = focused.closest(".dock, .target");
  if (attempt?.isSolved) course.pass();
  draw();
  if (!attempt || attempt.busy || attempt.error) return;
  if (wasInTurn || !focused.isConnected || !attempt.isOpen) {
    focusFirst(root, [".verdict .primary", "[data-pointed]", ...likelyControls(attempt), "h1"]);
  }
}

function draw() {
  showScreen(attempt ? lessonView() : endView(), root);
  if (!attempt) return;
  const { control, words } = attempt.advice;
  pointAt(root, control);
  if (!attempt.busy) announce(attempt.error || words);
  const board = root.querySelector(".board");
  if (camera?.svg !== board) camera = new Camera(board);
  aimCamera(attempt.now.state);
}

/** A rival with no tiles is left out, so that the learner's own are large. */
function aimCamera({ board, claims }) {
  const builders = new Set([0, ...board.map(({ seat }) => seat)]);
  const cells = [...MAT_TOP, ...board, ...claims.filter(({ seat }) => builders.has(seat))];
  camera.follow(cells.map(({ x, y }) => ({ x, y })), [], { underWay: false });
}

function lessonView() {
  const { lesson, now: { state } } = attempt;
  const match = { you: 0, players: PLAYERS, state };
  const scene = { match, ruleset, state, recent: [], composer: attempt.isOpen ? attempt : null, camera: () => camera, online: true };
  const score = html`<div class="tally-up seat-0">${checklistView(ruleset, state.colonies[0])}${openEnds(state.colonies[0])}</div>`;
  return html`
    <div class="learn ${attempt.isOpen && showsRondel(attempt) ? "with-rondel" : ""}" data-lesson=${lesson.name}>
      <header class="coach">
        ${trailView(course, chapters, page.links.leave)}
        <h1 tabindex="-1" aria-describedby="intro">${lesson.goal}</h1>
        <p id="intro">${attempt.briefing}</p>
      </header>
      ${boardView(scene, score)}
      <section class="dock" aria-label=${gettext("Controls")} aria-busy=${attempt.busy}>
        ${attempt.isOpen ? html`${turnDock(scene, { words: attempt.advice.words, commit: nothing })}${helpView()}` : verdictView()}
      </section>
    </div>`;
}

function helpView() {
  const isReady = attempt.now.progress === "solved";
  return html`
    <div class="commit helps">
      <button class="button" data-rapid aria-keyshortcuts="U" ?disabled=${!attempt.canUndo} @click=${() => attempt.undo()}>${gettext("Undo")}</button>
      ${isReady ? html`<button class="button primary" data-do="confirm" @click=${() => attempt.confirm()}>${gettext("Confirm turn")}</button>` : html`
        <button class="button" data-do="guide" ?disabled=${attempt.isGuided} @click=${() => attempt.guide()}>${gettext("Show me")}</button>
        <button class="link" @click=${() => course.open(course.at + 1)}>${gettext("Skip")}</button>`}
    </div>`;
}

function verdictView() {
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

const endView = () => endingView(course, page, {
  title: gettext("You are ready to dig!"),
  pictures: ruleset.chambers.map(tilePicture),
  points: [
    gettext("A match begins with each player choosing a hill."),
    gettext("Salvage takes a tile from the discards, and Decree forbids a segment."),
    gettext("Tap a space where a tile won’t go to see why."),
    gettext("Against our bots, press Hint to see a good turn."),
  ],
  wish: { game: "antsy", turn_seconds: null },
});

listenForComposing(root, () => (attempt?.isOpen ? attempt : null));
open();
