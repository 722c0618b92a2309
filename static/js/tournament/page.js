// Keeps a tournament's page up to date.
import { post } from "../shared/api.js";
import { onNextInput } from "../shared/next-input.js";
import "../shared/copy.js";
import { showCounts } from "../shared/counts.js";
import { refreshShortly } from "../fresh-lists.js";
import { listen } from "../shared/socket.js";

const shown = () => document.getElementById("lists").dataset;
const { tournament } = shown();

function tellSeen() {
  if (document.querySelector(".signed-in")) post("/notices/read", { tournament }).then(showCounts, () => {});
}

function tellIfUnread() {
  if (document.querySelector("[data-count=unread]:not(:empty)")) tellSeen();
}

listen(`/ws/tournaments/${tournament}`, (frame) => {
  if (frame.type !== "tournament" || frame.version <= Number(shown().version)) return;
  refreshShortly();
  onNextInput(tellIfUnread);
});
onNextInput(tellSeen);
const bracket = document.querySelector("[data-scroll-to]");
if (bracket) bracket.scrollLeft = Number(bracket.dataset.scrollTo);
