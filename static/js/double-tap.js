// Drops the second half of a double tap or click, which would land on whatever the first brought up.
// Fields and anything marked data-rapid still take quick taps, unless the first tap moved them.
// Loaded before the first paint, since the first half may have been on the page before.
(() => {
  const WITHIN_MS = 500;
  const WITHIN_PIXELS = { mouse: 6, finger: 32 };
  const CONTROLS = "a, button, summary, label, input, select, textarea, [role=button], .pickable";
  const RAPID = "[data-rapid], label, input, select, textarea";
  /** The latest tap on a control. @type {{ at: number, x: number, y: number } | null} */
  let last = null;
  /** @type {Element | null} */
  let lastControl = null;
  let isDropping = false;

  /** @param {Element | null} element */
  const controlAround = (element) => element?.closest("[data-rapid]") ?? element?.closest(CONTROLS);
  /** When it happened, which on a busy page is well before it is handled. @param {Event} event */
  const timeOf = (event) => Date.now() - (performance.now() - event.timeStamp);

  /** @param {PointerEvent} event */
  function isSecondHalf(event) {
    if (!last || Math.abs(timeOf(event) - last.at) > WITHIN_MS) return false;
    const reach = event.pointerType === "mouse" ? WITHIN_PIXELS.mouse : WITHIN_PIXELS.finger;
    if (Math.hypot(event.clientX - last.x, event.clientY - last.y) > reach) return false;
    if (!lastControl || controlAround(document.elementFromPoint(last.x, last.y)) !== lastControl) return true;
    return controlAround(event.target) === lastControl && !lastControl.matches(RAPID);
  }

  /** @param {PointerEvent} event */
  function remember(event) {
    const control = controlAround(event.target);
    if (!control || event.button !== 0) return;
    [last, lastControl] = [{ at: timeOf(event), x: event.clientX, y: event.clientY }, control];
    try {
      sessionStorage.lastTap = JSON.stringify(last);
    } catch {
      // Storage is blocked, so the next page will not know.
    }
  }

  function recall() {
    try {
      [last, lastControl] = [JSON.parse(sessionStorage.lastTap), null];
    } catch {
      // There has been no tap, or storage is blocked.
    }
  }

  /** @param {Event} event */
  function drop(event) {
    event.preventDefault();
    event.stopImmediatePropagation();
  }

  addEventListener(
    "pointerdown",
    (event) => {
      isDropping = event.isPrimary && event.button === 0 && isSecondHalf(event);
      if (isDropping) drop(event);
    },
    true,
  );
  addEventListener("pointerup", (event) => isDropping || remember(event), true);
  addEventListener(
    "click",
    (event) => {
      if (isDropping && event.detail) drop(event); // a key's click has no detail
      isDropping = false;
    },
    true,
  );
  addEventListener("pageshow", (event) => event.persisted && recall());
  recall();
})();
