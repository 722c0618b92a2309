import { find } from "../shared/dom.js";

find("[data-print]").addEventListener("click", () => print());
