// Keeps a page of an event in person up to date, with its round's clock.
import { refreshInTurn } from "../fresh-lists.js";
import { startClock } from "../shared/clock.js";
import { find } from "../shared/dom.js";
import { listen } from "../shared/socket.js";
import { RoundClock } from "./round-clock.js";

const shown = () => find("#lists").dataset;
const now = document.querySelector("[data-now]")?.getAttribute("data-now");

if (now) startClock(now);
customElements.define("round-clock", RoundClock);
listen(`/ws/tournaments/${shown().tournament}`, (frame) => {
  if (frame.type === "tournament" && frame.version > Number(shown().version)) refreshInTurn();
});
