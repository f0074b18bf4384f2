/** The commands that have no answer yet. They are saved, so that a reload loses none. */

import { computed, signal } from "@preact/signals";
import type { Aim } from "../protocol/messages";
import type { Command } from "../protocol/types.gen";
import { knownTables } from "./route";
import { load, save } from "./storage";

export interface Outgoing {
  /** The server takes each id once, so sending a command again does no harm. */
  id: string;
  command: Command;
  /** By part of the command, how the server is to complete its feat before it is sent. */
  aims?: (Aim | null)[] | undefined;
  token: string;
  encounter: string;
  timeMs: number;
}

/** An answer that comes within this time needs no word of waiting. */
const PROMPT_MS = 800;

const inFlight = signal<readonly (Outgoing & { late: boolean })[]>([]);
/** The commands that this viewer should be told are still waiting, oldest first. */
export const pending = computed(() => inFlight.value.filter((each) => each.late));

let isSaved = true;

const saved = () => load<Outgoing[]>("outbox", []);

/** The saved commands of a link that this page is not sending, as after a reload. */
export function leftOver(token: string): Outgoing[] {
  return saved().filter((each) => each.token === token && !inFlight.peek().some(({ id }) => id === each.id));
}

/** Other tabs write to the same list, so it is read again for each change. */
function rewrite(id: string, ...added: Outgoing[]): void {
  const known = new Set(knownTables().map((table) => table.token));
  const kept = saved().filter((each) => each.id !== id && known.has(each.token));
  isSaved = save("outbox", [...kept, ...added]);
}

export const replace = (outgoing: Outgoing) => rewrite(outgoing.id, outgoing);
export const discard = (id: string) => rewrite(id);

/** Saves a command and lists it as on its way. The function that it returns takes it off that list. */
export function track(outgoing: Outgoing, isOnline: boolean): () => void {
  const { id } = outgoing;
  rewrite(id, outgoing);
  inFlight.value = [...inFlight.peek(), { ...outgoing, late: !isOnline }];
  const timer = setTimeout(() => {
    inFlight.value = inFlight.peek().map((each) => (each.id === id ? { ...each, late: true } : each));
  }, PROMPT_MS);
  return () => {
    clearTimeout(timer);
    inFlight.value = inFlight.peek().filter((each) => each.id !== id);
  };
}

addEventListener("beforeunload", (event) => {
  if (!isSaved && inFlight.peek().length > 0) event.preventDefault();
});
