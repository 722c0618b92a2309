// Takes a player in a live tournament to their next table, or shows a link to it if they are busy elsewhere.
import { counts } from "./shared/counts.js";
import { gettext } from "./shared/i18n.js";

const offer = Object.assign(document.createElement("a"), {
  className: "button primary next-table",
  textContent: gettext("Go to your tournament table"),
});

function isBetweenRounds() {
  const match = document.getElementById("page-data")?.textContent;
  const isMatchOver = match && JSON.parse(match).tournament && document.querySelector('[data-phase="over"]');
  return Boolean(isMatchOver || document.querySelector("[data-tournament]"));
}

addEventListener("counts", () => {
  const path = `/matches/${counts.table}/`;
  if (counts.table && location.pathname === path) sessionStorage.lastTable = counts.table;
  if (!counts.table || location.pathname === path) return offer.remove();
  // Only once, so that they can still come back to look at the standings.
  if (isBetweenRounds() && sessionStorage.lastTable !== counts.table) return location.assign(path);
  offer.href = path;
  if (!offer.isConnected) document.body.prepend(offer);
});
