/** What comes next for this viewer, which is what the primary button says and does. */

import { computed } from "@preact/signals";
import {
  Dices,
  FastForward,
  Flag,
  Hand,
  Hourglass,
  type LucideIcon,
  Pause,
  Pencil,
  Radio,
  SkipForward,
  Sparkles,
  Swords,
  UserPlus,
} from "lucide-preact";
import {
  acting,
  askMyChoices,
  choosing,
  combatants,
  isGm,
  isMine,
  isRunByGm,
  isSeated,
  listNames,
  nameOf,
  past,
  paused,
  phase,
  role,
  select,
  send,
  settings,
  stableComputed,
  standing,
  undeclared,
  victors,
} from "../session";
import { openAddCombatant, openSheetEditor } from "../sheet/open";
import { backToLive } from "../timeline/controls";
import { focusPanel } from "../ui";
import { openNextFight } from "./open";

export type Roll = { type: "roll_initiative" } | { type: "resolve"; ask?: string[] };

export interface NextAction {
  text: string;
  detail?: string;
  icon: LucideIcon;
  /** Without it, the viewer can only wait. */
  run?: () => unknown;
}

export interface Next extends NextAction {
  other?: NextAction;
  /** The roll for which real dice can be entered, and who rolls in it. */
  dice?: { command: Roll; rollers: string[] } | undefined;
  /** The table is waiting for this viewer in particular. */
  urgent?: boolean;
}

function outcome(): string {
  if (!victors.value) return "the GM has ended it";
  return victors.value.length === 0 ? "nobody is standing" : `only one side stands: ${victors.value[0]}`;
}

const declaredCount = computed(() => {
  // Only the GM is told whether the GM's combatants have declared.
  const known = standing.value.filter((id) => role.value === "gm" || !isRunByGm(id));
  const done = known.filter((id) => combatants.value[id]?.declared).length;
  if (done === known.length) return role.value === "gm" ? "everyone has declared" : "waiting for the GM";
  return `${done} of ${known.length} ${done === 1 ? "has" : "have"} declared`;
});

/** Those who lie hidden or under fog wait until the GM declares for them. */
const leftToDefaults = stableComputed(() =>
  undeclared.value.filter((id) => isRunByGm(id) && !combatants.value[id]?.concealed),
);

const choose = (ids: string[]): Next => ({
  text: "Make your choice",
  detail: `for ${listNames(ids)}`,
  icon: Hand,
  urgent: true,
  run: () => focusPanel("fight", ".question :is(button, input)"),
});

function gmDeclaring(): Next {
  const command: Roll = { type: "roll_initiative" };
  const roll = {
    text: "Roll initiative",
    detail: declaredCount.value,
    icon: Dices,
    run: () => send(command),
  };
  const dice = { command, rollers: standing.value };
  const own = leftToDefaults.value;
  if (victors.value) {
    const detail = outcome();
    return { text: "End the fight", detail, icon: Flag, run: () => send({ type: "end" }), other: roll, dice };
  }
  if (own.length === 0) return { ...roll, dice };
  const run = () => send({ type: "declare_defaults", combatants: own });
  return {
    text: "Declare default feats",
    detail: `for ${listNames(own)}`,
    icon: Sparkles,
    run,
    other: roll,
    dice,
  };
}

function gmResolving(): Next {
  const own = choosing.value.filter(isRunByGm);
  const ask = askMyChoices.value ? Object.keys(combatants.value).filter(isRunByGm) : [];
  const command: Roll = { type: "resolve", ask };
  const run = () => send(command);
  const other = {
    text: "Resolve the round",
    icon: FastForward,
    run: () => send({ type: "resolve", all: true }),
  };
  if (own.length > 0) return { ...choose(own), other };
  if (choosing.value.length > 0) {
    return {
      text: "Go on with the default",
      detail: `waiting for ${listNames(choosing.value)}`,
      icon: Hourglass,
      run,
      other,
    };
  }
  const detail = acting.value.length > 0 ? listNames(acting.value) : "the round ends";
  return {
    text: "Resolve the step",
    detail,
    icon: Swords,
    run,
    other,
    dice: { command, rollers: acting.value },
  };
}

function forGm(): Next {
  if (phase.value === "declare") return gmDeclaring();
  if (phase.value === "resolve") return gmResolving();
  const count = standing.value.length;
  if (count === 0)
    return {
      text: "Add a combatant",
      detail: "a fight needs fighters",
      icon: UserPlus,
      run: openAddCombatant,
    };
  const detail = `${count} ${count === 1 ? "combatant" : "combatants"} ready`;
  return { text: "Start the fight", detail, icon: Swords, run: () => send({ type: "start" }) };
}

function forWatcher(): Next {
  if (phase.value === "setup") return { text: "The GM is setting up", icon: Hourglass };
  if (phase.value === "declare" && victors.value)
    return { text: "Waiting for the GM", detail: outcome(), icon: Flag };
  if (phase.value === "declare")
    return { text: "Feats are being chosen", detail: declaredCount.value, icon: Hourglass };
  if (choosing.value.length > 0)
    return { text: "Waiting for a choice", detail: listNames(choosing.value), icon: Hourglass };
  return {
    text: "Next to act",
    detail: acting.value.length > 0 ? listNames(acting.value) : "someone unseen",
    icon: Swords,
  };
}

function forPlayer(): Next {
  const all = Object.entries(combatants.value);
  if (!all.some(([id]) => isMine(id))) {
    if (!all.some(([, each]) => each.playable && !each.seat)) {
      return { text: "Waiting for a combatant", detail: "the GM will hand you one", icon: Hourglass };
    }
    return {
      text: "Take a combatant",
      detail: "pick who you play",
      icon: Hand,
      run: () => focusPanel("fight", ".claim"),
    };
  }
  const own = all.find(([id]) => isMine(id))?.[0];
  if (phase.value === "setup" && own) {
    return {
      ...forWatcher(),
      other: { text: "Fill in your sheet", icon: Pencil, run: () => openSheetEditor(own) },
    };
  }
  const idle = undeclared.value.find(isMine);
  if (phase.value === "declare" && idle) {
    const run = () => {
      select([idle]);
      focusPanel("fight", ".feat-types [aria-pressed=true]");
    };
    // The GM may play on, for first aid or a foe unseen, so the feat is still on offer.
    if (victors.value) return { ...forWatcher(), other: { text: "Choose a feat", icon: Swords, run } };
    return { text: "Choose a feat", detail: `for ${nameOf(idle)}`, icon: Swords, urgent: true, run };
  }
  if (choosing.value.some(isMine)) return choose(choosing.value.filter(isMine));
  const rollers = acting.value.filter(isMine);
  const { players_roll, players_enter_dice } = settings.value;
  if (phase.value === "resolve" && players_roll && rollers.length > 0 && choosing.value.length === 0) {
    const command: Roll = { type: "resolve" };
    const dice = players_enter_dice ? { command, rollers } : undefined;
    return {
      text: "Roll",
      detail: `for ${listNames(rollers)}`,
      icon: Dices,
      urgent: true,
      run: () => send(command),
      dice,
    };
  }
  return forWatcher();
}

export const next = computed((): Next => {
  if (past.value)
    return { text: "Back to live", detail: "the table goes on meanwhile", icon: Radio, run: backToLive };
  if (phase.value === "over" && isGm.value)
    return {
      text: "Next fight with this party",
      detail: "this one is over",
      icon: SkipForward,
      run: openNextFight,
    };
  if (phase.value === "over") return { text: "The fight is over", detail: outcome(), icon: Flag };
  if (isGm.value) return forGm();
  if (paused.value) return { text: "Paused", detail: "the GM will resume", icon: Pause };
  return isSeated.value ? forPlayer() : forWatcher();
});
