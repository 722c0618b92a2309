// The dialog that reports a player, or something written, to the staff.
import { messageOf, post } from "./api.js";
import { gettext } from "./i18n.js";
import { html, nothing, render } from "./lit.js";

/** @param {Omit<Api.NewReport, "reason" | "text">} subject @param {string} [title] */
export function report(subject, title) {
  const dialog = Object.assign(document.createElement("dialog"), { className: "card", onclose: () => dialog.remove() });
  const words = {
    title: title ?? gettext("Report %(name)s", { name: subject.player ?? "" }),
    reason: gettext("What is wrong?"),
    text: gettext("Anything that staff should know"),
    back: gettext("Go back"),
    send: gettext("Send the report"),
    thanks: gettext("Thank you. Staff will look at it, and nobody else is told who reported it."),
    close: gettext("Close"),
  };
  const reasons = {
    abuse: gettext("Insults or harassment"),
    ...(subject.player ? { cheating: gettext("Cheating") } : {}),
    spam: gettext("Spam"),
    name: gettext("An offensive or misleading name"),
    other: gettext("Something else"),
  };
  let isSending = false;

  /** @param {SubmitEvent} event */
  async function submit(event) {
    event.preventDefault();
    if (isSending) return;
    isSending = true;
    try {
      await post("/reports", { ...subject, ...Object.fromEntries(new FormData(event.target)) });
      render(
        html`<h2>${words.title}</h2><p role="status">${words.thanks}</p>
        <form class="buttons" method="dialog"><button class="button primary">${words.close}</button></form>`,
        dialog,
      );
      dialog.querySelector("button")?.focus();
    } catch (failure) {
      ask(messageOf(failure));
    }
    isSending = false;
  }

  /** @param {string} error */
  const ask = (error) =>
    render(
      html`
    <h2>${words.title}</h2>
    <form @submit=${submit}>
      <label>${words.reason}<select name="reason">${Object.entries(reasons).map(([value, label]) => html`<option value=${value}>${label}</option>`)}</select></label>
      <label>${words.text}<textarea name="text" rows="3" maxlength="2000"></textarea></label>
      ${error ? html`<p class="note error" role="alert">${error}</p>` : nothing}
      <div class="buttons">
        <button class="button" type="button" @click=${() => dialog.close()}>${words.back}</button>
        <button class="button primary">${words.send}</button>
      </div>
    </form>`,
      dialog,
    );

  dialog.setAttribute("aria-label", words.title);
  ask("");
  document.body.append(dialog);
  dialog.showModal();
}
