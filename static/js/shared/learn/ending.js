// The last screen of a tutorial, which leads straight into a match against the easy bot.
import { post } from "../api.js";
import { gettext, ngettext } from "../i18n.js";
import { html, nothing } from "../lit.js";

/** `title` is shown only if no lesson was skipped. `wish` is the match to create. A visitor with no account plays it as a guest. */
export function endingView(course, page, { title, pictures, points, wish }) {
  const { skipped } = course;
  const counts = { done: course.names.length - skipped.length, total: course.names.length };
  const signIn = `${page.links.sign_in}?${new URLSearchParams({ next: location.pathname })}`;
  return html`
    <section class="card narrow ending">
      <div class="parade" aria-hidden="true">${pictures}</div>
      <h1 tabindex="-1">${skipped.length ? gettext("Lessons done: %(done)s of %(total)s", counts) : title}</h1>
      <ul>${points.map((point) => html`<li>${point}</li>`)}</ul>
      <form @submit=${(event) => playBot(event, page, wish)}>
        ${page.user_id === null ? html`
          <label for="nickname">${gettext("A nickname is all you need")}</label>
          <input id="nickname" name="nickname" required maxlength="20" autocomplete="nickname">` : nothing}
        <button class="button primary large" name="play">${gettext("Play the easy bot")}</button>
        <output name="trouble" role="alert"></output>
      </form>
      <p class="ways-on">
        ${skipped.length ? html`<button class="link" @click=${() => course.open(course.names.indexOf(skipped[0]))}>
          ${ngettext("Do the %(count)s skipped lesson", "Do the %(count)s skipped lessons", skipped.length)}</button>` : nothing}
        <button class="link" @click=${() => course.restart()}>${gettext("Start again")}</button>
        <a href=${page.links.rules}>${gettext("All the rules")}</a>
        ${page.user_id === null ? html`<a href=${signIn}>${gettext("Sign in")}</a>` : nothing}
      </p>
    </section>`;
}

async function playBot(event, page, wish) {
  event.preventDefault();
  const { nickname, play, trouble } = event.target.elements;
  play.disabled = true;
  try {
    if (page.user_id === null) await post("/guests", { nickname: nickname.value });
    location.assign(`/matches/${(await post("/matches", { ...wish, bots: ["easy"] })).id}/`);
    addEventListener("pageshow", () => (play.disabled = false), { once: true });
  } catch (failure) {
    play.disabled = false;
    trouble.value = failure.message;
  }
}
