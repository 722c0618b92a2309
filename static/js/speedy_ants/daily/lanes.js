// The player's run so far, beside the recorded one that they race.
import { gettext } from "../../shared/i18n.js";
import { html, nothing } from "../../shared/lit.js";
import { seconds } from "../words.js";

/** @param {Api.Split[]} splits */
const total = (splits) => splits.reduce((sum, { ms }) => sum + ms, 0);

/**
 * `racedMs` is how long the present ant has been out, or null between ants.
 * @param {Api.Split[]} own @param {Api.DailyResult | null} rival @param {number | null} racedMs @param {number} ants
 */
export function lanesView(own, rival, racedMs, ants) {
  /** @param {string} name @param {Api.Split[]} splits */
  const lane = (name, splits) => html`
    <bdi>${name}</bdi>
    <span class="lane" aria-hidden="true">${Array.from({ length: ants }, (_, at) => html`<i class=${splits[at] ? (splits[at].right ? "hit" : "miss") : ""}></i>`)}</span>
    <span>${seconds(total(splits))}</span>`;
  if (!rival) return html`<div class="lanes">${lane(gettext("You"), own)}</div>`;
  const hasGrabbed = racedMs !== null && racedMs >= (rival.splits[own.length]?.ms ?? Infinity);
  const theirs = rival.splits.slice(0, own.length + Number(hasGrabbed));
  const name = rival.player.display_name ?? rival.player.username;
  return html`
    <div class="lanes">${lane(gettext("You"), own)}${lane(name, theirs)}</div>
    <p class="lanes-gap">${own.length ? gap(total(rival.splits.slice(0, own.length)) - total(own)) : nothing}</p>`;
}

/** @param {number} leadMs */
function gap(leadMs) {
  const time = seconds(Math.abs(leadMs));
  return leadMs >= 0 ? gettext("You are %(time)s ahead", { time }) : gettext("You are %(time)s behind", { time });
}
