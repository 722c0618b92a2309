// Waits for a sign that somebody is at the page, since an open page may be unattended.
const INPUTS = ["pointerdown", "pointerup", "pointermove", "keydown", "wheel"];
/** @type {Set<() => void>} */
const waiting = new Set();

/** Runs `work` once, at a person's next input on this page while it has the focus. @param {() => void} work */
export const onNextInput = (work) => waiting.add(work);

/** @param {Event} event */
function noteInput(event) {
  // Browsers also report a resting pointer when the page changes under it.
  // eslint-disable-next-line no-restricted-syntax -- iOS 16 has no movementX, so only its taps and keys count
  const hasMoved = event instanceof PointerEvent && (event.movementX || event.movementY);
  const isAtRest = event.type === "pointermove" && !hasMoved;
  if (!event.isTrusted || isAtRest || document.hidden || !document.hasFocus()) return;
  const due = [...waiting];
  waiting.clear();
  for (const work of due) work();
}

for (const type of INPUTS) addEventListener(type, noteInput, { capture: true, passive: true });
