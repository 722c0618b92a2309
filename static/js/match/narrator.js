// Tells a screen reader what has changed.
import { promptFor } from "./dock.js";
import { troublesOf } from "./panels.js";
import { replayCaption } from "./replay.js";
import { describeEntry, describeStep } from "./story.js";
import { actionName, capital, headline, listed, place, sides, tileName } from "./words.js";

const KEPT_LINES = 12;

export class Narrator {
  #entriesTold;
  #lastSaid = {};

  constructor(region, match) {
    this.region = region;
    this.#entriesTold = match.turn;
  }

  update({ match, history, composer, replay }) {
    if (history.length < match.turn) return; // what happened comes before whose turn it is
    for (const entry of history.slice(this.#entriesTold)) this.#say(describeEntry(match, history, entry));
    this.#entriesTold = history.length;
    this.#sayIfNew("players", `At the table: ${listed(match.players.map((player) => player.username))}.`);
    if (match.status === "active" && match.you !== null) {
      this.#sayIfNew("troubles", troublesOf(match, match.state, match.you).join(". "));
      this.#sayIfNew("hand", `You hold: ${listed(match.state.hand.map(tileName)) || "nothing"}.`);
    }
    this.#sayIfNew("headline", headline(match));
    if (replay) this.#sayIfNew("replay", replayCaption(match, history, replay));
    if (composer?.busy) return;
    this.#sayIfNew("draft", composer ? draftInWords(match, history, composer) : "");
    this.#sayIfNew("prompt", composer ? composer.error || promptFor(composer) : "");
  }

  #sayIfNew(topic, text) {
    if (text && text !== this.#lastSaid[topic]) this.#say(text);
    this.#lastSaid[topic] = text;
  }

  #say(text) {
    this.region.append(Object.assign(document.createElement("p"), { textContent: text }));
    if (this.region.childElementCount > KEPT_LINES) this.region.firstElementChild.remove();
  }
}

function draftInWords(match, history, { now: { step, actions_left } }) {
  if (!step) return "";
  const where = step.openings ? ` at ${place(step)}, open to the ${sides(step.openings)}` : "";
  const left = listed(actions_left.map((action) => `${action.times} ${actionName(action)}`));
  return `${capital(describeStep(match, history, step))}${where}.${left ? ` Left: ${left}.` : ""}`;
}
