// Holds the styles to the browsers in package.json.
export default {
  plugins: ["stylelint-browser-compat"],
  reportNeedlessDisables: true,
  rules: {
    "plugin/browser-compat": [
      true,
      {
        allow: {
          prefix: false,
          features: [
            // Each browser has its own name for these.
            "selectors.-moz-progress-bar",
            "selectors.-webkit-progress-bar",
            "selectors.-webkit-progress-value",
            // Finishing touches, without which a page works as well.
            "properties.-webkit-tap-highlight-color",
            "properties.accent-color",
            "properties.field-sizing",
            "properties.resize",
            "selectors.marker",
            // All have it for SVG text, which is where it is used.
            "properties.paint-order",
          ],
        },
      },
    ],
    // That plugin does not see functions, units, nesting or relative colours. Check a new one on MDN, then add it.
    "function-allowed-list": [
      "brightness",
      "calc",
      "clamp",
      "color-mix",
      "drop-shadow",
      "grayscale",
      "inset",
      "max",
      "min",
      "minmax",
      "radial-gradient",
      "repeat",
      "rgb",
      "scaleY",
      "translateX",
      "url",
      "var",
    ],
    "unit-allowed-list": ["%", "ch", "cqh", "cqw", "deg", "dvh", "em", "fr", "ms", "px", "rem", "s", "vh", "vw"],
    "max-nesting-depth": 0,
    "declaration-property-value-disallowed-list": { "/.*/": [/\(\s*from\s/] },
  },
};
