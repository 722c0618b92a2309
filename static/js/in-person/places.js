// Once every player but one has a place, the last gets the one that is left.
import { find } from "../shared/dom.js";

const form = find(".places");
const groups = [...form.querySelectorAll(".choices")];
/** The player whose place was filled in here, and so follows the others'. @type {Element | undefined} */
let follower;

/** @param {Element} group @returns {HTMLInputElement | null} */
const chosenIn = (group) => group.querySelector(":checked");

form.addEventListener("click", ({ target }) => {
  if (!(target instanceof HTMLInputElement)) return;
  if (follower?.contains(target)) follower = undefined;
  const open = groups.filter((group) => !chosenIn(group));
  if (open.length === 1) follower = open[0];
  if (!follower) return;
  const others = groups.filter((group) => group !== follower).map((group) => Number(chosenIn(group)?.value));
  // A tie for first fills second place too, and a no-show fills none.
  const given = others.filter(Boolean).sort((a, b) => a - b);
  const place = given.reduce((free, taken) => (taken <= free ? free + 1 : free), 1);
  /** @type {HTMLInputElement} */
  const input = find(`[value="${place}"]`, follower);
  input.checked = true;
});
