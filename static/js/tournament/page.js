// Keeps a tournament's page up to date.

import { post } from "../shared/api.js";
import { find } from "../shared/dom.js";
import { onNextInput } from "../shared/next-input.js";
import "../shared/copy.js";
import { refreshInTurn } from "../fresh-lists.js";
import { showCounts } from "../shared/counts.js";
import { listen } from "../shared/socket.js";

const shown = () => find("#lists").dataset;
const { tournament } = shown();

function markRead() {
  if (document.querySelector(".signed-in")) post("/notices/read", { tournament }).then(showCounts, () => {});
}

function markReadIfUnread() {
  if (document.querySelector("[data-count=unread]:not(:empty)")) markRead();
}

listen(`/ws/tournaments/${tournament}`, (frame) => {
  if (frame.type !== "tournament" || frame.version <= Number(shown().version)) return;
  refreshInTurn();
  onNextInput(markReadIfUnread);
});
onNextInput(markRead);
const bracket = document.querySelector("[data-scroll-to]");
if (bracket) bracket.scrollLeft = Number(bracket.dataset.scrollTo);
