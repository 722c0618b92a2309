// What every page does for a signed-in player.
import "./api-forms.js";
import { startCounting } from "./shared/counts.js";
import { report } from "./shared/report.js";
import { sendTimeZone } from "./shared/time-zone.js";
import "./next-table.js";

const root = document.documentElement;

startCounting();
navigator.serviceWorker?.register("/service-worker.js").catch(() => {}); // missing on plain HTTP

if (!root.dataset.zone) sendTimeZone();

addEventListener("click", (event) => {
  const { report: id, topic = "player", title } = event.target.closest("[data-report]")?.dataset ?? {};
  if (id) report({ [topic]: topic === "announcement" ? Number(id) : id }, title);
});
