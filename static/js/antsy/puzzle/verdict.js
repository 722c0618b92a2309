// What takes the controls' place: why a try failed, the result to share, a solution, or the call for a nickname.
import { ask } from "../../shared/dialog.js";
import { fieldsOf } from "../../shared/dom.js";
import { gettext } from "../../shared/i18n.js";
import { html, nothing } from "../../shared/lit.js";
import { shareControl } from "../../shared/share.js";
import { capital, listed } from "../../shared/words.js";
import { describeStep } from "../history.js";

/** @import { Sitting } from "./sitting.js" */

/** @param {Antsy.Match} match @param {Antsy.Step[]} steps */
function inWords(match, steps) {
  // A step that names a cell is described by who laid what there.
  const laid = match.state.board.map((tile) => ({ seat: tile.seat, steps: [tile] }));
  const earlier = /** @type {Antsy.Entry[]} */ (/** @type {unknown} */ (laid));
  return listed(steps.map((step) => describeStep(match, earlier, step)));
}

/** @param {Sitting} sitting @param {Antsy.Match} match */
export function verdictWords({ attempt, solution, result }, match) {
  if (solution) {
    const counts = { solving: solution.solving, turns: solution.turns };
    const rarity = gettext("Turns that work: %(solving)s of %(turns)s.", counts);
    return { title: gettext("A solution"), text: `${capital(inWords(match, solution.solution))}. ${rarity}` };
  }
  if (attempt && !attempt.solved) {
    const reply = attempt.reply && gettext("They %(deeds)s.", { deeds: inWords(match, attempt.reply.steps) });
    return { title: gettext("Not quite"), text: [...attempt.reasons, reply ?? ""].join(" ").trim() };
  }
  return { title: attempt || result?.status === "solved" ? gettext("Solved!") : gettext("You gave up"), text: "" };
}

/** @param {Sitting} sitting */
export async function giveUp(sitting) {
  const cost = sitting.puzzle.date
    ? gettext("You will see a solution, and this puzzle will not count for your streak.")
    : gettext("You will see a solution, and this puzzle will not count as solved.");
  if (sitting.hasEnded || (await ask(gettext("Give up?"), [cost], gettext("Show a solution")))) sitting.showSolution();
}

/** @param {Sitting} sitting @param {Antsy.Match} match @param {Antsy.PuzzlePage} page */
export function verdictView(sitting, match, { links, has_account }) {
  const { attempt, solution, result, composer } = sitting;
  const { title, text } = verdictWords(sitting, match);
  const isWrong = attempt && !attempt.solved && !solution;
  const isSolved = !solution && (attempt ? attempt.solved : result?.status === "solved");
  const change = result?.rating_change ?? null;
  const onward = html`
    <div class="commit">
      ${
        solution
          ? html`<button class="button" @click=${() => sitting.tryAgain()}>${gettext("Play it again")}</button>`
          : html`<button class="button" @click=${() => giveUp(sitting)}>${sitting.hasEnded ? gettext("Show a solution") : gettext("Give up")}</button>`
      }
      ${
        isWrong
          ? html`<button class="button primary" @click=${() => sitting.tryAgain()}>${gettext("Try again")}</button>`
          : html`<a class="button primary" href=${links.run}>${gettext("Next puzzle")}</a>`
      }
    </div>`;
  return html`
    <div class="verdict ${isSolved ? "solved" : isWrong ? "astray" : ""}">
      <h2>${title}${change === null ? nothing : html`<span class="help">${(result?.tries ?? 0) < 2 ? gettext("Rating") : gettext("Rating, by your first try")} <b class=${change < 0 ? "loss" : "gain"}>${change < 0 ? "−" : "+"}${Math.abs(change)}</b></span>`}</h2>
      ${text ? html`<p>${text}</p>` : nothing}
      ${result?.share && !isWrong ? shareControl(result.share) : nothing}
      ${has_account || isWrong ? nothing : html`<p class="help"><a href=${links.sign_up}>${gettext("Sign up to keep your streak on any device.")}</a></p>`}
      ${composer.error ? html`<p class="prompt error">${composer.error}</p>` : nothing}
      ${onward}
    </div>`;
}

/** @param {Sitting} sitting @param {Antsy.PuzzlePage} page */
export function nicknameView(sitting, { links }) {
  /** @param {SubmitEvent} event */
  const submit = (event) => {
    event.preventDefault();
    sitting.becomeGuest(fieldsOf(event.target).nickname.value);
  };
  return html`
    <form class="verdict" @submit=${submit}>
      <label for="nickname"><strong>${gettext("A nickname is all you need")}</strong></label>
      <input id="nickname" name="nickname" required maxlength="20" autocomplete="nickname">
      ${sitting.composer.error ? html`<p class="prompt error">${sitting.composer.error}</p>` : nothing}
      <p class="help">${gettext("It keeps your streak and rating.")} <a href=${links.sign_in}>${gettext("Sign in")}</a></p>
      <div class="commit">
        <button class="button" type="button" @click=${() => sitting.goBack()}>${gettext("Back")}</button>
        <button class="button primary">${gettext("Go on")}</button>
      </div>
    </form>`;
}
