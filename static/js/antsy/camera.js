// Which part of the board is in view: dragging, pinching, the wheel, keys, and following play.
import { isBrowserShortcut } from "../shared/keyboard.js";

export const CELL = 100;

const SCALES = { least: 0.12, most: 2, framed: 1.05, close: 0.52, tappable: 0.36 }; // pixels for each unit
const BUTTONS_PIXELS = 44; // the zoom buttons cover this much of the right edge
const DRAG_PIXELS = 6;
const GLIDE_MS = 220;
const PANS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const ZOOMS = { "+": 1.3, "=": 1.3, "-": 1 / 1.3 };
const clamp = (value, least, most) => Math.min(Math.max(value, least), most);

export class Camera {
  #view = null;
  #subject = { everything: [], focus: [] };
  #steered = false; // by the player, whose choice then stands
  #pointers = new Map();
  #dragged = false;
  #glide = 0;

  constructor(svg) {
    this.svg = svg;
    let width = 0;
    new ResizeObserver(() => {
      // The height changes with the controls beneath, which is no reason to jump.
      const isLost = svg.clientWidth !== width || !this.#subject.focus.every((cell) => this.#sees(cell));
      width = svg.clientWidth;
      if (isLost && !this.#steered) this.#frame(false);
      else this.#show(this.#view);
    }).observe(svg);
    svg.addEventListener("pointerdown", (event) => this.#press(event));
    addEventListener("pointermove", (event) => this.#move(event));
    for (const type of ["pointerup", "pointercancel"]) {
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
   */
  follow(everything, focus, { underWay }) {
    const subject = { everything, focus };
    if (JSON.stringify(subject) === JSON.stringify(this.#subject)) return;
    this.#subject = subject;
    if (underWay && this.#view) {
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

  reveal(cell) {
    if (!this.#sees(cell)) this.#show({ ...this.#view, x: cell.x * CELL, y: cell.y * CELL });
  }

  /** The point at `dx`, `dy` pixels from the middle stays where it is. */
  zoom(factor, dx = 0, dy = 0) {
    const { x, y, scale: before } = this.#view;
    const scale = clamp(before * factor, SCALES.least, SCALES.most);
    const shift = 1 / before - 1 / scale;
    this.#steer({ x: x + dx * shift, y: y + dy * shift, scale });
  }

  #pan(dx, dy) {
    const { x, y, scale } = this.#view;
    this.#steer({ x: x + dx / scale, y: y + dy / scale, scale });
  }

  #steer(view) {
    this.#steered = true;
    cancelAnimationFrame(this.#glide);
    this.#show(view);
  }

  #frame(glide) {
    const { everything, focus } = this.#subject;
    if (!everything.length) return;
    let view = this.#around(everything);
    if (view.scale < SCALES.tappable && focus.length) view = this.#around(focus, SCALES.close);
    cancelAnimationFrame(this.#glide);
    if (glide) this.#glideTo(view);
    else this.#show(view);
  }

  #around(cells, most = SCALES.framed) {
    const [[x, width], [y, height]] = ["x", "y"].map((axis) => {
      const along = cells.map((cell) => cell[axis] * CELL);
      const [low, high] = [Math.min(...along), Math.max(...along)];
      return [(low + high) / 2, high - low + 1.25 * CELL];
    });
    const fitting = Math.min((this.svg.clientWidth - BUTTONS_PIXELS) / width, this.svg.clientHeight / height);
    const scale = clamp(fitting, SCALES.least, most);
    return { x: x + BUTTONS_PIXELS / 2 / scale, y, scale };
  }

  #sees(cell) {
    const { x, y, scale } = this.#view;
    const inside = (offset, pixels) => Math.abs(offset) + (CELL / 3) * scale <= pixels / 2;
    return inside((cell.x * CELL - x) * scale + BUTTONS_PIXELS / 2, this.svg.clientWidth - BUTTONS_PIXELS)
      && inside((cell.y * CELL - y) * scale, this.svg.clientHeight);
  }

  #glideTo(goal) {
    cancelAnimationFrame(this.#glide);
    const [from, began] = [this.#view, performance.now()];
    if (!from || matchMedia("(prefers-reduced-motion: reduce)").matches) return this.#show(goal);
    const advance = () => {
      const done = Math.min((performance.now() - began) / GLIDE_MS, 1);
      const part = (key) => from[key] + (goal[key] - from[key]) * (1 - (1 - done) ** 3);
      this.#show({ x: part("x"), y: part("y"), scale: part("scale") });
      if (done < 1) this.#glide = requestAnimationFrame(advance);
    };
    advance();
  }

  #show(view) {
    this.#view = view;
    const [width, height] = [this.svg.clientWidth / view.scale, this.svg.clientHeight / view.scale];
    const box = { x: view.x - width / 2, y: view.y - height / 2, width, height };
    this.svg.setAttribute("viewBox", Object.values(box).join(" "));
    const ground = this.svg.querySelector(".ground");
    for (const [name, value] of Object.entries(box)) ground.setAttribute(name, value);
  }

  #fromMiddle({ clientX, clientY }) {
    const box = this.svg.getBoundingClientRect();
    return { x: clientX - box.left - box.width / 2, y: clientY - box.top - box.height / 2 };
  }

  #press(event) {
    if (event.button !== 0) return;
    this.#pointers.set(event.pointerId, this.#fromMiddle(event));
    this.#dragged = this.#pointers.size > 1;
  }

  #move(event) {
    const before = this.#pointers.get(event.pointerId);
    if (!before) return;
    const now = this.#fromMiddle(event);
    const apart = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);
    if (!this.#dragged && apart(before, now) < DRAG_PIXELS) return;
    this.#dragged = true;
    this.#pointers.set(event.pointerId, now);
    const other = [...this.#pointers.values()].find((point) => point !== now);
    const share = other ? 2 : 1;
    this.#pan((before.x - now.x) / share, (before.y - now.y) / share);
    if (other) this.zoom(apart(now, other) / (apart(before, other) || 1), (now.x + other.x) / 2, (now.y + other.y) / 2);
  }

  #wheel(event) {
    event.preventDefault();
    const { x, y } = this.#fromMiddle(event);
    this.zoom(Math.exp(-clamp(event.deltaY, -100, 100) / 500), x, y);
  }

  #key(event) {
    if (isBrowserShortcut(event)) return;
    if (event.key in ZOOMS) this.zoom(ZOOMS[event.key]);
    else if (event.key === "0") this.showEverything();
    else if (event.key in PANS && event.target === this.svg) this.#pan(...PANS[event.key].map((way) => way * 60));
    else return;
    event.preventDefault();
  }
}
