// Speedy Ants' part of the waiting room.
import { gettext } from "../shared/i18n.js";

/** @param {SpeedyAnts.AnyMatch} match @returns {Site.WaitingRoom} */
export const waitingRoom = ({ seats, quick, options }) => ({
  terms: (stakes) =>
    quick
      ? [gettext("Speedy Ants for up to 6. It starts a few seconds after the last arrival.")]
      : [
          gettext("Speedy Ants for up to %(seats)s, played live.", { seats }),
          stakes,
          options.count === "own" ? gettext("Only your own ants count in your sums.") : "",
          options.typing ? gettext("Typing the number is allowed.") : "",
        ],
  botOffer: gettext("Nobody else is here just now. Keep waiting, or race a bot:"),
});
