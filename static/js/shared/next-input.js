// An open page proves nothing: its reader may have walked away. Only their input does.
const INPUTS = ["pointerdown", "pointerup", "pointermove", "keydown", "wheel"];
const waiting = new Set();

/** Runs `work` once, at a person's next input on this page while it has the focus. */
export const onNextInput = (work) => waiting.add(work);

function noteInput(event) {
  // Browsers also report a resting pointer when the page changes under it.
  const isAtRest = event.type === "pointermove" && !event.movementX && !event.movementY;
  if (!event.isTrusted || isAtRest || document.hidden || !document.hasFocus()) return;
  const due = [...waiting];
  waiting.clear();
  for (const work of due) work();
}

for (const type of INPUTS) addEventListener(type, noteInput, { capture: true, passive: true });
