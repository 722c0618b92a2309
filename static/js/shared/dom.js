// Finding the parts of a page that its template always has.

/** @template {Element} [E=HTMLElement] @param {string} selector @param {ParentNode} within @returns {E} */
export function find(selector, within = document) {
  const found = within.querySelector(selector);
  if (!found) throw new Error(`The page has no ${selector}.`);
  return /** @type {E} */ (/** @type {Element} */ (found));
}

/** What the server put in the page for its script. @template T @returns {T} */
export const pageData = () => JSON.parse(find("#page-data").textContent);

/** A form's fields by name. @param {HTMLFormElement} form */
export const fieldsOf = (form) =>
  /** @type {Record<string, HTMLInputElement>} */ (/** @type {unknown} */ (form.elements));

/** @param {string} textContent */
export const paragraph = (textContent) => Object.assign(document.createElement("p"), { textContent });
