import { type Signal, signal } from "@preact/signals";
import { load, save } from "./storage";

function preference(key: string, otherwise: boolean): Signal<boolean> {
  const value = signal(load(key, otherwise));
  value.subscribe((now) => save(key, now));
  return value;
}

export const sound = preference("sound", true);
/** The GM's own combatants pause for their choices, instead of taking the default. */
export const askMyChoices = preference("ask-my-choices", false);
export const showStats = preference("show-stats", true);
/** Creatures from a bestiary get rolled hit points, not the average. */
export const rollsCreatures = preference("roll-creatures", false);
