// What is heard as the race moves on: sounds, and lines for a screen reader.
import { paragraph } from "../shared/dom.js";
import { gettext, ngettext } from "../shared/i18n.js";
import { play } from "./sound.js";
import { detail, ending, headline, outcome, revealInWords, sum, whyQueued } from "./words.js";

export class Announcer {
  /** @type {string | null} */
  #last = null;

  /** @param {HTMLElement} region */
  constructor(region) {
    this.region = region;
    region.setAttribute("aria-live", "assertive"); // a new ant must be read out at once
  }

  /**
   * A table that has not started has no `scene`.
   * @param {SpeedyAnts.AnyMatch} match @param {boolean} online @param {SpeedyAnts.Scene | null} scene
   */
  update(match, online, scene) {
    const [key, sound, words] = scene ? announcementFor(scene) : beforeStart(match, online);
    if (key === this.#last) return;
    if (this.#last !== null && sound) play(sound);
    this.#last = key;
    if (words) this.say(words);
  }

  /** @param {string} words */
  say(words) {
    this.region.replaceChildren(paragraph(words));
  }
}

/** @typedef {[key: string, sound: Parameters<typeof play>[0] | null, words: string]} Announcement */

/** @type {Announcement} */
const OFFLINE = ["offline", null, gettext("Reconnecting.")];

/** @param {SpeedyAnts.AnyMatch} match @param {boolean} online @returns {Announcement} */
function beforeStart(match, online) {
  if (match.ended_by) return ["over", "lost", `${headline(match)}. ${ending(match)}`];
  const { length } = match.players;
  return online
    ? [`seated ${length}`, "tick", ngettext("%(count)s at the table.", "%(count)s at the table.", length)]
    : OFFLINE;
}

/** @param {SpeedyAnts.Scene} scene @returns {Announcement} */
function announcementFor({ match, state, verdict, replay, secondsLeft, online, ruleset }) {
  const told = verdict
    ? `${sum(match, verdict)}. ${outcome(match, verdict).join("")}. ${detail(match, verdict, null, ruleset)}`
    : "";
  if (replay) return [`replay ${replay.turn}`, null, told];
  if (match.ended_by) {
    const isWinner = match.players.some(({ seat, place }) => seat === match.you && place === 1);
    return ["over", isWinner ? "victory" : "lost", `${headline(match)}. ${ending(match)}`];
  }
  if (!online) return OFFLINE;
  if (state.phase === "ready") return ["ready", "seated", gettext("The table is full. Say when you are ready.")];
  if (state.phase === "queued") return [`queued ${state.stopped_until}`, null, whyQueued(state)];
  if (state.phase === "held") return ["held", null, gettext("The site was interrupted. Play resumes shortly.")];
  if (state.phase === "countdown")
    return [`count ${Math.max(secondsLeft, 1)}`, "tick", String(Math.max(secondsLeft, 1))];
  if (state.phase === "race") {
    return state.grabbed
      ? [`grab ${state.round}`, "grab", ""]
      : [`ant ${state.round}`, "reveal", revealInWords(match, state)];
  }
  if (verdict?.void) return [`verdict ${state.round}`, "tick", told];
  const own = verdict?.grabs.find((grab) => grab.seat === match.you);
  return [
    `verdict ${state.round}`,
    own && verdict?.winner === match.you ? "won" : own && !own.right ? "wrong" : "lost",
    told,
  ];
}
