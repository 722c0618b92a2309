// Keys for controls that are drawn, or that come in groups.
const STRIDES = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };

export const isBrowserShortcut = (event) => event.ctrlKey || event.metaKey || event.altKey;

/** Enter and Space press a drawn button, and the arrows move among those in a [data-group]. */
export function operateControls(event) {
  const control = event.target.closest('button, [role="button"]');
  if (!control || isBrowserShortcut(event)) return;
  const group = control.closest("[data-group]");
  if (control instanceof SVGElement && ["Enter", " "].includes(event.key)) {
    control.dispatchEvent(new MouseEvent("click", { bubbles: true }));
  } else if (group && event.key in STRIDES) {
    const members = [...group.querySelectorAll('button, [role="button"]')];
    members.at((members.indexOf(control) + STRIDES[event.key]) % members.length).focus();
  } else {
    return;
  }
  event.preventDefault();
}

/** Moves the focus to the first of these selectors that matches. */
export function focusFirst(root, selectors) {
  selectors.map((selector) => root.querySelector(selector)).find(Boolean)?.focus({ preventScroll: true });
}
