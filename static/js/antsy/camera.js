// Which part of the board is in view: dragging, pinching, the wheel, keys, and following play.
import { find } from "../shared/dom.js";
import { isBrowserShortcut } from "../shared/keyboard.js";

/**
 * The middle of what is shown, and the pixels for each unit.
 * @typedef {{ x: number, y: number, scale: number }} View
 */

export const CELL = 100;
/** @param {Antsy.Cell} cell */
export const at = ({ x, y }) => `translate(${x * CELL} ${y * CELL})`;

const SCALES = { least: 0.12, most: 2, framed: 1.05, close: 0.52, tappable: 0.4 }; // pixels for each unit
const DRAG_PIXELS = 6;
const PAN_PIXELS = 60;
const GLIDE_MS = 220;
/** @type {Record<string, number[]>} */
const PANS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
/** @type {Record<string, number>} */
const ZOOMS = { "+": 1.3, "=": 1.3, "-": 1 / 1.3 };
/** @param {Antsy.Cell} cell */
const bare = ({ x, y }) => ({ x, y });
/** @param {number} value @param {number} least @param {number} most */
const clamp = (value, least, most) => Math.min(Math.max(value, least), most);
/** Their middle and their length with a margin, across and then down. @param {Antsy.Cell[]} cells */
const spansOf = (cells) =>
  [cells.map(({ x }) => x), cells.map(({ y }) => y)].map((along) => {
    const [low, high] = [Math.min(...along) * CELL, Math.max(...along) * CELL];
    return [(low + high) / 2, high - low + 1.25 * CELL];
  });

export class Camera {
  #view = { x: 0, y: 0, scale: 1 };
  #hasShown = false;
  /** @type {Record<"everything" | "focus", Antsy.Cell[]>} */
  #subject = { everything: [], focus: [] };
  #steered = false; // once the player moves the view, it stops following play
  /** @type {Map<number, { x: number, y: number }>} */
  #pointers = new Map();
  #dragged = false;
  #glide = 0;

  /** @param {SVGSVGElement} svg @param {number} covered Pixels of the right edge that lie under buttons. */
  constructor(svg, covered = 44) {
    this.svg = svg;
    this.covered = covered;
    let width = 0;
    new ResizeObserver(() => {
      // In a turn the height changes with the controls beneath, which is no reason to jump.
      const { focus } = this.#subject;
      const isLost = svg.clientWidth !== width || !focus.length || !focus.every((cell) => this.#sees(cell));
      width = svg.clientWidth;
      if (isLost && !this.#steered) this.#frame(false);
      else this.#show(this.#view);
    }).observe(svg);
    svg.addEventListener("pointerdown", (event) => this.#press(event));
    addEventListener("pointermove", (event) => this.#move(event));
    for (const type of /** @type {const} */ (["pointerup", "pointercancel"])) {
      addEventListener(type, (event) => this.#pointers.delete(event.pointerId));
    }
    // The end of a drag is not a click on whatever lies under it.
    svg.addEventListener("click", (event) => this.#dragged && event.detail && event.stopPropagation(), true);
    svg.addEventListener("wheel", (event) => this.#wheel(event), { passive: false });
    svg.addEventListener("keydown", (event) => this.#key(event));
  }

  /**
   * Shows everything, or just the focus when everything would be too small to tap.
   * While a turn is `underWay`, it moves only to bring the focus into view.
   * @param {Antsy.Cell[]} everything @param {Antsy.Cell[]} focus @param {{ underWay: boolean }} options
   */
  follow(everything, focus, { underWay }) {
    const subject = { everything: everything.map(bare), focus: focus.map(bare) };
    if (JSON.stringify(subject) === JSON.stringify(this.#subject)) return;
    this.#subject = subject;
    if (underWay && this.#hasShown) {
      const seen = focus.filter((cell) => this.#sees(cell)).length;
      const isClear = seen === focus.length && this.#view.scale >= SCALES.tappable;
      if (this.#steered ? seen > 0 : isClear) return;
      this.#steered = false;
    }
    if (!this.#steered) this.#frame(true);
  }

  showEverything() {
    this.#steered = false;
    this.#glideTo(this.#around(this.#subject.everything));
  }

  /** @param {Antsy.Cell} cell */
  reveal(cell) {
    if (!this.#sees(cell)) this.#show({ ...this.#view, x: cell.x * CELL, y: cell.y * CELL });
  }

  /** The point at `dx`, `dy` pixels from the middle stays where it is. @param {number} factor */
  zoom(factor, dx = 0, dy = 0) {
    const { x, y, scale: before } = this.#view;
    const scale = clamp(before * factor, SCALES.least, SCALES.most);
    const shift = 1 / before - 1 / scale;
    this.#steer({ x: x + dx * shift, y: y + dy * shift, scale });
  }

  /** @param {number} dx @param {number} dy */
  #pan(dx, dy) {
    const { x, y, scale } = this.#view;
    this.#steer({ x: x + dx / scale, y: y + dy / scale, scale });
  }

  /** @param {View} view */
  #steer(view) {
    this.#steered = true;
    cancelAnimationFrame(this.#glide);
    this.#show(view);
  }

  /** @param {boolean} glide */
  #frame(glide) {
    const { everything, focus } = this.#subject;
    if (!everything.length) return;
    let view = this.#around(everything);
    if (view.scale < SCALES.tappable && focus.length) view = this.#closeOn(focus);
    cancelAnimationFrame(this.#glide);
    if (glide) this.#glideTo(view);
    else this.#show(view);
  }

  /** Large enough to tap. If they do not all fit, as many as do. @param {Antsy.Cell[]} cells */
  #closeOn(cells) {
    const scale = Math.max(this.#around(cells, SCALES.close).scale, SCALES.tappable);
    const most = [this.#around(cells), ...cells.map(({ x, y }) => ({ x: x * CELL, y: y * CELL }))]
      .map(({ x, y }) => cells.filter((cell) => this.#sees(cell, { x, y, scale })))
      .reduce((best, group) => (group.length > best.length ? group : best), cells.slice(0, 1));
    // As near the middle of everything as they allow, so that little of the view is bare soil.
    const [everything, [across, down]] = [this.#around(this.#subject.everything), spansOf(most)];
    /** @param {number} wanted @param {number[]} span @param {number} pixels */
    const within = (wanted, [middle, length], pixels) => {
      const slack = Math.max(pixels / scale - length, 0) / 2;
      return clamp(wanted, middle - slack, middle + slack);
    };
    const x = within(everything.x, across, this.svg.clientWidth - this.covered) + this.covered / 2 / scale;
    return { x, y: within(everything.y, down, this.svg.clientHeight), scale };
  }

  /** @param {Antsy.Cell[]} cells */
  #around(cells, most = SCALES.framed) {
    const [[x, width], [y, height]] = spansOf(cells);
    const fitting = Math.min((this.svg.clientWidth - this.covered) / width, this.svg.clientHeight / height);
    const scale = clamp(fitting, SCALES.least, most);
    return { x: x + this.covered / 2 / scale, y, scale };
  }

  /** @param {Antsy.Cell} cell */
  #sees(cell, { x, y, scale } = this.#view) {
    /** @param {number} offset @param {number} pixels */
    const inside = (offset, pixels) => Math.abs(offset) + (CELL / 3) * scale <= pixels / 2;
    return (
      inside((cell.x * CELL - x) * scale + this.covered / 2, this.svg.clientWidth - this.covered) &&
      inside((cell.y * CELL - y) * scale, this.svg.clientHeight)
    );
  }

  /** @param {View} goal */
  #glideTo(goal) {
    cancelAnimationFrame(this.#glide);
    const [from, began] = [this.#view, performance.now()];
    if (!this.#hasShown || matchMedia("(prefers-reduced-motion: reduce)").matches) return this.#show(goal);
    const advance = () => {
      const done = Math.min((performance.now() - began) / GLIDE_MS, 1);
      /** @param {keyof View} key */
      const part = (key) => from[key] + (goal[key] - from[key]) * (1 - (1 - done) ** 3);
      this.#show({ x: part("x"), y: part("y"), scale: part("scale") });
      if (done < 1) this.#glide = requestAnimationFrame(advance);
    };
    advance();
  }

  /** @param {View} view */
  #show(view) {
    [this.#view, this.#hasShown] = [view, true];
    const [width, height] = [this.svg.clientWidth / view.scale, this.svg.clientHeight / view.scale];
    const box = { x: view.x - width / 2, y: view.y - height / 2, width, height };
    this.svg.setAttribute("viewBox", Object.values(box).join(" "));
    const ground = find(".ground", this.svg);
    for (const [name, value] of Object.entries(box)) ground.setAttribute(name, String(value));
  }

  /** @param {MouseEvent} event */
  #fromMiddle({ clientX, clientY }) {
    const box = this.svg.getBoundingClientRect();
    return { x: clientX - box.left - box.width / 2, y: clientY - box.top - box.height / 2 };
  }

  /** @param {PointerEvent} event */
  #press(event) {
    if (event.button !== 0) return;
    this.#pointers.set(event.pointerId, this.#fromMiddle(event));
    this.#dragged = this.#pointers.size > 1;
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const before = this.#pointers.get(event.pointerId);
    if (!before) return;
    const now = this.#fromMiddle(event);
    /** @param {Antsy.Cell} a @param {Antsy.Cell} b */
    const apart = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);
    if (!this.#dragged && apart(before, now) < DRAG_PIXELS) return;
    this.#dragged = true;
    this.#pointers.set(event.pointerId, now);
    const other = [...this.#pointers.values()].find((point) => point !== now);
    const share = other ? 2 : 1;
    this.#pan((before.x - now.x) / share, (before.y - now.y) / share);
    if (other) this.zoom(apart(now, other) / (apart(before, other) || 1), (now.x + other.x) / 2, (now.y + other.y) / 2);
  }

  /** @param {WheelEvent} event */
  #wheel(event) {
    event.preventDefault();
    const { x, y } = this.#fromMiddle(event);
    this.zoom(Math.exp(-clamp(event.deltaY, -100, 100) / 500), x, y);
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    if (isBrowserShortcut(event)) return;
    if (event.key in ZOOMS) this.zoom(ZOOMS[event.key]);
    else if (event.key === "0") this.showEverything();
    else if (event.key in PANS && event.target === event.currentTarget)
      this.#pan(PANS[event.key][0] * PAN_PIXELS, PANS[event.key][1] * PAN_PIXELS);
    else return;
    event.preventDefault();
  }
}
