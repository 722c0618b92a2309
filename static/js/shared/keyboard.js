// Keys for controls that are drawn, or that come in groups.
/** @type {Record<string, number>} */
const ARROW_STEPS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };

/** @param {KeyboardEvent} event */
export const isBrowserShortcut = (event) => event.ctrlKey || event.metaKey || event.altKey;

/**
 * Enter and Space press a drawn button, and the arrows move among those in a [data-group].
 * @param {KeyboardEvent} event
 */
export function operateControls(event) {
  const control = event.target.closest('button, [role="button"]');
  if (!control || isBrowserShortcut(event)) return;
  const group = control.closest("[data-group]");
  if (control instanceof SVGElement && ["Enter", " "].includes(event.key)) {
    control.dispatchEvent(new MouseEvent("click", { bubbles: true }));
  } else if (group && event.key in ARROW_STEPS) {
    const members = [...group.querySelectorAll('button, [role="button"]')];
    members.at((members.indexOf(control) + ARROW_STEPS[event.key]) % members.length)?.focus();
  } else {
    return;
  }
  event.preventDefault();
}

/**
 * Moves the focus to the first of these selectors that matches.
 * @param {HTMLElement} root @param {string[]} selectors
 */
export function focusFirst(root, selectors) {
  selectors
    .map((selector) => root.querySelector(selector))
    .find(Boolean)
    ?.focus({ preventScroll: true });
}
