// The link to a finished match's record.
import { gettext } from "../i18n.js";
import { html } from "../lit.js";

export const recordLink = (match) => html`<a href="/api/v1/matches/${match.id}/record" download>${gettext("Download the record")}</a>`;
