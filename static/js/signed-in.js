// What every page does for a signed-in player.
import { send } from "./shared/api.js";
import "./api-forms.js";
import { startCounting } from "./shared/counts.js";
import { report } from "./shared/report.js";
import "./next-table.js";

const root = document.documentElement;

startCounting();
navigator.serviceWorker?.register("/service-worker.js").catch(() => {}); // missing on plain HTTP

if (!root.dataset.zone) {
  const time_zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  send("PATCH", "/me/preferences", { time_zone }).catch(() => {}); // times then stay in UTC
}

addEventListener("click", (event) => {
  const { report: id, topic = "player", title } = event.target.closest("[data-report]")?.dataset ?? {};
  if (id) report({ [topic]: topic === "announcement" ? Number(id) : id }, title);
});
