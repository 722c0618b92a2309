// The turn being put together. It knows no rules: it only sorts the server's legal steps.
import { get, post } from "../shared/api.js";

export const cellKey = ({ x, y }) => `${x},${y}`;
export const tileSpentBy = (step) => ({ invade: "invasion", repel: "collapse", salvage: step.give })[step.do] ?? step.tile;

export class Composer {
  /** What has been picked but is not yet a step: {index, tile}, or {mode} and its steps. */
  choice = null;
  /** The server's advice, which is shown in place of the player's own steps until it is dismissed. */
  hint = null;
  /** The cell that the keyboard is on, and the one that `error` is about. */
  cursor = null;
  refused = null;
  mulligan = false;
  busy = false;
  error = "";
  #frames;
  #fixed;

  /** Any `frames` are where it starts, and cannot be undone. */
  constructor(feed, onChange, frames = null) {
    const { turn, state, legal_steps } = feed.match;
    this.feed = feed;
    this.turn = turn;
    this.onChange = onChange;
    this.#frames = frames ?? [{ state, legal_steps, actions_left: [], warnings: [] }];
    this.#fixed = this.#frames.length;
  }

  /** The server's preview of the steps so far. */
  get now() {
    return this.hint ? { state: this.hint.state, legal_steps: [], actions_left: [], warnings: [] } : this.#frames.at(-1);
  }

  get steps() {
    return this.hint?.steps ?? this.#frames.slice(1).map((frame) => frame.step);
  }

  get canUndo() {
    return this.#frames.length > this.#fixed;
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
    return this.now.legal_steps.filter((step) => tileSpentBy(step) === tile);
  }

  /** The legal steps that the present choice leads to. */
  get offered() {
    if (!this.choice) return [];
    if (this.choice.tile) return this.stepsUsing(this.choice.tile);
    return this.choice.steps ?? this.legal(this.choice.mode);
  }

  /** The cells that can be picked, each with the first step that it stands for. */
  get targets() {
    if (this.hint) return [];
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

  /** What the present choice would bring to a cell, if it is of that kind. */
  get aim() {
    const { tile, mode, steps } = this.choice ?? {};
    if (mode === "infect") return steps[0].tile;
    return mode === "forbid" || this.legal("salvage").length ? null : tile ?? mode ?? null;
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
    this.hint = this.refused = null;
    this.error = "";
    this.onChange();
  }

  pickTarget({ step, infecting }) {
    if (!step.infect || infecting) return this.add(step);
    const steps = this.offered.filter((other) => other.infect && cellKey(other) === cellKey(step));
    return this.choose({ mode: "infect", steps });
  }

  moveCursor(cell) {
    this.cursor = cell;
    this.onChange();
  }

  /** Uses the choice on this cell, or has the server say why that cannot be done. */
  tryCell(cell) {
    if (!this.aim) return;
    const target = this.targets.find((each) => cellKey(each) === cellKey(cell));
    if (target) return this.pickTarget(target);
    const repair = this.choice.steps?.[0];
    const attempt = { using: this.aim, ...(repair ? { x: repair.x, y: repair.y, infect: cell } : cell) };
    return this.#ask(async () => {
      const { obstacle } = await this.request("explain", { steps: this.steps, attempt });
      if (obstacle) [this.error, this.refused] = [obstacle.detail, cell];
    });
  }

  toggleHint() {
    if (this.hint) return this.choose(null);
    return this.#ask(async () => {
      const hint = await get(`${this.feed.path}/hint`);
      if (hint.turn === this.turn) [this.hint, this.choice] = [hint, null];
      else this.feed.resync();
    });
  }

  add(step) {
    return this.#preview(step.do === "settle" ? this.#frames.slice(0, 1) : this.#frames, step);
  }

  turnTile() {
    if (this.turned) return this.#preview(this.#frames.slice(0, -1), this.turned);
  }

  undo() {
    if (this.busy) return;
    if (!this.choice && !this.hint && this.canUndo) this.#frames = this.#frames.slice(0, -1);
    this.choose(null);
  }

  /** Safe to repeat after a failure, since the server recognises a retry. */
  confirm() {
    const steps = this.hint?.steps ?? this.steps.map((step) => (step.do === "settle" ? { ...step, mulligan: this.mulligan } : step));
    return this.#ask(async () => this.feed.accept(await post(`${this.feed.path}/turns`, { turn: this.turn, steps })));
  }

  /** A question to the rules, about steps that are not played yet. */
  request(route, body) {
    return post(`${this.feed.path}/turns/${route}`, { turn: this.turn, ...body });
  }

  #preview(frames, step) {
    const steps = [...frames.slice(1).map((frame) => frame.step), step];
    return this.#ask(async () => {
      this.#frames = [...frames, { ...(await this.request("preview", { steps })), step }];
      this.choice = this.cursor = null;
    });
  }

  async #ask(work) {
    if (this.busy) return;
    this.busy = true;
    this.error = "";
    this.refused = null;
    this.onChange();
    try {
      await work();
    } catch (error) {
      this.error = error.message;
      this.feed.resync();
    }
    this.busy = false;
    this.onChange();
  }
}
