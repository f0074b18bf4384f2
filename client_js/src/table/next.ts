/** What comes next for this viewer, which is what the primary button says and does. */

import { computed } from "@preact/signals";
import {
  Compass,
  Dice5,
  Dices,
  FastForward,
  Flag,
  Hand,
  Hourglass,
  type LucideIcon,
  Pause,
  Radio,
  SkipForward,
  Sparkles,
  Swords,
  Tent,
} from "lucide-preact";
import { leaveOwnToServer, ownRequests, requests } from "../feats/RollRequests";
import {
  acting,
  askMyChoices,
  awaited,
  byTurns,
  type Command,
  choosing,
  combatants,
  delaySeconds,
  hasBegun,
  isBetweenFights,
  isGm,
  isMine,
  isOrdered,
  isRunByGm,
  isSeated,
  lineup,
  listNames,
  may,
  nameOf,
  needsWay,
  outlook,
  past,
  paused,
  type RequestView,
  role,
  select,
  send,
  standing,
  turn,
  victors,
} from "../session";
import { backToLive } from "../timeline/controls";
import { focusPanel } from "../ui";
import { addFighters, bringTheParty, fillInSheet } from "./nextInSetUp";
import { endTurn, goOn, othersTurn, ownTurn, passTurn, playTurn, react } from "./nextTurn";
import { openNextFight, openPassTime, openRest } from "./open";
import { standingInSight } from "./party";

export interface NextAction {
  text: string;
  detail?: string;
  icon: LucideIcon;
  /** Without it, the viewer can only wait. */
  run?: () => unknown;
}

export interface Next extends NextAction {
  other?: NextAction;
  /** Does the same, but asks for every roll in it. */
  dice?: (() => unknown) | undefined;
  /** The table is waiting for this viewer in particular. */
  urgent?: boolean;
}

function outcome(): string {
  const [side] = victors.value ?? [];
  return side ? `only one side stands: ${side}` : "nobody is standing";
}

const declaredCount = computed(() => {
  const done = standing.value.filter((id) => combatants.value[id]?.declared).length;
  const left = awaited.value.length;
  // Only the GM is told whether the GM's combatants have declared.
  if (left === 0) return role.value === "gm" ? "everyone has declared" : "waiting for the GM";
  return `${done} of ${done + left} ${done === 1 ? "has" : "have"} declared`;
});

const choose = (ids: string[]): Next => ({
  text: "Make your choice",
  detail: `for ${listNames(ids)}`,
  icon: Hand,
  urgent: true,
  run: () => focusPanel("fight", ".question :is(button, input)"),
});

const rollersOf = (some: RequestView[]) => listNames([...new Set(some.map((each) => each.combatant))]);

const enterDice = (): Next => ({
  text: "Roll your dice",
  detail: `for ${rollersOf(ownRequests.value)}`,
  icon: Dice5,
  urgent: true,
  run: () => focusPanel("fight", ".roll-requests input"),
  other: { text: "Let the server roll", icon: Dices, run: leaveOwnToServer },
});

function rollForTable(): Next {
  if (ownRequests.value.length > 0) return { ...enterDice(), dice: undefined };
  return {
    text: "Let the server roll",
    detail: `waiting for ${rollersOf(requests.value)}`,
    icon: Hourglass,
    run: () => send({ type: "roll", turn: turn.value }),
    other: isOrdered.value && !byTurns.value ? resolveStep().other : undefined,
    dice: undefined,
  };
}

function start(): Next {
  if (standing.value.length === 0) return addFighters();
  const { acting: foes } = outlook.value;
  const seen = standingInSight().length;
  const ready = `${seen} ${seen === 1 ? "combatant" : "combatants"} ready`;
  const detail = !hasBegun.value
    ? ready
    : foes.length > 0
      ? `against ${listNames(foes)}`
      : "no foe is in sight yet";
  return { text: "Start the fight", detail, icon: Swords, run: () => send({ type: "start" }) };
}

function rollInitiative(): Next {
  return {
    text: "Roll initiative",
    detail: byTurns.value ? "once, for the whole fight" : declaredCount.value,
    icon: Dices,
    run: () => send({ type: "roll_initiative", real_dice: "table" }),
    dice: () => send({ type: "roll_initiative", real_dice: "everyone" }),
  };
}

function resolveStep(): Next {
  const own = choosing.value.filter(isRunByGm);
  const ask = askMyChoices.value ? lineup.value.filter(isRunByGm) : [];
  const run = () => send({ type: "resolve", ask, real_dice: "table" });
  const other = {
    text: "Resolve the round",
    icon: FastForward,
    run: () => send({ type: "resolve", all: true }),
  };
  if (own.length > 0) return { ...choose(own), other };
  if (choosing.value.length > 0) {
    const detail = `waiting for ${listNames(choosing.value)}`;
    return { text: "Go on with the default", detail, icon: Hourglass, run, other };
  }
  const detail = acting.value.length > 0 ? listNames(acting.value) : "the round ends";
  return {
    text: "Resolve the step",
    detail,
    icon: Swords,
    run,
    other,
    dice: () => send({ type: "resolve", ask, real_dice: "everyone" }),
  };
}

/** The GM's button for each type of command that the view can offer as what comes next. */
const FOR_GM: Record<string, () => Next> = {
  start,
  explore: () => ({
    text: "Explore",
    detail: "let the party in, with no fight yet",
    icon: Compass,
    run: () => send({ type: "explore" }),
  }),
  pass_time: () => ({ text: "Let time pass", icon: Hourglass, run: openPassTime }),
  rest: () => ({ text: "Rest", icon: Tent, run: openRest }),
  declare_defaults: () => ({
    text: "Declare default feats",
    detail: `for ${listNames(outlook.value.acting)}`,
    icon: Sparkles,
    run: () => send({ type: "declare_defaults", combatants: outlook.value.acting }),
  }),
  roll_initiative: rollInitiative,
  resolve: () => (byTurns.value ? goOn() : resolveStep()),
  end_turn: () => ({ other: undefined, dice: undefined, ...endTurn() }),
  play_turn: playTurn,
  roll: rollForTable,
  end: () => ({ text: "End the fight", detail: outcome(), icon: Flag, run: () => send({ type: "end" }) }),
};

function forGm(): Next {
  const [usual = "", ...others] = outlook.value.commands;
  const first = ["rest", "pass_time"].includes(usual) ? undefined : FOR_GM[usual]?.();
  if (!first)
    return {
      text: "Next fight with this party",
      detail: "no foe is left here",
      icon: SkipForward,
      run: openNextFight,
      other: FOR_GM[usual]?.(),
    };
  const lacking = bringTheParty();
  if (lacking) return { ...lacking, other: first };
  // Ending a fight that is undecided is left to the menu.
  const rest = others.filter((type) => type !== "end");
  // After a victory, a turn that is open can still be ended, so that the dying make their saves.
  const next = rest.includes("end_turn") ? passTurn() : undefined;
  const other = next ?? FOR_GM[rest.find((type) => type === "pass_time") ?? rest.at(-1) ?? ""]?.();
  return { other, dice: other?.dice, ...first };
}

function forWatcher(): Next {
  const icon = Hourglass;
  if (!hasBegun.value && delaySeconds.value > 0)
    return {
      text: "The fight has not started yet",
      detail: `you watch ${delaySeconds.value} seconds behind`,
      icon,
    };
  if (!hasBegun.value) return { text: "The GM is setting up", icon };
  if (outlook.value.rolling) {
    const { waiting } = outlook.value;
    return {
      text: "Waiting for dice",
      detail: waiting.length > 0 ? listNames(waiting) : "from the GM",
      icon,
    };
  }
  if (isBetweenFights.value) {
    const detail = standing.value.some((id) => may(id, "move"))
      ? "drag your token to look around"
      : undefined;
    return victors.value
      ? { text: "The fight is over", detail: (needsWay.value && detail) || outcome(), icon: Flag }
      : { text: "Exploring", detail, icon: Compass };
  }
  if (choosing.value.length > 0)
    return { text: "Waiting for a choice", detail: listNames(choosing.value), icon };
  if (byTurns.value && !victors.value) return othersTurn();
  if (byTurns.value) return { text: "Waiting for the GM", detail: outcome(), icon: Flag };
  if (acting.value.length > 0) return { text: "Next to act", detail: listNames(acting.value), icon: Swords };
  if (isOrdered.value) return { text: "Waiting for the GM", icon };
  if (victors.value) return { text: "Waiting for the GM", detail: outcome(), icon: Flag };
  return { text: "Feats are being chosen", detail: declaredCount.value, icon };
}

function chooseFeat(ids: string[]): Next | undefined {
  const idle = ids.find((id) => awaited.value.includes(id));
  if (!idle) return undefined;
  const run = () => {
    select([idle]);
    focusPanel("fight", ".feat-types [aria-pressed=true]");
  };
  const action = { text: "Choose a feat", icon: Swords, run };
  // The GM may play on after a victory, as for first aid, so the feat is still on offer.
  return victors.value
    ? { ...forWatcher(), other: action }
    : { ...action, detail: `for ${nameOf(idle)}`, urgent: true };
}

function rollOwn(rollers: string[]): Next {
  return {
    text: "Roll",
    detail: `for ${listNames(rollers)}`,
    icon: Dices,
    urgent: true,
    run: () => send({ type: "resolve", real_dice: "table" }),
  };
}

/** A player's button for each type of command, given their combatants that may send it. The first that has one wins. */
const FOR_PLAYER: [Command["type"], (ids: string[]) => Next | undefined][] = [
  ["roll", enterDice],
  ["choose", (ids) => (byTurns.value && react(ids)) || choose(ids)],
  ["end_turn", ownTurn],
  ["resolve", rollOwn],
  ["declare", chooseFeat],
  ["update_combatant", ([id = ""]) => fillInSheet(id, forWatcher())],
];

function forPlayer(): Next {
  const own = lineup.value.filter(isMine);
  if (own.length === 0) {
    return lineup.value.some((id) => may(id, "claim"))
      ? {
          text: "Take a combatant",
          detail: "pick who you play",
          icon: Hand,
          run: () => focusPanel("fight", ".claim"),
        }
      : { text: "Waiting for a combatant", detail: "the GM will hand you one", icon: Hourglass };
  }
  for (const [type, offer] of FOR_PLAYER) {
    const ids = own.filter((id) => may(id, type));
    const offered = ids.length > 0 && offer(ids);
    if (offered) return offered;
  }
  return forWatcher();
}

export const next = computed((): Next => {
  if (past.value)
    return { text: "Back to live", detail: "the table goes on meanwhile", icon: Radio, run: backToLive };
  if (isGm.value) return forGm();
  if (paused.value) return { text: "Paused", detail: "the GM will resume", icon: Pause };
  return isSeated.value ? forPlayer() : forWatcher();
});
