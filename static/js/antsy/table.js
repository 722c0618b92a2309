// The match page's layout: the board, the controls, and the sheets around them.
import { hasOtherPeople } from "../shared/chat.js";
import { gettext } from "../shared/i18n.js";
import { html, nothing } from "../shared/lit.js";
import { boardView, zoomView } from "./board.js";
import { signedOutControls, turnControls, watchingControls } from "./controls.js";
import { hintButton, hintControls } from "./hint.js";
import { clockView, nextStepsView, tournamentView } from "./next-steps.js";
import { colonyView, discardsView, historyView, latestView, statusView, threatsTo } from "./panels.js";
import { replayResult } from "./replay.js";
import { rondelView } from "./rondel.js";

/** @param {Antsy.TableScene} scene */
export function tableView(scene) {
  const { match, ruleset, state, composer, sheets, chat, error } = scene;
  const hasChat = hasOtherPeople(match, scene.userId);
  const isTroubled = match.you !== null && !match.ended_by && threatsTo(match, state, match.you).length > 0;
  const colonies = state.colonies.map((colony) => colonyView(scene, colony));
  return html`
    <div class="match ${match.ended_by ? "over" : ""}" data-unfolded=${sheets.open ?? nothing}>
      ${statusView(scene)}${boardView(scene, nothing)}
      <section class="dock" aria-label=${gettext("Controls")} aria-busy=${composer?.busy ?? false}>
        ${latestView(scene)}${controlsView(scene)}${nextStepsView(scene)}
      </section>
      <div class="tab-bar" data-rapid>
        ${sheets.tab("players", { isTroubled })}${sheets.tab("story")}${sheets.tab("rondel")}${sheets.tab("discards")}
        ${hasChat ? sheets.tab("chat", { unseen: chat.unseen }) : nothing}${sheets.tab("more")}${hintButton(scene)}
        ${zoomView(scene)}
      </div>
      <div class="story" tabindex="0" role="group" aria-label=${gettext("About this match")}>
        ${error ? html`<p class="note error" role="alert">${error}</p>` : nothing}
        ${sheets.view("players", html`${tournamentView(scene)}${colonies}${clockView(scene)}`)}
        ${sheets.view("story", historyView(scene))}
        ${sheets.view("rondel", rondelView(ruleset.segments, state.rondel))}
        ${hasChat ? sheets.view("chat", chat.view()) : nothing}
        ${sheets.view("more", moreView(scene))}
      </div>
      <div class="extras" tabindex="0" role="group" aria-label=${gettext("Discards")}>${discardsView(scene)}</div>
      ${hasChat ? chat.unseenView() : nothing}
    </div>`;
}

/** @param {Antsy.Scene} scene */
function controlsView(scene) {
  const { match, composer, replay, userId } = scene;
  if (replay) return replayResult(scene, replay);
  if (composer)
    return composer.hint ? hintControls({ ...scene, composer }, composer.hint) : turnControls({ ...scene, composer });
  const isSignedOut = match.you === null && match.players.some((player) => player.id === userId);
  return isSignedOut ? signedOutControls(scene) : watchingControls(scene);
}

/** @param {Antsy.TableScene} scene */
function moreView({ match, links, note, resign }) {
  const isOut = [...match.state.left, ...match.state.finished].includes(match.you);
  const mayResign = match.status === "active" && match.you !== null && !isOut;
  const words = { rules: gettext("Rules"), resign: gettext("Resign") };
  return html`
    ${note?.view()}
    <div class="buttons">
      <a class="button" href=${links.rules} target="_blank">${words.rules}</a>
      ${mayResign ? html`<button class="button danger" @click=${resign}>${words.resign}</button>` : nothing}
    </div>`;
}
