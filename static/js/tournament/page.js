// Keeps a tournament's page up to date.
import { post } from "../api.js";
import "../copy.js";
import { showCounts } from "../counts.js";
import { refreshShortly } from "../fresh-lists.js";
import { listen } from "../socket.js";

const shown = () => document.getElementById("lists").dataset;
const { tournament } = shown();

function tellIfSeen() {
  if (document.hidden || !document.querySelector(".signed-in")) return;
  post("/notices/read", { tournament }).then(showCounts, () => {});
}

listen(`/ws/tournaments/${tournament}`, (frame) => {
  if (frame.type !== "tournament" || frame.version <= Number(shown().version)) return;
  refreshShortly();
  if (document.querySelector("[data-count=unread]:not(:empty)")) tellIfSeen();
});
tellIfSeen();
const bracket = document.querySelector("[data-scroll-to]");
if (bracket) bracket.scrollLeft = Number(bracket.dataset.scrollTo);
