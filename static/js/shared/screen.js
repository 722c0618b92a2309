// Draws a page's main view.
import { render } from "./lit.js";

/**
 * The view's first class goes on the document as data-screen, so that styles can fit the page around it.
 * @param {Site.View} view @param {HTMLElement} root
 */
export function showScreen(view, root) {
  render(view, root);
  document.documentElement.dataset.screen = root.querySelector(":scope > div")?.classList[0] ?? "";
}
