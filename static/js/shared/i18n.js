// Translation, from the catalogue that Django serves. Placeholders are written %(name)s.
const fill = (text, values) => text.replace(/%\((\w+)\)s/g, (_, name) => values[name]);

export const language = document.documentElement.lang;
export const gettext = (text, values = {}) => fill(django.gettext(text), values);
export const pgettext = (context, text, values = {}) => fill(django.pgettext(context, text), values);
export const ngettext = (one, many, count, values = {}) => fill(django.ngettext(one, many, count), { count, ...values });

/** For a sentence with markup inside: its pieces, with each placeholder's template in its place. */
export const weave = (text, parts) => text.split(/\{(\w+)\}/).map((piece, index) => (index % 2 ? parts[piece] : piece));
