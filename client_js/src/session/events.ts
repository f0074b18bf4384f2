/** Things that happen once, as opposed to state. Each `on…` returns the function that unsubscribes. */

import type { Signal } from "../protocol/messages";
import type { Card } from "../protocol/types.gen";

function channel<A extends unknown[]>() {
  const listeners = new Set<(...args: A) => void>();
  const emit = (...args: A) => {
    for (const listener of [...listeners]) listener(...args);
  };
  const on = (listener: (...args: A) => void) => {
    listeners.add(listener);
    return () => void listeners.delete(listener);
  };
  return [emit, on] as const;
}

/** Other people's drags, pings, rulers, "look here" and shown replays. */
export const [emitSignal, onSignal] = channel<[signal: Signal, seat: string]>();
/** New cards from the table, after the live view has changed. */
export const [emitLiveCards, onLiveCards] = channel<[cards: Card[]]>();
/** Cards to play out on screen: live ones while the present is shown, and those of a replay. */
export const [playCards, onPlayCards] = channel<[cards: Card[]]>();
/** Asks the board to bring a combatant into sight. */
export const [reveal, onReveal] = channel<[combatant: string]>();
