// Translation, from the catalogue that Django serves. Placeholders are written %(name)s.
/** @param {string} text @param {Site.Values} values */
const fill = (text, values) => text.replace(/%\((\w+)\)s/g, (_, name) => String(values[name]));

export const language = document.documentElement.lang;
/** @param {string} text @param {Site.Values} values */
export const gettext = (text, values = {}) => fill(django.gettext(text), values);
/** @param {string} context @param {string} text @param {Site.Values} values */
export const pgettext = (context, text, values = {}) => fill(django.pgettext(context, text), values);
/** @param {string} one @param {string} many @param {number} count @param {Site.Values} values */
export const ngettext = (one, many, count, values = {}) =>
  fill(django.ngettext(one, many, count), { count, ...values });

/**
 * Splits a sentence at each {name}, and puts that part in its place. For sentences with markup inside.
 * @param {string} text @param {Record<string, Site.View>} parts
 */
export const weave = (text, parts) => text.split(/\{(\w+)\}/).map((piece, index) => (index % 2 ? parts[piece] : piece));
