// Tells the site when this match has been looked at, so that nothing is mailed or pushed about it.
import { post } from "./api.js";
import { showCounts } from "./counts.js";
import { onNextInput } from "./next-input.js";

let shown = { id: "", news: "" };
/** @type {string | null} */
let told = null;

/** @param {Api.Match} match @param {number | null} userId */
export function markSeenOnInput(match, userId) {
  const isMine = [...match.players, ...match.invited].some(({ id }) => id === userId);
  const isMyTurn = match.legal_steps.length > 0;
  const mayHaveNotice = told === null || isMyTurn || match.ended_by;
  shown = { id: match.id, news: `${match.status} ${match.ended_by} ${isMyTurn && match.turn}` };
  if (isMine && mayHaveNotice) onNextInput(markSeen);
}

function markSeen() {
  if (shown.news === told) return;
  told = shown.news;
  post("/notices/read", { match: shown.id }).then(showCounts, () => (told = null));
}
