// The last screen of a tutorial, which leads straight into a match against the easy bot.

import { messageOf, post } from "../api.js";
import { fieldsOf } from "../dom.js";
import { gettext, ngettext } from "../i18n.js";
import { html, nothing } from "../lit.js";
import { signInAsGuest } from "../proof.js";

/**
 * `title` is shown only if no lesson was skipped. A visitor with no account plays `newMatch` as a guest.
 * @param {import("./course.js").Course} course @param {Site.TutorialPage} page
 * @param {{ title: string, pictures: Site.View, points: string[], newMatch: Api.CreateMatch }} ending
 */
export function endingView(course, page, { title, pictures, points, newMatch }) {
  const { skipped } = course;
  const counts = { done: course.names.length - skipped.length, total: course.names.length };
  const signIn = `${page.links.sign_in}?${new URLSearchParams({ next: location.pathname })}`;
  return html`
    <section class="card narrow ending">
      <div class="parade" aria-hidden="true">${pictures}</div>
      <h1 tabindex="-1">${skipped.length ? gettext("Lessons done: %(done)s of %(total)s", counts) : title}</h1>
      <ul>${points.map((point) => html`<li>${point}</li>`)}</ul>
      <form @submit=${(event) => playBot(event, page, newMatch)}>
        ${
          page.user_id === null
            ? html`
          <label for="nickname">${gettext("A nickname is all you need")}</label>
          <input id="nickname" name="nickname" required maxlength="20" autocomplete="nickname">`
            : nothing
        }
        <button class="button primary large" name="play">${gettext("Play the easy bot")}</button>
        <output name="trouble" role="alert"></output>
      </form>
      <p class="ways-on">
        ${
          skipped.length
            ? html`<button class="link" @click=${() => course.open(course.names.indexOf(skipped[0]))}>
          ${ngettext("Do the %(count)s skipped lesson", "Do the %(count)s skipped lessons", skipped.length)}</button>`
            : nothing
        }
        <button class="link" @click=${() => course.restart()}>${gettext("Start again")}</button>
        <a href=${page.links.rules}>${gettext("All the rules")}</a>
        ${page.user_id === null ? html`<a href=${signIn}>${gettext("Sign in")}</a>` : nothing}
      </p>
    </section>`;
}

/** @param {SubmitEvent} event @param {Site.TutorialPage} page @param {Api.CreateMatch} newMatch */
async function playBot(event, page, newMatch) {
  event.preventDefault();
  const { nickname, play, trouble } = fieldsOf(event.target);
  play.disabled = true;
  try {
    if (page.user_id === null) await signInAsGuest(nickname.value);
    /** @type {Api.Match} */
    const match = await post("/matches", { ...newMatch, bots: ["easy"] });
    location.assign(`/matches/${match.id}/`);
    addEventListener("pageshow", () => (play.disabled = false), { once: true });
  } catch (failure) {
    play.disabled = false;
    trouble.value = messageOf(failure);
  }
}
