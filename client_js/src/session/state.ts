/** What the page knows about the table. Only `selection`, `past`, `featDraft` and `aiming` are for others to write. */
import { computed, signal } from "@preact/signals";
import { type Data, partsOf, type Rejected, type Role } from "../protocol/messages";
import type { CombatantView, Lobby, Status, View } from "../protocol/types.gen";
import { pending } from "./outbox";

export const connectionState = signal<"connecting" | "online" | "offline">("connecting");
/** Whether the server has been upgraded since this page was loaded. */
export const isOutdated = signal(false);
export const lobby = signal<Lobby | null>(null);
/** Why the server sent this viewer away for good. */
export const disconnectReason = signal<Rejected | null>(null);

export const token = signal("");
export const encounter = signal("");
export const role = signal<Role>("spectator");
export const seat = signal<string | null>(null);
/** The seat, or "spectator", through whose eyes a GM is looking. */
export const viewAs = signal<string | null>(null);
/** The earlier encounter of the party that this page is watching, if it is not at the table. */
export const visiting = signal<string | null>(null);
export const seq = signal(0);
export const head = signal(0);
export const turn = signal(0);
/** Rises whenever history must be read again: on a welcome, and when the head jumps. */
export const epoch = signal(0);
export const status = signal<Status>({ online: [], watchers: 0, storing: true, claims: [] });

export const NO_VIEW: View = {
  name: "",
  ruleset: "",
  paused: false,
  settings: {
    players_roll: false,
    players_enter_dice: false,
    gm_enters_dice: false,
    free_movement: false,
    auto_reactions: false,
    spectator_delay_s: 0,
  },
  seats: {},
  options: {},
  fight: 1,
  round: 0,
  phase: "setup",
  combatants: {},
  areas: {},
  kept_conditions: [],
  sides: [],
  order: [],
  next: {
    stage: "",
    commands: [],
    acting: [],
    waiting: [],
    victors: null,
    rolling: false,
    rolls: [],
    by_turns: false,
    begun: false,
    between_fights: false,
  },
  board: {
    grid: "square",
    columns: 1,
    rows: 1,
    scale: 1,
    unit: "m",
    map: null,
    fog: {},
    fine_fog: {},
    drawings: {},
    walls: {},
    doors: {},
    lights: {},
    sight: false,
    dark: false,
    reach: false,
    even_diagonals: false,
    seen: {},
  },
};

export const live = signal<View>(NO_VIEW);
/** The moment that this viewer is looking at instead of the present. */
export const past = signal<{ seq: number; view: View } | null>(null);
/** What is on screen: a past moment, or the live view. */
export const view = computed(() => past.value?.view ?? live.value);

/** A declaration that waits for the server shows as made, so that nothing invites the player to repeat it. */
function withPendingFeats(all: View["combatants"]): View["combatants"] {
  let shown = all;
  for (const part of pending.value.flatMap(({ command }) => partsOf(command))) {
    if ((part.type !== "declare" && part.type !== "withdraw") || !all[part.combatant]) continue;
    const feat = part.type === "declare" ? part.feat : undefined;
    const changed = { ...all[part.combatant], feat, declared: Boolean(feat) } as CombatantView;
    shown = { ...shown, [part.combatant]: changed };
  }
  return shown;
}

// Each of these changes only when its part of the view does.
export const combatants = computed(() =>
  past.value ? view.value.combatants : withPendingFeats(view.value.combatants),
);
export const board = computed(() => view.value.board);
export const areas = computed(() => view.value.areas);
export const keptConditions = computed(() => live.value.kept_conditions);
export const order = computed(() => view.value.order);
export const outlook = computed(() => view.value.next);
export const sideViews = computed(() => view.value.sides);
export const round = computed(() => view.value.round);
export const hasBegun = computed(() => outlook.value.begun);
export const isBetweenFights = computed(() => outlook.value.between_fights);
/** Which of this table's fights it is, from 1. */
export const fightNumber = computed(() => view.value.fight);
/** Whether the round has an order of action yet. */
export const isOrdered = computed(() => order.value.length > 0);
/** Whether a fight is under way that goes turn by turn. */
export const byTurns = computed(() => outlook.value.by_turns);
export const options = computed(() => view.value.options);
export const seats = computed(() => live.value.seats);
export const settings = computed(() => live.value.settings);
export const paused = computed(() => live.value.paused);

export const isGm = computed(() => role.value === "gm" && !viewAs.value);
/** By how many seconds this viewer is kept behind the table. Such a viewer is not told who is online. */
export const delaySeconds = computed(() =>
  role.value === "spectator" ? settings.value.spectator_delay_s : 0,
);
/** Whether this viewer has a seat from which to chat, ping and measure. */
export const isSeated = computed(() => role.value !== "spectator" && !viewAs.value);
/** Whether this viewer may change the fight as it is shown. */
export const canAct = computed(() => isSeated.value && !past.value && (isGm.value || !paused.value));

export const selection = signal<string[]>([]);
/** The feat being put together for the selection, without or with its target. */
export const featDraft = signal<Data | null>(null);
/** The next combatant clicked is the draft's target, even if it is a friend. */
export const aiming = signal(false);
/** The combatant under the pointer, on the board or in a list. */
export const hovered = signal<string | null>(null);
