// Holds the scripts to the browsers in package.json, which Biome and tsc cannot do.
import { createRequire } from "node:module";
import browserslist from "browserslist";
import compat from "eslint-plugin-compat";

const { api, javascript } = createRequire(import.meta.url)("@mdn/browser-compat-data");
const targets = browserslist().map((target) => target.replace("ios_saf", "safari_ios").split(" "));
const EVERYDAY =
  /^(Node|Element|HTML\w*Element|SVGElement|Document|Window|Navigator|\w*Event|AbortSignal|URL\w*|FormData|Response)$/;

const isSupported = ({ __compat }) =>
  targets.every(([browser, version]) =>
    [__compat.support[browser] ?? []].flat().some(
      ({ version_added, version_removed, partial_implementation, flags, prefix, alternative_name }) =>
        // A partial implementation is "removed" when the full one arrives.
        !((version_removed && !partial_implementation) || flags || prefix || alternative_name) &&
        parseFloat(String(version_added).replace("≤", "")) <= parseFloat(version),
    ),
  );
const membersOf = (interfaces) =>
  interfaces
    .flatMap(Object.entries)
    .filter(([, member]) => member.__compat)
    .map(([name, member]) => ({ name: name.replace(/_static$/, ""), isSupported: isSupported(member) }));

// The compat plugin sees only globals, and so misses `button.ariaLabel` or `list.union()`. These go by name.
const builtins = [...Object.values(javascript.builtins), ...Object.values(javascript.builtins.Intl)];
const everyday = Object.entries(api)
  .filter(([name]) => EVERYDAY.test(name))
  .map(([, members]) => members);
const known = new Set([
  ...membersOf([...builtins, ...Object.values(api)])
    .filter((each) => each.isSupported)
    .map(({ name }) => name),
  "share", // also one of a page's links
  "notification", // only read in an event that has one
]);
const missing = membersOf([...builtins, ...everyday].filter((each) => each.__compat && isSupported(each)))
  .map(({ name }) => name)
  .filter((name) => /^[a-zA-Z0-9]+$/.test(name) && !known.has(name));
// Static members go by their owner, since `AbortSignal.any` shares its name with the older `Promise.any`.
const missingStatics = Object.entries(api).flatMap(([object, members]) =>
  Object.entries(members)
    .filter(([name, member]) => name.endsWith("_static") && !isSupported(member))
    .map(([name]) => `MemberExpression[object.name="${object}"][property.name="${name.replace("_static", "")}"]`),
);
const MISSING = `/^(${[...new Set(missing)].join("|")})$/`;
const message = "A supported browser lacks this.";

export default [
  {
    files: ["static/js/**/*.js"],
    plugins: { compat },
    languageOptions: { ecmaVersion: 2023 },
    linterOptions: { reportUnusedDisableDirectives: "error" },
    settings: { lintAllEsApis: true, polyfills: ["navigator.setAppBadge"] }, // called only where it exists
    rules: {
      "compat/compat": "error",
      "no-restricted-syntax": [
        "error",
        { selector: missingStatics.join(), message },
        {
          selector: `MemberExpression[computed=false] > Identifier.property[name=${MISSING}]:not(CallExpression[optional=true] > .callee > *)`,
          message,
        },
        {
          selector: `CallExpression[callee.property.name="assign"] > ObjectExpression > Property[key.name=${MISSING}]`,
          message,
        },
      ],
      "no-restricted-properties": [
        "error",
        { object: "Date", property: "now", message: "The device's clock may be wrong: use clock.js." },
      ],
    },
  },
  { files: ["static/js/shared/clock.js", "static/js/double-tap.js"], rules: { "no-restricted-properties": "off" } },
];
