// Tells a screen reader what has changed.
import { paragraph } from "../shared/dom.js";
import { gettext } from "../shared/i18n.js";
import { capital, displayName, listed } from "../shared/words.js";
import { promptFor } from "./controls.js";
import { hintInWords } from "./hint.js";
import { describeEntry, describeStep } from "./history.js";
import { threatsTo } from "./panels.js";
import { replayCaption } from "./replay.js";
import { actionLeft, headline, place, sides, tileName } from "./words.js";

const KEPT_LINES = 12;

export class Announcer {
  #entriesTold;
  /** @type {Record<string, string>} */
  #lastSaid = {};

  /** @param {HTMLElement} region @param {Api.Match} match */
  constructor(region, match) {
    this.region = region;
    this.#entriesTold = match.turn;
  }

  /** @param {Pick<Antsy.Scene, "history" | "composer" | "replay"> & { match: Antsy.AnyMatch }} scene */
  update({ match, history, composer, replay }) {
    if (history.length < match.turn) return; // what happened comes before whose turn it is
    if (match.state)
      for (const entry of history.slice(this.#entriesTold)) this.#say(describeEntry(match, history, entry));
    this.#entriesTold = history.length;
    const names = listed(match.players.map(displayName));
    this.#sayIfNew("players", gettext("At the table: %(names)s.", { names }));
    if (match.state && match.status === "active" && match.you !== null) {
      this.#sayIfNew("threats", threatsTo(match, match.state, match.you).join(". "));
      const tiles = listed(match.state.hand?.map(tileName) ?? []);
      this.#sayIfNew("hand", tiles ? gettext("You hold: %(tiles)s.", { tiles }) : gettext("You hold: nothing."));
    }
    this.#sayIfNew("headline", headline(match));
    if (!match.state) return;
    if (replay) this.#sayIfNew("replay", replayCaption(match, history, replay));
    if (composer?.busy) return;
    this.#sayIfNew("draft", composer ? draftInWords(match, history, composer) : "");
    this.#sayIfNew(
      "prompt",
      composer ? composer.error || (composer.hint ? hintInWords(composer.hint) : promptFor(composer)) : "",
    );
  }

  /** @param {string} topic @param {string} text */
  #sayIfNew(topic, text) {
    if (text && text !== this.#lastSaid[topic]) this.#say(text);
    this.#lastSaid[topic] = text;
  }

  /** @param {string} text */
  #say(text) {
    this.region.append(paragraph(text));
    if (this.region.childElementCount > KEPT_LINES) this.region.firstElementChild?.remove();
  }
}

/** @param {Antsy.Match} match @param {Antsy.Entry[]} history @param {{ now: Antsy.Frame }} composer */
function draftInWords(match, history, { now: { step, actions_left } }) {
  if (!step) return "";
  const action = capital(describeStep(match, history, step));
  const done = step.openings
    ? gettext("%(deed)s at %(place)s, open to the %(sides)s.", {
        deed: action,
        place: place(step),
        sides: sides(step.openings),
      })
    : gettext("%(deed)s.", { deed: action });
  if (!actions_left.length) return done;
  return [done, gettext("Left: %(actions)s.", { actions: listed(actions_left.map(actionLeft)) })].join(" ");
}
