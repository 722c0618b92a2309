// Tells a screen reader what has changed.
import { gettext } from "../shared/i18n.js";
import { displayName } from "../shared/words.js";
import { promptFor } from "./controls.js";
import { hintInWords } from "./hint.js";
import { troublesOf } from "./panels.js";
import { replayCaption } from "./replay.js";
import { describeEntry, describeStep } from "./history.js";
import { actionLeft, capital, headline, listed, place, sides, tileName } from "./words.js";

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
    const names = listed(match.players.map(displayName));
    this.#sayIfNew("players", gettext("At the table: %(names)s.", { names }));
    if (match.status === "active" && match.you !== null) {
      this.#sayIfNew("troubles", troublesOf(match, match.state, match.you).join(". "));
      const tiles = listed(match.state.hand.map(tileName));
      this.#sayIfNew("hand", tiles ? gettext("You hold: %(tiles)s.", { tiles }) : gettext("You hold: nothing."));
    }
    this.#sayIfNew("headline", headline(match));
    if (replay) this.#sayIfNew("replay", replayCaption(match, history, replay));
    if (composer?.busy) return;
    this.#sayIfNew("draft", composer ? draftInWords(match, history, composer) : "");
    this.#sayIfNew("prompt", composer ? composer.error || (composer.hint ? hintInWords(composer.hint) : promptFor(composer)) : "");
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
  const deed = capital(describeStep(match, history, step));
  const done = step.openings
    ? gettext("%(deed)s at %(place)s, open to the %(sides)s.", { deed, place: place(step), sides: sides(step.openings) })
    : gettext("%(deed)s.", { deed });
  if (!actions_left.length) return done;
  return [done, gettext("Left: %(actions)s.", { actions: listed(actions_left.map(actionLeft)) })].join(" ");
}
