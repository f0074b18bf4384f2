/** The socket's messages, as docs/protocol.md lists them. */
import type {
  ActionPage,
  Amend,
  Branch,
  BranchStory,
  Command,
  Lobby,
  LogPage,
  Moment,
  PatchExtras,
  Preview,
  Status,
  Steps,
  TableLinks,
  Timeline,
  View,
  WayView,
  Welcome,
} from "./types.gen";

export type Data = Record<string, unknown>;
export type Point = [number, number];
export type Role = Welcome["role"];
export type Links = TableLinks;

export interface Ack {
  seq: number;
  /** The ids that the command minted. */
  ids: string[];
}

export const partsOf = (command: Command): Command[] =>
  command.type === "batch" ? command.commands : [command];

export type Signal =
  | { type: "drag"; combatant: string; at: Point | null }
  | { type: "ping"; at: Point }
  | { type: "ruler"; points: Point[] }
  | { type: "look"; at: Point; zoom: number }
  | { type: "show"; seq: number | null; playing: boolean; speed: number };

/** A feat for the server to complete: turned on `target` if it is meant for them, or else on its default target. */
export interface Aim {
  feat?: Data | undefined;
  target?: string | undefined;
}

export interface AimedFeat {
  feat: Data;
  candidates: string[];
  /** Empty unless the feat has an area. */
  outline: [number, number][];
  caught: string[];
}

/** A number or a roll on a sheet's panel. */
export interface SheetButton {
  label: string;
  value: string;
  /** What a click performs. */
  feat: Data | null;
  hint: string;
  /** The feat that changes the number, once its field `by` is filled in. */
  counting: Data | null;
}

/** A button for a feat, in a fight that goes turn by turn. */
export interface Offer {
  label: string;
  feat: Data;
  hint: string;
  uses: string;
  /** The fields that its form asks for; null is all of them. */
  fields: string[] | null;
  rare: boolean;
  /** The kind of action that it takes; empty if it is free. */
  cost: string;
  why_not: string;
}

export interface Odds {
  hit: number;
  out: number;
  damage: [amount: number, chance: number][];
}

export interface Estimate {
  value: number;
  low: number;
  high: number;
}

export interface Forecast {
  fights: number;
  sides: { side: string; wins: Estimate }[];
  undecided: Estimate;
  falls: { combatant: string; name: string; falls: Estimate }[];
  rounds: Estimate;
}

/** Each query's fields and its answer. */
interface Queries {
  sync: [object, number];
  view_at: [{ seq: number }, View];
  moment: [{ seq: number; step?: -1 | 0 | 1; tip?: number; follow?: boolean }, Moment];
  timeline: [{ tip?: number }, Timeline];
  log: [{ before?: number; tip?: number }, LogPage];
  steps: [object, Steps];
  recap: [{ tip?: number; tell_all?: boolean }, string];
  odds: [{ combatant: string; feat: Data }, Odds | null];
  way: [{ combatant: string; to: Point }, WayView];
  aim: [{ combatant: string } & Aim, AimedFeat];
  buttons: [{ combatant: string }, SheetButton[]];
  usable: [{ combatant: string }, { type: string; name?: string }[]];
  offers: [{ combatant: string }, Offer[]];
  branches: [object, Branch[]];
  branch_story: [{ tip: number }, BranchStory];
  actions: [{ before?: number; tip?: number }, ActionPage];
  preview: [{ command: Amend }, Preview];
  forecast: [{ seq?: number; fights?: number; interim?: boolean }, Forecast];
  cancel: [{ id: string }, null];
  links: [object, Links];
  renew_link: [{ link: string }, Links];
  answer_claim: [{ id: string; allow: boolean }, null];
}

export type QueryType = keyof Queries;
export type Query<T extends QueryType> = { type: T } & Queries[T][0];
export type Answer<T extends QueryType> = Queries[T][1];

export const Kind = {
  welcome: 0,
  patch: 1,
  ack: 2,
  rejected: 3,
  answer: 4,
  signal: 5,
  status: 6,
  progress: 7,
  bye: 8,
  lobby: 9,
} as const;

export type ServerMessage =
  | [typeof Kind.welcome, Welcome]
  | [typeof Kind.patch, seq: number, head: number, changes: Data, extras?: PatchExtras]
  | [typeof Kind.ack, id: string, seq: number, ids?: string[]]
  | [typeof Kind.rejected, id: string, code: string, message: string]
  | [typeof Kind.answer, id: string, value: unknown]
  | [typeof Kind.signal, seat: string, signal: Signal]
  | [typeof Kind.status, Status]
  | [typeof Kind.progress, id: string, share: number, soFar?: unknown]
  | [typeof Kind.bye, code: string, message: string]
  | [typeof Kind.lobby, Lobby];

/** A refusal by the server, over the socket or HTTP. Its message is a sentence for the player. */
export class Rejected extends Error {
  constructor(
    readonly code: string,
    message: string,
  ) {
    super(message);
  }
}
