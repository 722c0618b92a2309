// The turn being put together. It knows no rules: it only sorts the server's legal steps.
import { post } from "../api.js";

export const cellKey = ({ x, y }) => `${x},${y}`;

export class Composer {
  /** What has been picked but is not yet a step: {index, tile}, or {mode} and its steps. */
  choice = null;
  mulligan = false;
  busy = false;
  error = "";
  #frames;

  constructor(feed, onChange) {
    const { turn, state, legal_steps } = feed.match;
    this.feed = feed;
    this.turn = turn;
    this.onChange = onChange;
    this.#frames = [{ state, legal_steps, actions_left: [], warnings: [] }];
  }

  /** The server's preview of the steps so far. */
  get now() {
    return this.#frames.at(-1);
  }

  get steps() {
    return this.#frames.slice(1).map((frame) => frame.step);
  }

  get inSetup() {
    return this.now.state.round === 0;
  }

  get hillChoices() {
    return this.#frames[0].legal_steps.filter((step) => step.do === "settle" && !step.mulligan);
  }

  legal(kind) {
    return this.now.legal_steps.filter((step) => step.do === kind);
  }

  stepsUsing(tile) {
    const spent = (step) => ({ invade: "invasion", repel: "collapse", salvage: step.give })[step.do] ?? step.tile;
    return this.now.legal_steps.filter((step) => spent(step) === tile);
  }

  /** The legal steps that the present choice leads to. */
  get offered() {
    if (!this.choice) return [];
    if (this.choice.tile) return this.stepsUsing(this.choice.tile);
    return this.choice.steps ?? this.legal(this.choice.mode);
  }

  /** The cells that can be picked, each with the first step that it stands for. */
  get targets() {
    if (this.inSetup) {
      const hillOf = (step) => this.now.state.hills.find((hill) => hill.name === step.hill);
      return this.hillChoices
        .map((step) => ({ ...hillOf(step), step }))
        .filter((hill) => hill.seat === null);
    }
    const targets = new Map();
    const infecting = this.choice?.mode === "infect";
    for (const step of this.offered.filter((step) => "x" in step)) {
      const { x, y } = infecting ? step.infect : step;
      if (!targets.has(cellKey({ x, y }))) targets.set(cellKey({ x, y }), { x, y, step, infecting });
    }
    return [...targets.values()];
  }

  /** The last step with its tile turned the next way that fits, if there is one. */
  get turned() {
    const last = this.now.step;
    if (!last?.openings) return null;
    const apartFromOpenings = (step) => JSON.stringify({ ...step, openings: "" });
    const ways = this.#frames.at(-2).legal_steps.filter((step) => apartFromOpenings(step) === apartFromOpenings(last));
    return ways.length > 1 ? ways[(ways.indexOf(last) + 1) % ways.length] : null;
  }

  choose(choice) {
    if (this.busy) return;
    const same = this.choice && this.choice.index === choice?.index && this.choice.mode === choice?.mode;
    this.choice = same ? null : choice;
    this.error = "";
    this.onChange();
  }

  pickTarget({ step, infecting }) {
    if (!step.infect || infecting) return this.add(step);
    const steps = this.offered.filter((other) => other.infect && cellKey(other) === cellKey(step));
    return this.choose({ mode: "infect", steps });
  }

  add(step) {
    return this.#preview(step.do === "settle" ? this.#frames.slice(0, 1) : this.#frames, step);
  }

  turnTile() {
    if (this.turned) return this.#preview(this.#frames.slice(0, -1), this.turned);
  }

  undo() {
    if (this.busy) return;
    if (!this.choice && this.#frames.length > 1) this.#frames.pop();
    this.choose(null);
  }

  /** Safe to repeat after a failure, since the server recognises a retry. */
  confirm() {
    const steps = this.steps.map((step) => (step.do === "settle" ? { ...step, mulligan: this.mulligan } : step));
    return this.#ask("turns", steps, (match) => this.feed.accept(match));
  }

  #preview(frames, step) {
    const steps = [...frames.slice(1).map((frame) => frame.step), step];
    return this.#ask("turns/preview", steps, (preview) => {
      this.#frames = [...frames, { ...preview, step }];
      this.choice = null;
    });
  }

  async #ask(route, steps, onAnswer) {
    if (this.busy) return;
    this.busy = true;
    this.error = "";
    this.onChange();
    try {
      onAnswer(await post(`${this.feed.path}/${route}`, { turn: this.turn, steps }));
    } catch (error) {
      this.error = error.message;
      this.feed.resync();
    }
    this.busy = false;
    this.onChange();
  }
}
