import type { Camera } from "./camera.js";
import type { Composer } from "./composer.js";

export as namespace Antsy;

type KeysOf<Union> = Union extends unknown ? keyof Union : never;
/** A step of any kind, on which the other kinds' fields can be read, as undefined. */
export type Step<Kind = Api.Step> = Kind extends unknown
  ? Kind & Partial<Record<Exclude<KeysOf<Api.Step>, keyof Kind>, undefined>>
  : never;
type WithSteps<T, Key extends string = "steps"> = Omit<T, Key> & Record<Key, Step[]>;

export type Match = WithSteps<Site.Started<Api.State, Api.AntsyOptions>, "legal_steps">;
export type AnyMatch = Match | Site.Unstarted<Api.AntsyOptions>;
export type Entry = WithSteps<Api.TurnEntry>;
export type Hint = WithSteps<Api.Hint>;
export type Cell = { x: number; y: number };
export type Target = Cell & { step: Step; infecting?: boolean };
export type Mode = "raid" | "dig_out" | "forbid" | "infect";
export type Choice = { index?: number; tile?: Api.Tile; mode?: Mode; steps?: Step<Api.RepairStep>[] };

/** The server's preview after `step`. Only a lesson's has `progress` and `next_step`. */
export type Frame = WithSteps<Api.Preview, "legal_steps"> & {
  step?: Step;
  progress?: Api.LessonProgress;
  next_step?: Step | null;
};
export type Lesson = Record<"name" | "chapter" | "goal" | "intro" | "tip" | "moral", string> & { frames: Frame[] };

export interface BoardScene {
  match: Match;
  ruleset: Api.Ruleset;
  state: Api.State;
  recent: Cell[];
  online: boolean;
  composer?: Composer | null;
  camera(): Camera;
}
export type TurnScene = BoardScene & { composer: Composer };
export type Replay = import("../shared/replay.js").Replay<Api.State>;
export type Scene = Omit<Site.Scene, "match"> &
  BoardScene & { history: Entry[]; replay: Replay | null; missed: import("./missed-finish.js").MissedFinish | null };
export interface TableScene extends Scene {
  sheets: import("./sheets.js").Sheets;
  note: import("./note.js").Note | null;
  playOut(): import("./play-out.js").PlayOut;
  resign(): void;
}

type ReviewedTurn = WithSteps<Api.ReviewedTurn>;
export type Moment = Omit<Api.Moment, "played" | "better"> & Record<"played" | "better", ReviewedTurn>;
export type Review = Omit<Api.AntsyReview, "moments"> & { moments: Moment[] };
export type Side = "before" | "played" | "better";
export type Reviewed = { match: Match; history: Entry[]; review: Review };
export type ReviewPage = Reviewed & {
  ruleset: Api.Ruleset;
  may_ask: boolean;
  links: Record<"match" | "sign_in", string>;
};
export interface ReviewScene extends BoardScene, Reviewed {
  job: import("./review/job.js").Job;
  replay: Replay;
  moment: Moment | undefined;
  side: Side;
  links: ReviewPage["links"];
  mayAsk: boolean;
  goTo(turn: number): void;
  open(turn: number): void;
  show(side: Side): void;
}

export type Puzzle = WithSteps<Api.Puzzle, "legal_steps">;
export type PuzzleAttempt = Omit<Api.PuzzleAttempt, "reply"> & { reply: WithSteps<Api.PuzzleReply> | null };
export type PuzzleSolution = WithSteps<Api.PuzzleSolution, "solution">;
export type PuzzlePage = {
  puzzle: Puzzle;
  ruleset: Api.Ruleset;
  is_today: boolean;
  has_account: boolean;
  links: Record<"daily" | "run" | "learn" | "rules" | "leave" | "sign_in" | "sign_up", string> & {
    earlier: string | null;
  };
};
