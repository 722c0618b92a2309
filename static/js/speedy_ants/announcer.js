// What is heard as the race moves on: sounds, and lines for a screen reader.
import { gettext, ngettext } from "../shared/i18n.js";
import { play } from "./sound.js";
import { detail, ending, headline, outcome, revealInWords, sum } from "./words.js";

export class Cues {
  #last = null;

  constructor(region) {
    this.region = region;
    region.setAttribute("aria-live", "assertive"); // an ant cannot wait its turn to be read
  }

  update(scene) {
    const [key, sound, words] = cueFor(scene);
    if (key === this.#last) return;
    if (this.#last !== null && sound) play(sound);
    this.#last = key;
    if (words) this.say(words);
  }

  say(words) {
    this.region.replaceChildren(Object.assign(document.createElement("p"), { textContent: words }));
  }
}

function cueFor({ match, state, verdict, replay, secondsLeft, online, ruleset }) {
  const told = verdict ? `${sum(match, verdict)}. ${outcome(match, verdict).join("")}. ${detail(match, verdict, null, ruleset)}` : "";
  if (replay) return [`replay ${replay.turn}`, null, told];
  if (match.ended_by) {
    const isWinner = match.players[match.you]?.place === 1;
    return ["over", isWinner ? "victory" : "lost", `${headline(match)}. ${ending(match)}`];
  }
  if (!online) return ["offline", null, gettext("Reconnecting.")];
  if (!state) return [`seated ${match.players.length}`, "tick", ngettext("%(count)s at the table.", "%(count)s at the table.", match.players.length)];
  if (state.phase === "ready") return ["ready", "seated", gettext("The table is full. Say when you are ready.")];
  if (state.phase === "held") return ["held", null, gettext("The site was interrupted. Play resumes shortly.")];
  if (state.phase === "countdown") return [`count ${Math.max(secondsLeft, 1)}`, "tick", String(Math.max(secondsLeft, 1))];
  if (state.phase === "race") {
    return state.grabbed ? [`grab ${state.round}`, "grab", ""] : [`ant ${state.round}`, "reveal", revealInWords(match, state)];
  }
  const own = verdict.grabs.find((grab) => grab.seat === match.you);
  return [`verdict ${state.round}`, own && verdict.winner === match.you ? "won" : own && !own.right ? "wrong" : "lost", told];
}
