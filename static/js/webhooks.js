// Shows the outcome of a test as soon as there is one.
import { refreshShortly } from "./fresh-lists.js";

setInterval(() => document.querySelector("[data-testing]") && refreshShortly(), 1000);
