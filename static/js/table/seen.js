// Tells the site when this match has been looked at, so that nothing is mailed or pushed about it.
import { post } from "../api.js";
import { showCounts } from "../counts.js";

let told = null;

export function tellIfSeen(match, userId) {
  const isMine = [...match.players, ...match.invited].some(({ id }) => id === userId);
  const isMyTurn = match.legal_steps.length > 0;
  const news = `${match.status} ${match.ended_by} ${isMyTurn && match.turn}`;
  const mayHaveNotice = told === null || isMyTurn || match.ended_by;
  if (!isMine || document.hidden || news === told || !mayHaveNotice) return;
  told = news;
  post("/notices/read", { match: match.id }).then(showCounts, () => (told = "failed"));
}
