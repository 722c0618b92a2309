// What every game's pages have in common.
import type { Chat } from "./chat.js";
import type { nothing } from "./lit.js";

export as namespace Site;

export type Template = { strings: TemplateStringsArray };
export type View = Template | typeof nothing | string | number | View[];
export type Values = Record<string, string | number>;

export type Player = Api.Player & { seat: number };
export type Started<State, Options> = Omit<Api.Match, "state" | "options" | "players"> & {
  state: State;
  options: Options;
  players: Player[];
};
export type Unstarted<Options> = Omit<Api.Match, "state" | "options"> & { state: null; options: Options };

type Links = Record<
  "bots" | "dashboard" | "lobby" | "next" | "qr_code" | "rules" | "share" | "sign_in" | "sign_up",
  string
>;
type Tournament = { name: string; path: string; round_ends_at: string | null };
export type MatchPage<Match = Api.Match> = {
  match: Match;
  user_id: number | null;
  links: Links;
  tournament: Tournament | null;
  now: string;
};
export type TutorialPage = { user_id: number | null; links: Record<"leave" | "rules" | "sign_in", string> };

/** Sends a request to one of the match's routes, and shows the answer or the error. */
export type Act = (route: string, body?: object, method?: string) => Promise<void>;

/** All that one drawing of a match page needs. */
export interface Scene {
  match: Api.Match;
  userId: number | null;
  links: Links;
  tournament: Tournament | null;
  online: boolean;
  error: string;
  lostSeat: string;
  chat: Chat;
  act: Act;
  rematch(): void;
}

/** A game's own part of the waiting room. */
export interface WaitingRoom {
  /** Sentences about the match, with `stakes` among them. */
  terms(stakes: string): string[];
  /** Checkboxes for whoever takes a seat. They are sent under their names. */
  joinFields?: View;
  /** What offers a bot to a lone player in quick play. Without it, no bots can be added at the start. */
  botOffer?: string;
}
