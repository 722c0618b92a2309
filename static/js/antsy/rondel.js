// The rondel: large for choosing on, and small in the middle of the mat.
import { gettext } from "../shared/i18n.js";
import { html, nothing, svg } from "../shared/lit.js";
import { segmentDot, segmentIcon } from "./art.js";
import { segmentActions, segmentName } from "./words.js";

const [INNER, OUTER, LABELS] = [44, 142, 98];
const LABEL_DEGREES = 51; // how wide a label is at full size
const TOKENS = {
  black: gettext("the black bug is here"),
  white: gettext("the white bug is here"),
  forbidden: gettext("forbidden"),
};
const TOKEN_NAMES = /** @type {(keyof TOKENS)[]} */ (Object.keys(TOKENS));
const walked = { black: 0, white: 0 }; // total degrees, so that a bug is always seen to go clockwise

/** @param {number} degrees @param {number} radius */
function point(degrees, radius) {
  const radians = (degrees * Math.PI) / 180;
  return `${(radius * Math.sin(radians)).toFixed(1)} ${(-radius * Math.cos(radians)).toFixed(1)}`;
}

/** @param {number} width */
const labelScale = (width) => Math.min(width / LABEL_DEGREES, 1);

/** @param {number} middle @param {number} width */
function slice(middle, width) {
  const [from, to] = [middle - width / 2, middle + width / 2];
  return (
    `M${point(from, INNER)}L${point(from, OUTER)}A${OUTER} ${OUTER} 0 0 1 ${point(to, OUTER)}` +
    `L${point(to, INNER)}A${INNER} ${INNER} 0 0 0 ${point(from, INNER)}Z`
  );
}

/** @param {Api.RondelSegment[]} segments @param {Api.Rondel} rondel @param {number} size */
function tokens(segments, rondel, size) {
  /** @param {string} name */
  const angle = (name) => (segments.findIndex((segment) => segment.name === name) * 360) / segments.length;
  return TOKEN_NAMES.map((token) => {
    let degrees = angle(rondel[token]);
    if (token !== "forbidden") degrees = walked[token] = degrees + 360 * Math.ceil((walked[token] - degrees - 1) / 360);
    const [radius, aside] = token === "forbidden" ? [INNER, 0] : [OUTER + 2, 12]; // clear of the label
    const transform = `rotate(${degrees + aside}deg) translateY(${-radius}px) rotate(90deg) scale(${size})`;
    return svg`<use class="token ${token}" href="#bug" .style=${`transform: ${transform}`} />`;
  });
}

/**
 * The wheel, and beside it what the segments offer. With `picks`, which maps a segment's name to what
 * picking it does, only those are listed, as buttons. `onBlocked` is called for a tap on any other.
 * @param {Api.RondelSegment[]} segments @param {Api.Rondel} rondel
 * @param {Map<string | undefined, () => void>} picks @param {(name: Api.Segment) => void} onBlocked
 */
export function rondelView(segments, rondel, picks = new Map(), onBlocked = () => {}) {
  const width = 360 / segments.length;
  /** @param {Api.RondelSegment} segment */
  const marksOn = ({ name }) => TOKEN_NAMES.filter((token) => rondel[token] === name);
  /** @param {Api.RondelSegment} segment @param {number} index */
  const sliceView = (segment, index) => {
    const pick = picks.get(segment.name);
    const marks = marksOn(segment);
    const label = [segmentName(segment.name), ...marks.map((token) => TOKENS[token])].join("; ");
    const look = pick ? "pickable" : picks.size ? "blocked" : "";
    return svg`
      <g class="segment ${segment.colour} ${look}" data-slice=${segment.name} role="img" aria-label=${label}
         @click=${pick ?? (() => onBlocked(segment.name))}>
        <title>${label}</title>
        <path class="slice" d=${slice(index * width, width)} />
        ${marks.includes("forbidden") ? svg`<path class="hatching" fill="url(#hatch)" d=${slice(index * width, width)} />` : nothing}
        <g transform="translate(${point(index * width, LABELS)}) scale(${labelScale(width)})">
          <g transform="translate(0 -11)">${segmentIcon(segment.name)}</g><text y="20">${segmentName(segment.name)}</text>
        </g>
      </g>`;
  };
  /** @param {Api.RondelSegment} segment */
  const offerView = (segment) => {
    const face = html`<strong>${segmentDot(segment)}${segmentName(segment.name)}</strong> <span>${segmentActions(segment)}</span>`;
    const pick = picks.get(segment.name);
    if (pick)
      return html`<button class="offer ${segment.colour}" data-segment=${segment.name} @click=${pick}>${face}</button>`;
    const marks = marksOn(segment).map((token) => html` <em>(${TOKENS[token]})</em>`);
    return picks.size
      ? nothing
      : html`<div class="offer ${segment.colour} ${marks.length ? "taken" : ""}">${face}${marks}</div>`;
  };
  return html`
    <div class="wheel">
      <svg class="rondel" viewBox="-156 -156 312 312" role="group" aria-label=${gettext("Rondel")}>
        <circle class="hub" r=${INNER - 4} />
        <path class="clockwise" d="M-17 8A19 19 0 1 1 13 14M13 3v11h11"/>
        ${segments.map(sliceView)}${tokens(segments, rondel, 1.05)}
      </svg>
      <div class="offers ${picks.size > 4 ? "many" : ""}" data-group>${segments.map(offerView)}</div>
    </div>`;
}

/** @param {Api.RondelSegment[]} segments @param {Api.Rondel} rondel */
export function smallRondel(segments, rondel) {
  const width = 360 / segments.length;
  return svg`
    <g transform="scale(.35)" aria-hidden="true">
      <circle class="hub" r=${OUTER} />
      ${segments.map(
        (segment, index) => svg`
        <g class="segment ${segment.colour}">
          <path class="slice" d=${slice(index * width, width)} />
          <g transform="translate(${point(index * width, LABELS - 4)}) scale(${1.5 * labelScale(width)})">${segmentIcon(segment.name)}</g>
        </g>`,
      )}
      ${tokens(segments, rondel, 1.6)}
    </g>`;
}
