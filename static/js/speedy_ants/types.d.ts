export as namespace SpeedyAnts;

export type Match = Site.Started<Api.RaceState, Api.RaceOptions>;
export type AnyMatch = Match | Site.Unstarted<Api.RaceOptions>;
export type Ruleset = { colours: Api.Colour[]; practice_ants: number; mistake_ms: number };
export type Pick = { round: number; card: number; reaction_ms: number | null };
export type Sum = { goal: string; intro: string; ant: Api.Ant; anthill: number[]; won: Api.Ant[][]; target: number };

/** What the cards and the tally need, in a race or in the tutorial. */
export interface CardScene {
  match: Match;
  ruleset: Ruleset;
  state: Api.RaceState;
  verdict: Api.Verdict | null;
  connections?: Api.Line[];
  online?: boolean;
  userId?: number | null;
  grab(card: number, at: number): void;
}
export type Scene = Omit<Site.Scene, "match"> &
  CardScene & {
    history: Api.HistoryEntry[];
    replay: import("../shared/replay.js").Replay<Api.RaceState> | null;
    bests: Api.PersonalBests | null | undefined;
    lateGrab: Pick | null;
    secondsLeft: number;
    isLingering: boolean;
    isPlaying: boolean;
    showError(words: string): void;
  } & Record<"ready" | "resign" | "toggleSound" | "openReplay" | "closeReplay", () => void>;
