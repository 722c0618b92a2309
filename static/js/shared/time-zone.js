// The device's time zone, which a player has until they choose another.
import { send } from "./api.js";

export const deviceZone = () => Intl.DateTimeFormat().resolvedOptions().timeZone;

/** If it fails, times stay in UTC. */
export const sendTimeZone = () => send("PATCH", "/me/preferences", { time_zone: deviceZone() }).catch(() => {});
