// A puzzle, on the match page's own board and controls.
import { find, pageData } from "../../shared/dom.js";
import { gettext, language } from "../../shared/i18n.js";
import { focusFirst } from "../../shared/keyboard.js";
import { announce } from "../../shared/learn/announce.js";
import { html, nothing } from "../../shared/lit.js";
import { showScreen } from "../../shared/screen.js";
import { capital } from "../../shared/words.js";
import { seatMark, tilePicture } from "../art.js";
import { boardView, cellsOf, zoomView } from "../board.js";
import { Camera } from "../camera.js";
import { promptFor, showsRondel, turnControls } from "../controls.js";
import { checklistView, openEnds } from "../panels.js";
import { likelyControls, listenForShortcuts } from "../shortcuts.js";
import { tileName } from "../words.js";
import { Sitting } from "./sitting.js";
import { giveUp, nicknameView, verdictView, verdictWords } from "./verdict.js";

const GOALS = {
  finish: [gettext("Finish your colony this turn"), gettext("Seven chambers, no open end and no harmed tile.")],
  close: [gettext("Close every open end"), gettext("In one turn. You need not have every chamber.")],
  stop: [gettext("Stop the leader"), gettext("They move next. Leave them no way to finish.")],
};
/** @type {Antsy.PuzzlePage} */
const page = pageData();
const root = find("#main");
const { puzzle, ruleset, links } = page;
const you = puzzle.state.to_move ?? 0;
/** Whose colony the goal is about. */
const subject = puzzle.leader?.seat ?? you;
const players = puzzle.state.colonies.map(({ seat }) => ({
  seat,
  username: seat === you ? gettext("Solver") : seat === subject ? gettext("Leader") : gettext("Rival"),
}));
const match = /** @type {Antsy.Match} */ ({ you, players, state: puzzle.state });
const sitting = new Sitting(puzzle, onChange, { isReplay: location.pathname === links.run });
const isComposing = () => sitting.isOpen && !sitting.waiting;
/** @type {Camera} */
let camera;

function onChange() {
  const focused = document.activeElement;
  const wasInTurn = focused?.closest(".dock, .target");
  draw();
  const { composer } = sitting;
  if (composer.busy || composer.error) return;
  if (wasInTurn || !focused?.isConnected || !isComposing()) {
    focusFirst(root, ["#nickname", ".verdict .primary", ...likelyControls(composer), "h1"]);
  }
}

function draw() {
  const { composer, shown } = sitting;
  showScreen(puzzleView(), root);
  const said = sitting.isOpen ? promptFor(composer) : Object.values(verdictWords(sitting, match)).join(". ");
  if (!composer.busy) announce(composer.error || said);
  camera ??= new Camera(find(".board", root));
  const { hills, board, claims } = shown.state;
  const colony = [...hills, ...board, ...claims].filter(({ seat }) => seat === subject);
  const inPlay = [...(isComposing() ? composer.targets : []), ...cellsOf([...composer.steps, ...shown.steps])];
  const rondel = puzzle.leader ? [{ x: 0, y: 0 }] : []; // it shows what the leader may choose
  camera.follow([...colony, ...inPlay, ...rondel], [], { underWay: false });
}

function puzzleView() {
  const { composer, attempt, solution } = sitting;
  const { state, steps } = sitting.shown;
  const isShort = attempt && !attempt.solved && !attempt.reply && !solution;
  const scene = {
    match,
    ruleset,
    state,
    recent: isShort ? leftUndone(state) : cellsOf(steps),
    composer: isComposing() ? composer : null,
    camera: () => camera,
    online: true,
  };
  const colony = state.colonies[subject];
  const score = html`<div class="tally-up seat-${subject}">${seatMark(subject)}${checklistView(ruleset, colony)}${openEnds(colony)}</div>`;
  const [goal, terms] = GOALS[puzzle.goal];
  const controls = () => turnControls({ ...scene, composer }, promptFor(composer), nothing);
  return html`
    <div class="learn puzzle" data-puzzle=${puzzle.id}>
      <header class="coach">
        ${menuView()}
        <h1 tabindex="-1" aria-describedby="intro">${goal}</h1>
        <p id="intro">${terms} <a href=${links.rules} target="_blank">${gettext("Rules")}</a></p>
        ${puzzle.leader ? tilesView(gettext("They hold"), puzzle.leader.hand, subject) : nothing}
        ${tilesView(gettext("Discards"), [...new Set(state.discards)].sort(), you)}
      </header>
      ${boardView(scene, [zoomView(scene), score])}
      <section class="dock" aria-label=${gettext("Controls")} aria-busy=${composer.busy}>
        ${sitting.waiting ? nicknameView(sitting, page) : sitting.isOpen ? [controls(), commitView()] : verdictView(sitting, match, page)}
      </section>
    </div>`;
}

/** The cells that keep a turn from its goal. @param {Api.State} state */
const leftUndone = ({ claims, board }) =>
  [...claims, ...board.filter(({ hazard }) => hazard && puzzle.goal === "finish")].filter(({ seat }) => seat === you);

function menuView() {
  const { standing } = sitting;
  const day =
    puzzle.date && !page.is_today
      ? new Date(puzzle.date).toLocaleDateString(language, { day: "numeric", month: "short", timeZone: "UTC" })
      : null;
  const figures = standing && [
    html`<span>${gettext("Rating")} <b>${standing.rating}</b></span>`,
    html`<span>${gettext("Streak")} <b>${standing.streak.current}</b></span>`,
  ];
  return html`
    <nav class="puzzle-menu" aria-label=${gettext("Puzzles")}>
      ${links.earlier ? html`<a class="icon" rel="nofollow" href=${links.earlier} aria-label=${gettext("The day before")} title=${gettext("The day before")}>‹</a>` : nothing}
      ${day ? html`<strong>${day}</strong>` : nothing}
      <a href=${links.daily} aria-current=${page.is_today ? "page" : "false"}>${gettext("Today")}</a>
      <a href=${links.run} aria-current=${location.pathname === links.run ? "page" : "false"}>${gettext("Endless")}</a>
      <span class="figures">${figures ?? html`<a href=${links.learn}>${gettext("Learn to play")}</a>`}</span>
      <a class="icon" href=${links.leave} aria-label=${gettext("Leave the puzzles")} title=${gettext("Leave the puzzles")}>
        <svg class="glyph" viewBox="-10 -10 20 20" aria-hidden="true"><path d="M-6-6 6 6M6-6-6 6"/></svg>
      </a>
    </nav>`;
}

/** @param {string} label @param {Api.Tile[]} tiles @param {number} seat */
function tilesView(label, tiles, seat) {
  /** @param {Api.Tile} tile */
  const tileView = (tile) =>
    html`<span role="img" aria-label=${tileName(tile)} title=${capital(tileName(tile))}>${tilePicture(tile)}</span>`;
  return html`<div class="in-sight seat-${seat}"><span class="help">${label}</span>${tiles.length ? tiles.map(tileView) : gettext("None yet.")}</div>`;
}

function commitView() {
  const { composer } = sitting;
  if (showsRondel(composer) && composer.steps.length) return nothing;
  const quit = html`<button class="link" @click=${() => giveUp(sitting)}>${sitting.hasEnded ? gettext("Show a solution") : gettext("Give up")}</button>`;
  return html`
    <div class="commit helps">
      ${
        composer.steps.length
          ? html`
        <button class="button" data-rapid aria-keyshortcuts="U" @click=${() => composer.undo()}>${gettext("Undo")}</button>
        <button class="button primary" data-do="confirm" @click=${() => sitting.confirm()}>${gettext("Confirm turn")}</button>`
          : quit
      }
    </div>`;
}

listenForShortcuts(root, () => (isComposing() ? sitting.composer : null));
draw();
focusFirst(root, ["h1"]);
