// Ant cards and their colours' symbols, from the page's sprite.
import { gettext } from "../shared/i18n.js";
import { html } from "../shared/lit.js";
import { colourName } from "./words.js";

/** @param {Api.Colour} colour */
export const symbol = (colour) =>
  html`<svg class="symbol" viewBox="-11 -11 22 22" aria-hidden="true"><use href="#family-${colour}"/></svg>`;

export const runner = html`<svg class="runner" viewBox="-35 -27 72 48" aria-hidden="true"><use href="#ant"/></svg>`;

/** @param {Api.Colour} colour @param {number} value */
const cardName = (colour, value) => gettext("%(colour)s %(value)s", { colour: colourName(colour), value });

/** @param {Api.Ant} ant */
export const antCard = ({ value, colour }) => html`
  <span class="ant-card family-${colour}" role="img" aria-label=${cardName(colour, value)}>${symbol(colour)}${runner}<b>${value}</b></span>`;
