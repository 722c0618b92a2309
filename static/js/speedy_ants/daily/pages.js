// What the daily race's plain pages need from the browser.
import { render } from "../../shared/lit.js";
import { shareControl } from "../../shared/share.js";
import { deviceZone } from "../../shared/time-zone.js";

for (const place of document.querySelectorAll("[data-share]")) render(shareControl(place.dataset.share ?? ""), place);

const zone = /** @type {HTMLInputElement | null} */ (document.querySelector("[name=time_zone]"));
if (zone) zone.value = deviceZone();
