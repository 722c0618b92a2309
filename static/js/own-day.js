// A visitor's page is made for the date in UTC. Where it is another day, ask for that one.
import { find } from "./shared/dom.js";
import { deviceZone } from "./shared/time-zone.js";

const now = new Date(1000 * Number(find("script[data-now]").dataset.now)); // the device's clock may be wrong

if (now.getDate() !== now.getUTCDate()) {
  const address = new URL(location.href);
  address.searchParams.set("zone", deviceZone());
  location.replace(address);
}
