// Generated from the Python schemas by `npm run types`. Do not edit.

export interface Action {
  author: string;
  command: Record<string, unknown>;
  feats_of: string[];
  fight: number;
  label: string;
  round: number;
  seq: number;
}

export interface ActionPage {
  actions: Action[];
  before: number | null;
  round_commands: string[];
}

export interface AddCombatant {
  type: "add_combatant";
  name: string;
  side: string;
  sheet?: Record<string, unknown>;
  at?: [number, number] | null;
  hidden?: boolean;
  alias?: string;
  notes?: string;
  open?: boolean;
  playable?: boolean;
  picture?: string | null;
  size?: number;
  elevation?: number;
  torch?: number;
  darkvision?: number;
  turn?: number | null;
}

export interface AddCondition {
  type: "add_condition";
  combatant: string;
  condition: Condition;
  as_label?: boolean;
  turn?: number | null;
}

export interface Amend {
  type: "amend";
  after?: number | null;
  insert?: AddCombatant | UpdateCombatant | Duplicate | RemoveCombatant | BringIn | SetOptions | Move | Walk | Face | SetBoard | EditWalls | SetDoor | LiftRoom | Forget | PaintFog | Draw | MoveDrawing | Erase | Declare | Withdraw | DeclareDefaults | SetInitiative | Harm | Heal | SetWounds | Modify | SetStatus | AddCondition | RemoveCondition | KeepCondition | Batch | Explore | Start | End | Rest | PassTime | RequestFeat | AnswerRequest | RollInitiative | Resolve | Choose | Roll | Take | EndTurn | PlayTurn | Delay | Perform | null;
  seq?: number | null;
  replace?: AddCombatant | UpdateCombatant | Duplicate | RemoveCombatant | BringIn | SetOptions | Move | Walk | Face | SetBoard | EditWalls | SetDoor | LiftRoom | Forget | PaintFog | Draw | MoveDrawing | Erase | Declare | Withdraw | DeclareDefaults | SetInitiative | Harm | Heal | SetWounds | Modify | SetStatus | AddCondition | RemoveCondition | KeepCondition | Batch | Explore | Start | End | Rest | PassTime | RequestFeat | AnswerRequest | RollInitiative | Resolve | Choose | Roll | Take | EndTurn | PlayTurn | Delay | Perform | null;
  drop?: boolean;
  head?: number | null;
  tip?: number | null;
  rolls?: Record<string, number[]>;
  combatant?: string | null;
  feat?: Record<string, unknown> | null;
  turn?: number | null;
  confirm?: boolean;
}

export interface AnswerRequest {
  type: "answer_request";
  combatant: string;
  allow: boolean;
  turn?: number | null;
}

export interface AreaView {
  last_round: number;
  name: string;
  outline: number[][];
}

export interface Assign {
  type: "assign";
  combatant: string;
  seat: string | null;
  turn?: number | null;
}

export interface Batch {
  type: "batch";
  commands: (AddCombatant | UpdateCombatant | Duplicate | RemoveCombatant | BringIn | SetOptions | Move | Walk | Face | SetBoard | EditWalls | SetDoor | LiftRoom | Forget | PaintFog | Draw | MoveDrawing | Erase | Declare | Withdraw | DeclareDefaults | SetInitiative | Harm | Heal | SetWounds | Modify | SetStatus | AddCondition | RemoveCondition | KeepCondition)[];
  turn?: number | null;
}

export type Batchable = AddCombatant | UpdateCombatant | Duplicate | RemoveCombatant | BringIn | SetOptions | Move | Walk | Face | SetBoard | EditWalls | SetDoor | LiftRoom | Forget | PaintFog | Draw | MoveDrawing | Erase | Declare | Withdraw | DeclareDefaults | SetInitiative | Harm | Heal | SetWounds | Modify | SetStatus | AddCondition | RemoveCondition | KeepCondition;

export interface BlowView {
  amount: number | null;
  kind: "harm" | "heal";
  target: string;
}

export interface BoardMap {
  image: string;
  width_px: number;
  height_px: number;
  cell_px: number;
  offset?: [number, number];
}

export interface BoardView {
  columns: number;
  dark: boolean;
  doors: Record<string, DoorView>;
  drawings: Record<string, DrawingView>;
  even_diagonals: boolean;
  fine_fog: Record<string, string>;
  fog: Record<string, number[]>;
  grid: "flat_hex" | "hex" | "none" | "square";
  lights: Record<string, LightView>;
  map: MapView | null;
  reach: boolean;
  rows: number;
  scale: number;
  seen: Record<string, SeenView>;
  sight: boolean;
  unit: "ft" | "km" | "m" | "mi" | "yd";
  walls: Record<string, number[]>;
}

export interface Branch {
  current: boolean;
  first: number;
  first_fight: number;
  first_round: number;
  last: number;
  last_fight: number;
  last_round: number;
  name: string;
  parent: number;
  parent_branch: number | null;
}

export interface BranchStory {
  ending: string;
  stops_in: string;
  time_ms: number;
  why: string;
}

export interface BringIn {
  type: "bring_in";
  combatant: string;
  turn?: number | null;
}

export interface Card {
  actor?: string;
  blows?: BlowView[];
  checks?: CheckView[];
  fight: number;
  from_gm?: boolean;
  kind: "chat" | "fall" | "feat" | "history" | "initiative" | "override" | "roster" | "round" | "table";
  line?: boolean;
  reading?: string;
  result?: "aborted" | "done" | "failure" | "hit" | "miss" | "success";
  round: number;
  seq: number;
  speaker?: string;
  target?: string;
  text: string;
  time_ms: number;
  undone?: boolean;
  whisper_to?: string;
}

export interface CardChange {
  after: Card | null;
  before: Card | null;
}

export type CardKind = "chat" | "fall" | "feat" | "history" | "initiative" | "override" | "roster" | "round" | "table";

export interface ChancePoint {
  fight: number;
  seq: number;
  wins: number[];
}

export interface Chances {
  fights: number;
  points: ChancePoint[];
  sides: string[];
}

export interface CheckView {
  against: TermView[];
  name: string;
  note?: string;
  rolls: RollView[];
  secret_against: boolean;
  secret_terms: boolean;
  terms: TermView[];
  total: string;
  verdict: string;
}

export interface Choose {
  type: "choose";
  combatant: string;
  choice: string | Record<string, number>;
  dice?: Record<string, number[]>;
  turn?: number | null;
}

export interface Claim {
  type: "claim";
  combatant: string;
  turn?: number | null;
}

export interface CombatantSummary {
  dealt: number | null;
  healed: number | null;
  hits: number;
  misses: number;
  name: string;
  out: boolean;
  side: string;
  state: string;
  taken: number | null;
}

export interface CombatantView {
  alias?: string;
  at: number[] | null;
  concealed?: boolean;
  conditions: ConditionView[];
  darkvision?: number;
  declared: boolean;
  elevation?: number;
  facing: number | null;
  feat?: Record<string, unknown>;
  health: "badly hurt" | "hurt" | "near collapse" | "out" | "unhurt";
  hidden?: boolean;
  in_fight?: boolean;
  last_feat?: Record<string, unknown>;
  left?: Record<string, number>;
  may: string[];
  modifiers?: ModifierView[];
  name: string;
  notes?: string;
  open?: boolean;
  out: boolean;
  picture: string | null;
  playable: boolean;
  ranges?: number[];
  remarks?: string[];
  requested_feat?: Record<string, unknown>;
  seat: string | null;
  sheet?: Record<string, unknown>;
  side: string;
  size: number;
  speed?: number | null;
  stats?: Record<string, unknown>;
  status: string;
  torch?: number;
  uses?: UsesView[];
  via?: number[][];
  vigour?: number;
  wounds?: WoundView[];
}

export type Command = AddCombatant | UpdateCombatant | Duplicate | RemoveCombatant | BringIn | SetOptions | Move | Walk | Face | SetBoard | EditWalls | SetDoor | LiftRoom | Forget | PaintFog | Draw | MoveDrawing | Erase | Declare | Withdraw | DeclareDefaults | SetInitiative | Harm | Heal | SetWounds | Modify | SetStatus | AddCondition | RemoveCondition | KeepCondition | Batch | Explore | Start | End | Rest | PassTime | RequestFeat | AnswerRequest | RollInitiative | Resolve | Choose | Roll | Take | EndTurn | PlayTurn | Delay | Perform | Assign | Claim | RemoveSeat | SetRole | Pause | Configure | Say | NameBranch | Undo | Redo | Rewind | Amend;

export interface Condition {
  name: string;
  rounds?: number | null;
  cannot_act?: boolean;
  cannot_move?: boolean;
  defenceless?: boolean;
  modifiers?: StandingModifier[];
  harm?: string;
  heal?: string;
  save?: string;
  difficulty?: number | null;
  ends_when_harmed?: boolean;
  ends_with_giver?: boolean;
  giver?: string | null;
  fresh?: boolean;
  counted_at?: "" | "end of the giver's turn" | "start of its turn" | "start of the giver's turn";
  tied_to?: string;
  note?: string;
}

export interface ConditionView {
  does: string[];
  name: string;
  rounds: number | null;
}

export interface Configure {
  type: "configure";
  name?: string;
  players_roll?: boolean;
  players_enter_dice?: boolean;
  gm_enters_dice?: boolean;
  auto_reactions?: boolean;
  free_movement?: boolean;
  spectator_delay_s?: number;
  turn?: number | null;
}

export interface Declare {
  type: "declare";
  combatant: string;
  feat: Record<string, unknown>;
  by_player?: boolean;
  turn?: number | null;
}

export interface DeclareDefaults {
  type: "declare_defaults";
  combatants?: string[] | null;
  turn?: number | null;
}

export interface Delay {
  type: "delay";
  combatant: string;
  after?: string | null;
  turn?: number | null;
  dice?: Record<string, number[]>;
  real_dice?: "" | "everyone" | "table";
  rollers?: string[];
  ask?: string[];
}

export interface Door {
  ends: [[number, number], [number, number]];
  open?: boolean;
  locked?: boolean;
  secret?: boolean;
  window?: boolean;
}

export interface DoorView {
  ends: number[][];
  locked?: boolean;
  open: boolean;
  secret?: boolean;
  window: boolean;
}

export interface Draw {
  type: "draw";
  drawing: Drawing;
  turn?: number | null;
}

export interface Drawing {
  shape: "circle" | "cone" | "line" | "rectangle";
  points: [number, number][];
  colour?: string;
  label?: string;
  hidden?: boolean;
  by_player?: boolean;
}

export interface DrawingView {
  breaks?: number[];
  by_player?: boolean;
  colour: string;
  hidden?: boolean;
  label: string;
  points: number[][];
  shape: "circle" | "cone" | "line" | "rectangle";
}

export interface Duplicate {
  type: "duplicate";
  combatant: string;
  at?: [number, number] | null;
  turn?: number | null;
}

export interface EarlierFight {
  encounter: string;
  name: string;
  updated_ms: number;
}

export interface EditWalls {
  type: "edit_walls";
  walls?: [number, number][][];
  doors?: Door[];
  lights?: Light[];
  erase?: [number, number][][];
  remove?: string[];
  turn?: number | null;
}

export interface End {
  type: "end";
  turn?: number | null;
}

export interface EndTurn {
  type: "end_turn";
  combatant: string;
  turn?: number | null;
  dice?: Record<string, number[]>;
  real_dice?: "" | "everyone" | "table";
  rollers?: string[];
  ask?: string[];
}

export interface Erase {
  type: "erase";
  drawing: string;
  turn?: number | null;
}

export interface Explore {
  type: "explore";
  round?: number | null;
  turn?: number | null;
}

export interface Face {
  type: "face";
  combatant: string;
  facing: number | null;
  turn?: number | null;
}

export type FightCommand = AddCombatant | UpdateCombatant | Duplicate | RemoveCombatant | BringIn | SetOptions | Move | Walk | Face | SetBoard | EditWalls | SetDoor | LiftRoom | Forget | PaintFog | Draw | MoveDrawing | Erase | Declare | Withdraw | DeclareDefaults | SetInitiative | Harm | Heal | SetWounds | Modify | SetStatus | AddCondition | RemoveCondition | KeepCondition | Batch | Explore | Start | End | Rest | PassTime | RequestFeat | AnswerRequest | RollInitiative | Resolve | Choose | Roll | Take | EndTurn | PlayTurn | Delay | Perform;

export interface FightSummary {
  combatants: CombatantSummary[];
  result: string;
  rounds: number;
}

export interface Forget {
  type: "forget";
  keeping?: Record<string, Record<string, string>> | null;
  turn?: number | null;
}

export interface Harm {
  type: "harm";
  combatant: string;
  amount: number;
  dice?: Record<string, number[]>;
  real_dice?: "" | "everyone" | "table";
  rollers?: string[];
  turn?: number | null;
}

export interface Heal {
  type: "heal";
  combatant: string;
  amount: number;
  turn?: number | null;
}

export type Health = "badly hurt" | "hurt" | "near collapse" | "out" | "unhurt";

export interface Hello {
  type: "hello";
  token: string;
  name?: string | null;
  claim?: string | null;
  id?: string | null;
  view_as?: string | null;
  earlier?: string | null;
}

export interface KeepCondition {
  type: "keep_condition";
  condition: Condition;
  forget?: boolean;
  turn?: number | null;
}

export interface LiftRoom {
  type: "lift_room";
  at: [number, number];
  turn?: number | null;
}

export interface Light {
  at: [number, number];
  range: number;
}

export interface LightView {
  at: number[];
  range: number;
}

export interface LinkBase {
  reach: "internet" | "machine" | "network";
  url: string;
}

export interface ListedEncounter {
  archived: boolean;
  combatants: number;
  gm: string;
  id: string;
  name: string;
  phase: "declare" | "explore" | "over" | "resolve" | "setup";
  round: number;
  ruleset: string;
  updated_ms: number;
}

export interface Lobby {
  name: string;
  problem?: string;
  seats: LobbySeat[];
  taken_by?: string;
  waiting: boolean;
}

export interface LobbySeat {
  name: string;
  seat: string;
}

export interface LogPage {
  before: number | null;
  cards: Card[];
}

export interface MapView {
  cell_px: number;
  height_px: number;
  image: string;
  offset: number[];
  width_px: number;
}

export interface Mark {
  fight: number;
  kind: "end" | "explore" | "fall" | "round";
  round: number;
  seq: number;
  text: string;
}

export interface ModifierView {
  check: string;
  label: string;
  value: number;
}

export interface Modify {
  type: "modify";
  combatant: string;
  value: number;
  check?: string;
  label?: string;
  turn?: number | null;
}

export interface Moment {
  cards: Card[];
  label: string;
  seq: number;
  view: View;
}

export interface Move {
  type: "move";
  combatant: string;
  to: [number, number] | null;
  by_player?: boolean;
  turn?: number | null;
}

export interface MoveDrawing {
  type: "move_drawing";
  drawing: string;
  by: [number, number];
  turn?: number | null;
}

export interface NameBranch {
  type: "name_branch";
  branch: number;
  name: string;
  turn?: number | null;
}

export interface NextView {
  acting: string[];
  begun: boolean;
  between_fights: boolean;
  by_turns: boolean;
  commands: string[];
  rolling: boolean;
  rolls: RequestView[];
  stage: string;
  victors: string[] | null;
  waiting: string[];
}

export interface OptionView {
  combatant: string | null;
  key: string;
  label: string;
}

export interface PaintFog {
  type: "paint_fog";
  rectangles: [number, number, number, number][];
  cover: boolean;
  turn?: number | null;
}

export interface PassTime {
  type: "pass_time";
  rounds?: number;
  turn?: number | null;
}

export interface PatchExtras {
  cards?: Card[];
  moved?: boolean;
  turn?: number;
}

export interface Pause {
  type: "pause";
  paused?: boolean;
  turn?: number | null;
}

export interface Perform {
  type: "perform";
  combatant: string;
  feat: Record<string, unknown>;
  dice?: Record<string, number[]>;
  by_player?: boolean;
  real_dice?: "" | "everyone" | "table";
  rollers?: string[];
  turn?: number | null;
}

export interface PlayTurn {
  type: "play_turn";
  combatant: string;
  all?: boolean;
  then?: string[];
  instead?: Record<string, Record<string, unknown>>;
  turn?: number | null;
  dice?: Record<string, number[]>;
  real_dice?: "" | "everyone" | "table";
  rollers?: string[];
  ask?: string[];
}

export interface PlayerLuck {
  beat: number;
  name: string;
  rolls: number;
}

export interface Preview {
  cards: CardChange[];
  changes: string[];
  dropped: string[];
  endings: string[];
  head: number;
  more_cards: number;
  notes: string[];
  reveals: boolean;
  view: View;
}

export interface QuestionView {
  default: string | Record<string, number>;
  options: OptionView[];
  prompt: string;
  rolls: RollView[];
  total: number | null;
}

export interface RareRoll {
  chance: string;
  lucky: boolean;
  seq: number;
  text: string;
}

export interface RecordedFrame {
  cards?: Card[];
  label: string;
  patch: Record<string, unknown>;
}

export interface RecordedMap {
  image: string;
  level: number;
  tiles: Record<string, number>;
  until: number;
}

export interface Recording {
  chances: Chances | null;
  credit: string;
  frames: RecordedFrame[];
  harm_unit: string;
  images: string[];
  luck: PlayerLuck[];
  maps: RecordedMap[];
  marks: Mark[];
  name: string;
  pictures: Record<string, number>;
  rare_rolls: RareRoll[];
  rules: string;
  summaries: FightSummary[];
  tells_all: boolean;
}

export interface Redo {
  type: "redo";
  turn?: number | null;
  confirm?: boolean;
}

export interface RemoveCombatant {
  type: "remove_combatant";
  combatant: string;
  turn?: number | null;
}

export interface RemoveCondition {
  type: "remove_condition";
  combatant: string;
  name: string;
  turn?: number | null;
}

export interface RemoveSeat {
  type: "remove_seat";
  seat: string;
  turn?: number | null;
}

export interface RequestFeat {
  type: "request_feat";
  combatant: string;
  feat: Record<string, unknown>;
  turn?: number | null;
}

export interface RequestView {
  against: string | null;
  combatant: string;
  faces: number[];
  id: string;
  name: string;
  notation: string;
  sides: number | "F";
}

export interface Resolve {
  type: "resolve";
  all?: boolean;
  dice?: Record<string, number[]>;
  ask?: string[];
  through?: string | null;
  real_dice?: "" | "everyone" | "table";
  rollers?: string[];
  turn?: number | null;
}

export interface Rest {
  type: "rest";
  combatants?: string[] | null;
  turn?: number | null;
}

export interface Rewind {
  type: "rewind";
  to: number;
  reroll?: boolean;
  turn?: number | null;
  confirm?: boolean;
}

export interface Roll {
  type: "roll";
  faces?: Record<string, number[]>;
  rollers?: string[];
  turn?: number | null;
}

export interface RollInitiative {
  type: "roll_initiative";
  dice?: Record<string, number[]>;
  real_dice?: "" | "everyone" | "table";
  rollers?: string[];
  turn?: number | null;
}

export interface RollView {
  entered: number;
  faces: number[];
  id?: string;
  notation: string;
  roller?: string;
}

export interface Say {
  type: "say";
  text: string;
  to?: string | null;
  turn?: number | null;
}

export interface SeatClaim {
  id: string;
  name: string;
  seat: string;
}

export interface SeatView {
  name: string;
  role: "gm" | "player";
}

export interface SeenView {
  explored: Record<string, string>;
  in_sight: Record<string, string>;
}

export interface SetBoard {
  type: "set_board";
  grid?: "flat_hex" | "hex" | "none" | "square";
  columns?: number;
  rows?: number;
  scale?: number;
  unit?: "ft" | "km" | "m" | "mi" | "yd";
  map?: BoardMap | null;
  walls?: [number, number][][];
  doors?: Door[];
  lights?: Light[];
  sight?: boolean;
  dark?: boolean;
  reach?: boolean;
  even_diagonals?: boolean;
  left_out?: number;
  packed_walls?: string[];
  turn?: number | null;
}

export interface SetDoor {
  type: "set_door";
  door: string;
  open?: boolean;
  locked?: boolean;
  secret?: boolean;
  window?: boolean;
  by?: string[] | null;
  turn?: number | null;
}

export interface SetInitiative {
  type: "set_initiative";
  combatant: string;
  value: number;
  turn?: number | null;
}

export interface SetOptions {
  type: "set_options";
  options: Record<string, unknown>;
  turn?: number | null;
}

export interface SetRole {
  type: "set_role";
  seat: string;
  role: "gm" | "player";
  turn?: number | null;
}

export interface SetStatus {
  type: "set_status";
  combatant: string;
  status: "fled" | "out" | "standing" | "surrendered" | null;
  turn?: number | null;
}

export interface SetWounds {
  type: "set_wounds";
  combatant: string;
  wounds: Wound[];
  turn?: number | null;
}

export interface SettingsView {
  auto_reactions: boolean;
  free_movement: boolean;
  gm_enters_dice: boolean;
  players_enter_dice: boolean;
  players_roll: boolean;
  spectator_delay_s: number;
}

export interface SideView {
  colour: number;
  combatants: string[];
  name: string;
}

export interface StandingModifier {
  check: string;
  value: number;
}

export interface Start {
  type: "start";
  surprised?: string[];
  turn?: number | null;
}

export interface Status {
  claims: SeatClaim[];
  online: string[];
  storing: boolean;
  watchers: number;
}

export interface Steps {
  redo: string | null;
  undo: string | null;
  undo_seq: number | null;
}

export interface TableLinks {
  bases: LinkBase[];
  gm: string;
  player: string;
  seats: Record<string, string>;
  spectator: string;
}

export interface Take {
  type: "take";
  combatant: string;
  feat: Record<string, unknown>;
  by_player?: boolean;
  turn?: number | null;
  dice?: Record<string, number[]>;
  real_dice?: "" | "everyone" | "table";
  rollers?: string[];
  ask?: string[];
}

export interface TermView {
  label: string;
  value: number;
}

export interface Timeline {
  marks: Mark[];
  spans: number[][];
}

export interface TurnView {
  acted: boolean;
  choosing: boolean;
  combatant: string;
  initiative?: number;
  label?: string;
  question?: QuestionView;
}

export interface Undo {
  type: "undo";
  seq?: number | null;
  turn?: number | null;
  confirm?: boolean;
}

export interface UpdateCombatant {
  type: "update_combatant";
  combatant: string;
  name?: string;
  side?: string;
  sheet?: Record<string, unknown>;
  hidden?: boolean;
  alias?: string;
  notes?: string;
  open?: boolean;
  playable?: boolean;
  picture?: string | null;
  size?: number;
  elevation?: number;
  torch?: number;
  darkvision?: number;
  turn?: number | null;
}

export interface UsesView {
  left: number;
  name: string;
  of: number;
}

export interface View {
  areas: Record<string, AreaView>;
  board: BoardView;
  combatants: Record<string, CombatantView>;
  fight: number;
  kept_conditions: Record<string, unknown>[];
  name: string;
  next: NextView;
  options: Record<string, unknown>;
  order: TurnView[][];
  paused: boolean;
  phase: "declare" | "explore" | "over" | "resolve" | "setup";
  round: number;
  ruleset: string;
  seats: Record<string, SeatView>;
  settings: SettingsView;
  sides: SideView[];
}

export interface ViewWithoutBoard {
  areas: Record<string, AreaView>;
  combatants: Record<string, CombatantView>;
  fight: number;
  kept_conditions: Record<string, unknown>[];
  name: string;
  next: NextView;
  options: Record<string, unknown>;
  order: TurnView[][];
  paused: boolean;
  phase: "declare" | "explore" | "over" | "resolve" | "setup";
  round: number;
  ruleset: string;
  seats: Record<string, SeatView>;
  settings: SettingsView;
  sides: SideView[];
}

export interface Walk {
  type: "walk";
  combatant: string;
  to: [number, number];
  by_player?: boolean;
  within_speed?: boolean;
  back_to?: number | null;
  turn?: number | null;
  dice?: Record<string, number[]>;
  real_dice?: "" | "everyone" | "table";
  rollers?: string[];
  ask?: string[];
}

export interface WayView {
  length: number | null;
  way: number[][] | null;
}

export interface Welcome {
  encounter: string;
  head: number;
  role: "gm" | "player" | "spectator";
  seat: string | null;
  seq: number;
  token: string | null;
  turn: number;
  view: View;
}

export interface Withdraw {
  type: "withdraw";
  combatant: string;
  turn?: number | null;
}

export interface Wound {
  amount: number;
  kind?: string;
  tags?: string[];
}

export interface WoundView {
  amount: number;
  kind: string;
  name: string;
  tags: string[];
}
