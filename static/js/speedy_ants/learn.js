// The Speedy Ants tutorial: the race page's own cards and tally, with no clock and no limit on tries.
import { find, pageData } from "../shared/dom.js";
import { gettext, ngettext } from "../shared/i18n.js";
import { focusFirst, isBrowserShortcut } from "../shared/keyboard.js";
import { announce } from "../shared/learn/announce.js";
import { Course, progressView } from "../shared/learn/course.js";
import { endingView } from "../shared/learn/ending.js";
import { html, nothing } from "../shared/lit.js";
import { showScreen } from "../shared/screen.js";
import { anthillView, moveCursor } from "./anthill.js";
import { antCard } from "./art.js";
import { tallyView } from "./tally.js";
import { colourName, revealInWords, seconds, sum } from "./words.js";

const PLAYERS = [gettext("Learner"), gettext("Rival")].map((username, seat) => ({ username, seat }));
const MATCH = /** @type {SpeedyAnts.Match} */ ({ you: 0, seats: 2, players: PLAYERS, options: { count: "table" } });
/** @type {Site.TutorialPage & { sums: SpeedyAnts.Sum[], ruleset: SpeedyAnts.Ruleset }} */
const page = pageData();
const root = find("#main");
const { sums, ruleset } = page;
const course = new Course(
  "learn-speedy-ants",
  sums.map(({ ant }) => ant.value),
  open,
);
/** @type {number | null} */
let grabbed = null;
let [shownAt, tookMs] = [0, 0];

function open() {
  [grabbed, shownAt] = [null, performance.now()];
  draw();
  focusFirst(root, ["h1"]);
}

/** @param {number} card */
function grab(card) {
  const { target } = sums[course.at];
  if (grabbed === target) return;
  if (card === target) course.pass({ neededRetry: grabbed !== null });
  [grabbed, tookMs] = [card, performance.now() - shownAt];
  draw();
  // Later than the press itself, which would take the focus back to the card.
  if (card === target) setTimeout(() => focusFirst(root, [".onward-sum"]));
}

function draw() {
  showScreen(course.isOver ? endView() : sumView(sums[course.at]), root);
}

/** @param {SpeedyAnts.Sum} sum */
function sumView({ goal, intro, ant, anthill, won, target }) {
  const right = grabbed === target;
  // Only the parts of a race that are drawn. A verdict that is `returned` does not give the right card away.
  const verdict =
    grabbed === null
      ? null
      : /** @type {Api.Verdict} */ ({
          ant,
          targets: [target],
          winner: right ? 0 : null,
          returned: !right,
          grabs: [{ seat: 0, card: grabbed, right }],
        });
  const state = /** @type {Api.RaceState} */ ({
    ant,
    anthill,
    won: right ? [[...won[0], ant], won[1]] : won,
    left: /** @type {number[]} */ ([]),
  });
  const scene = { match: MATCH, ruleset, state, verdict, grab };
  const title = right && verdict ? sum(MATCH, verdict) : goal;
  const words = right
    ? gettext("Right, in %(time)s. The ant is yours!", { time: seconds(tookMs) })
    : grabbed
      ? correction(ant, target)
      : intro;
  announce(grabbed ? `${title}. ${words}` : `${revealInWords(MATCH, state)} ${words}`);
  return html`
    <div class="race learn-race" data-ant=${ant.value}>
      <div class="side">
        ${progressView(course, [{ title: gettext("Learn the sum"), lessons: [...sums.keys()] }], page.links.leave)}
        <div class="sum-stage ${right ? "solved" : grabbed ? "astray" : ""}">
          ${antCard(ant)}
          <div>
            <h1 tabindex="-1">${title}</h1><p>${words}</p>
          </div>
          ${right ? html`<button class="button primary onward-sum" @click=${() => course.open(course.at + 1)}>${gettext("Next")}</button>` : nothing}
        </div>
        ${tallyView(scene)}
      </div>
      ${anthillView(scene, nothing)}
    </div>`;
}

/** @param {Api.Ant} ant @param {number} target */
function correction(ant, target) {
  const values = { card: String(grabbed), colour: colourName(ant.colour), value: ant.value };
  if (target === ant.value)
    return gettext("Not %(card)s. No %(colour)s ant has been won, so add nothing to %(value)s.", values);
  return ngettext(
    "Not %(card)s. The table has %(count)s %(colour)s ant, so work out %(value)s + %(count)s.",
    "Not %(card)s. The table has %(count)s %(colour)s ants, so work out %(value)s + %(count)s.",
    target - ant.value,
    values,
  );
}

const endView = () =>
  endingView(course, page, {
    // The last sum is the test: a race allows one grab.
    title: course.neededRetry
      ? gettext("Nearly there. In a race, only your first grab counts")
      : gettext("You are ready to race!"),
    pictures: sums.map(({ ant }) => antCard(ant)),
    points: [
      gettext("Grab the ant’s number, plus one for each ant of its colour already won."),
      gettext("Win all seven colours, or all five ants of one colour."),
    ],
    newMatch: { game: "speedy_ants", seats: 2 },
  });

addEventListener("keydown", (event) => {
  if (course.isOver || !event.key.startsWith("Arrow") || isBrowserShortcut(event)) return;
  event.preventDefault();
  moveCursor(root, event.key);
  draw();
});
open();
