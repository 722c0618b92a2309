// Swagger UI leaves its fields unnamed, and its examples out of the keyboard's reach.
import { find } from "./shared/dom.js";

const root = find("#swagger-ui");

new MutationObserver(() => {
  for (const field of root.querySelectorAll("[data-param-name] :is(input, select, textarea)")) {
    field.setAttribute("aria-label", field.closest("[data-param-name]")?.dataset.paramName ?? "");
  }
  for (const body of root.querySelectorAll(".body-param__text")) body.setAttribute("aria-label", "Request body");
  for (const example of root.querySelectorAll(".microlight, .responses-inner")) example.tabIndex = 0;
}).observe(root, { childList: true, subtree: true });
