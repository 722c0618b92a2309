// The turn being put together. It knows no rules: it only sorts the server's legal steps.
import { get, messageOf, post } from "../shared/api.js";

/** @param {Antsy.Cell} cell */
export const cellKey = ({ x, y }) => `${x},${y}`;

/** @param {Antsy.Step} step @returns {Api.Tile | undefined} */
export const tileSpentBy = (step) =>
  step.do === "invade" ? "invasion" : step.do === "repel" ? "collapse" : (step.give ?? step.tile);

/** @typedef {{ path: string, resync(): void, accept(match: Antsy.Match): void }} Feed */

/** A frame in which no step has been taken. @param {Api.State} state @param {Antsy.Step[]} legal_steps */
export const frameOf = (state, legal_steps) => ({ state, legal_steps, actions_left: [], warnings: [] });
/** @param {Antsy.Frame[]} frames */
const stepsOf = (frames) => frames.slice(1).flatMap((frame) => frame.step ?? []);

export class Composer {
  /** What has been picked but is not yet a step: a tile of the hand, or a mode. @type {Antsy.Choice | null} */
  choice = null;
  /** The server's advice, shown in place of the player's own steps until dismissed. @type {Antsy.Hint | null} */
  hint = null;
  /** The cell that the keyboard is on. @type {Antsy.Cell | null} */
  cursor = null;
  /** The cell that `error` is about. @type {Antsy.Cell | null} */
  refused = null;
  mulligan = false;
  busy = false;
  error = "";
  #frames;
  #fixed;

  /**
   * It starts from the last of `frames`, none of which can be undone.
   * @param {Feed} feed @param {number} turn @param {Antsy.Frame[]} frames @param {() => void} onChange
   */
  constructor(feed, turn, frames, onChange) {
    this.feed = feed;
    this.turn = turn;
    this.onChange = onChange;
    this.#frames = frames;
    this.#fixed = this.#frames.length;
  }

  /** The server's preview of the steps so far. @returns {Antsy.Frame} */
  get now() {
    return this.hint ? frameOf(this.hint.state, []) : this.#frames[this.#frames.length - 1];
  }

  get steps() {
    return this.hint?.steps ?? stepsOf(this.#frames);
  }

  get canUndo() {
    return this.#frames.length > this.#fixed;
  }

  get inSetup() {
    return this.now.state.round === 0;
  }

  get hillChoices() {
    return this.#frames[0].legal_steps.filter((step) => step.do === "settle").filter((step) => !step.mulligan);
  }

  /** @param {string | undefined} kind */
  legal(kind) {
    return this.now.legal_steps.filter((step) => step.do === kind);
  }

  /** @param {Api.Tile} tile */
  stepsUsing(tile) {
    return this.now.legal_steps.filter((step) => tileSpentBy(step) === tile);
  }

  /** The legal steps that the present choice leads to. */
  get offered() {
    if (!this.choice) return [];
    if (this.choice.tile) return this.stepsUsing(this.choice.tile);
    return this.choice.steps ?? this.legal(this.choice.mode);
  }

  /** The cells that can be picked, each with the first step that it stands for. @returns {Antsy.Target[]} */
  get targets() {
    if (this.hint) return [];
    if (this.inSetup) {
      const free = this.now.state.hills.filter((hill) => hill.seat === null);
      return this.hillChoices.flatMap((step) =>
        free.filter((hill) => hill.name === step.hill).map((hill) => ({ ...hill, step })),
      );
    }
    const targets = new Map();
    const infecting = this.choice?.mode === "infect";
    for (const step of this.offered.filter((step) => step.x !== undefined)) {
      const { x, y } = (infecting && step.infect) || step;
      if (!targets.has(cellKey({ x, y }))) targets.set(cellKey({ x, y }), { x, y, step, infecting });
    }
    return [...targets.values()];
  }

  /** The tile or action that the present choice would use on a cell. Null if it needs no cell. */
  get aim() {
    const { tile, mode, steps } = this.choice ?? {};
    if (mode === "infect") return steps?.[0].tile;
    const canOnlySwap =
      this.legal("salvage").length && this.now.actions_left.every((action) => action.do.includes("salvage"));
    return mode === "forbid" || canOnlySwap ? null : (tile ?? mode ?? null);
  }

  /** The last step with its tile turned the next way that fits, if there is one. */
  get turned() {
    const last = this.now.step;
    if (!last?.openings) return null;
    /** @param {Antsy.Step} step */
    const apartFromOpenings = (step) => JSON.stringify({ ...step, openings: "" });
    const ways = this.#frames[this.#frames.length - 2].legal_steps.filter(
      (step) => apartFromOpenings(step) === apartFromOpenings(last),
    );
    return ways.length > 1 ? /** @type {typeof last} */ (ways[(ways.indexOf(last) + 1) % ways.length]) : null;
  }

  /** @param {Antsy.Choice | null} choice */
  choose(choice) {
    if (this.busy) return;
    const same = this.choice && this.choice.index === choice?.index && this.choice.mode === choice?.mode;
    this.choice = same ? null : choice;
    this.hint = this.refused = null;
    this.error = "";
    this.onChange();
  }

  /** @param {Antsy.Target} target */
  pickTarget({ step, infecting }) {
    if (!step.infect || infecting) return this.add(step);
    const steps = this.offered
      .filter((other) => other.do === "repair")
      .filter((other) => other.infect && cellKey(other) === cellKey(step));
    return this.choose({ mode: "infect", steps });
  }

  /** @param {Antsy.Cell} cell */
  moveCursor(cell) {
    this.cursor = cell;
    this.onChange();
  }

  /** Uses the choice on this cell, or has the server say why that cannot be done. @param {Antsy.Cell} cell */
  tryCell(cell) {
    if (!this.aim) return;
    const target = this.targets.find((each) => cellKey(each) === cellKey(cell));
    if (target) return this.pickTarget(target);
    const repair = this.choice?.steps?.[0];
    const attempt = { using: this.aim, ...(repair ? { x: repair.x, y: repair.y, infect: cell } : cell) };
    return this.#ask(async () => {
      /** @type {Api.Explanation} */
      const { obstacle } = await this.request("explain", { steps: this.steps, attempt });
      if (obstacle) [this.error, this.refused] = [obstacle.detail, cell];
    });
  }

  toggleHint() {
    if (this.hint) return this.choose(null);
    return this.#ask(async () => {
      /** @type {Antsy.Hint} */
      const hint = await get(`${this.feed.path}/hint`);
      if (hint.turn === this.turn) [this.hint, this.choice] = [hint, null];
      else this.feed.resync();
    });
  }

  /** @param {Antsy.Step} step */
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
    const steps =
      this.hint?.steps ??
      this.steps.map((step) => (step.do === "settle" ? { ...step, mulligan: this.mulligan } : step));
    return this.#ask(async () => this.feed.accept(await post(`${this.feed.path}/turns`, { turn: this.turn, steps })));
  }

  /** Asks about steps not yet played. @template T @param {string} route @param {object} body @returns {Promise<T>} */
  request(route, body) {
    return post(`${this.feed.path}/turns/${route}`, { turn: this.turn, ...body });
  }

  /** @param {Antsy.Frame[]} frames @param {Antsy.Step} step */
  #preview(frames, step) {
    const steps = [...stepsOf(frames), step];
    return this.#ask(async () => {
      /** @type {Antsy.Frame} */
      const preview = await this.request("preview", { steps });
      this.#frames = [...frames, { ...preview, step }];
      this.choice = this.cursor = null;
    });
  }

  /** @param {() => Promise<unknown>} work */
  async #ask(work) {
    if (this.busy) return;
    this.busy = true;
    this.error = "";
    this.refused = null;
    this.onChange();
    try {
      await work();
    } catch (error) {
      this.error = messageOf(error);
      this.feed.resync();
    }
    this.busy = false;
    this.onChange();
  }
}
