/** The primary button in a fight that goes turn by turn. */

import { FastForward, Footprints, Hourglass, Sparkles, StepForward, X, Zap } from "lucide-preact";
import { questions, wording } from "../feats/Question";
import {
  acting,
  canStrike,
  choosing,
  combatants,
  inHand,
  isGm,
  isRunByGm,
  leftTo,
  listNames,
  may,
  nameOf,
  outlook,
  select,
  send,
} from "../session";
import { focusPanel } from "../ui";
import type { Next } from "./next";

const LIST = new Intl.ListFormat("en-GB");

function whatIsLeft(id: string): string {
  const left = leftTo(id).flatMap(({ amount, words }) => (amount > 0 ? words : []));
  return left.length > 0 ? `${LIST.format(left)} left` : "nothing is left";
}

/** A click takes the default of a reaction, and the button beside it lets that pass. */
export function react(ids: string[]): Next | undefined {
  const { combatant = "", question } = questions.value.find((each) => ids.includes(each.combatant)) ?? {};
  const usual = question?.options.find((each) => each.key === question.default);
  const other = question?.options.findLast((each) => each !== usual);
  if (!question || !usual || !other) return undefined;
  const choose = (choice: string) => () => send({ type: "choose", combatant, choice });
  return {
    text: wording(usual),
    detail: `${nameOf(combatant)}: ${question.prompt}`,
    icon: Zap,
    urgent: true,
    run: choose(usual.key),
    other: { text: wording(other), icon: X, run: choose(other.key) },
  };
}

/** It ends the turn once there is no attack left to make, and until then leads to the combatant's buttons. */
export function ownTurn([combatant = ""]: string[]): Next {
  const end = passTurn([combatant]);
  const urgent = !isGm.value;
  if (!may(combatant, "take") || (inHand.value === combatant && !canStrike.value)) {
    const detail = may(combatant, "take") ? whatIsLeft(combatant) : "it cannot act";
    return {
      ...end,
      text: isGm.value ? `End the turn of ${nameOf(combatant)}` : "End your turn",
      detail,
      urgent,
    };
  }
  return {
    text: isGm.value ? `${nameOf(combatant)}: move and act` : "Your turn: move and act",
    detail: combatants.value[combatant]?.at ? "drag the token, click a foe" : whatIsLeft(combatant),
    icon: Footprints,
    urgent,
    run: () => {
      select([combatant]);
      focusPanel("fight", ".offers button:enabled");
    },
    other: end,
  };
}

export function passTurn([combatant = ""] = acting.value): Next {
  return { text: "End turn", icon: StepForward, run: () => send({ type: "end_turn", combatant }) };
}

export function endTurn(): Next {
  const [combatant = ""] = acting.value;
  if (isRunByGm(combatant)) return ownTurn([combatant]);
  return {
    text: `Waiting for ${nameOf(combatant)}`,
    detail: whatIsLeft(combatant),
    icon: Hourglass,
    other: passTurn(),
  };
}

export function playTurn(): Next {
  const [combatant = ""] = acting.value;
  const { concealed } = combatants.value[combatant] ?? {};
  return {
    text: "Play the monsters",
    detail: concealed
      ? `${nameOf(combatant)} is unseen, and nobody waits for it`
      : `from ${nameOf(combatant)} up to the next player`,
    icon: FastForward,
    run: () => send({ type: "play_turn", combatant, all: true }),
    other: { text: "Only this turn", icon: Sparkles, run: () => send({ type: "play_turn", combatant }) },
    dice: () => send({ type: "play_turn", combatant, real_dice: "everyone" }),
  };
}

export function goOn(): Next {
  const run = () => send({ type: "resolve" });
  const waits = choosing.value.length > 0;
  return (
    react(choosing.value.filter(isRunByGm)) ?? {
      text: waits ? "Go on with the default" : "Next round",
      detail: waits ? `waiting for ${listNames(choosing.value)}` : "nobody in sight can act",
      icon: waits ? Hourglass : StepForward,
      run,
      other: undefined,
    }
  );
}

export function othersTurn(): Next {
  const [combatant] = outlook.value.acting.slice(-1);
  return combatant
    ? { text: `${nameOf(combatant)} has the turn`, icon: Hourglass }
    : { text: "Waiting for the GM", icon: Hourglass };
}
