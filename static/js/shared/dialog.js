// A question that must be answered before going on.
import { gettext } from "./i18n.js";
import { html, render } from "./lit.js";

/** @param {string} title @param {string[]} paragraphs @param {string} yes @returns {Promise<boolean>} */
export function ask(title, paragraphs, yes) {
  const dialog = document.createElement("dialog");
  dialog.className = "card";
  dialog.setAttribute("aria-labelledby", "dialog-title");
  dialog.setAttribute("aria-describedby", "dialog-text");
  render(
    html`
    <h2 id="dialog-title">${title}</h2>
    <div id="dialog-text">${paragraphs.map((text) => html`<p>${text}</p>`)}</div>
    <form class="buttons" method="dialog">
      <button class="button" autofocus>${gettext("Go back")}</button>
      <button class="button primary" value="yes">${yes}</button>
    </form>`,
    dialog,
  );
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => {
      dialog.remove();
      resolve(dialog.returnValue === "yes");
    };
  });
}
