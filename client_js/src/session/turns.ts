/** A fight that goes turn by turn: what the combatant in hand can take, and what it has left. */
import { computed, effect, signal } from "@preact/signals";
import { lengthInWords } from "../geometry/ruler";
import type { Offer } from "../protocol/messages";
import { inHand } from "./control";
import { ask } from "./session";
import { board, combatants, connectionState, head } from "./state";

const answered = signal<{ combatant: string; offers: Offer[] } | null>(null);

/** The last answer stays up until the next has come. */
export const offers = computed(() =>
  answered.value?.combatant === inHand.value ? answered.value?.offers : undefined,
);

/** The attack that a click on a foe makes, if the combatant in hand has one left. */
export const usualAttack = computed(() => {
  const first = offers.value?.[0];
  return first?.feat.type === "attack" && !first.why_not ? first : undefined;
});

export const canStrike = computed(() => !offers.value || Boolean(usualAttack.value));

export function followOffers(): () => void {
  return effect(() => {
    const combatant = inHand.value;
    if (!combatant || !head.value || connectionState.value !== "online") return;
    const stale = new AbortController();
    // A query that fails leaves the buttons as they were, and the server still refuses what is not allowed.
    ask({ type: "offers", combatant }, { abort: stale.signal }).then(
      (found) => {
        if (!stale.signal.aborted) answered.value = { combatant, offers: found };
      },
      () => {},
    );
    return () => stale.abort();
  });
}

export interface Left {
  kind: string;
  amount: number;
  /** Such as "bonus action", "2 attacks" or "15 ft". */
  words: string;
}

export function leftTo(id: string): Left[] {
  const { left = {}, at } = combatants.value[id] ?? {};
  const { move, ...actions } = left;
  const counted = Object.entries(actions).map(([kind, amount]) => ({
    kind,
    amount,
    words: amount > 1 ? `${amount} ${kind}s` : kind,
  }));
  const moving =
    move === undefined || !at
      ? []
      : [{ kind: "move", amount: move, words: lengthInWords(move, board.value) }];
  return [...moving, ...counted];
}
