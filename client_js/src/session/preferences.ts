import { type Signal, signal } from "@preact/signals";
import { loadSetting, saveSetting } from "./route";

function preference(key: string, otherwise: boolean): Signal<boolean> {
  const value = signal(loadSetting(key, otherwise));
  value.subscribe((now) => saveSetting(key, now));
  return value;
}

export const sound = preference("sound", true);
/** The GM's own combatants pause for their choices, instead of taking the default. */
export const askMyChoices = preference("ask-my-choices", false);
export const showStats = preference("show-stats", true);
