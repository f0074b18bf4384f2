/** Sends commands, and sends again those that an earlier visit left without an answer. */

import { signal } from "@preact/signals";
import { type Ack, partsOf, Rejected } from "../protocol/messages";
import { TRAITS } from "../protocol/traits.gen";
import type { Batchable, Command } from "../protocol/types.gen";
import { confirm } from "../ui/modals";
import { newId } from "./connection";
import { discard, leftOver, type Outgoing, track } from "./outbox";
import { connected, showError } from "./session";
import * as state from "./state";

/** A command that has waited longer may no longer be wanted, so its sender is asked. */
const FRESH_MS = 15 * 60_000;

/** The answers that this viewer's commands still wait for. */
export const unanswered = new Set<Promise<unknown>>();

/** Commands from an earlier visit that the viewer must decide about. One with a `refusal` cannot be sent again. */
export const unsent = signal<(Outgoing & { refusal?: string })[]>([]);

async function transmit(outgoing: Outgoing): Promise<Ack> {
  const { id, command } = outgoing;
  const answer = connected().request(id, { type: "command", command });
  const untrack = track(outgoing, state.connectionState.peek() === "online");
  unanswered.add(answer);
  try {
    const ack = await answer;
    discard(id);
    return ack as Ack;
  } catch (error) {
    // After leaving the table, the command stays saved for the next visit.
    if (!(error instanceof Rejected && error.code === "cancelled")) discard(id);
    throw error;
  } finally {
    unanswered.delete(answer);
    untrack();
  }
}

/** Sends a command and throws `Rejected`, for callers that show the refusal in place. */
export function submit(command: Command): Promise<Ack> {
  const turn = partsOf(command).some((part) => TRAITS[part.type].timed) ? { turn: state.turn.value } : {};
  return transmit({
    id: newId(),
    command: { ...turn, ...command },
    token: state.token.value,
    encounter: state.encounter.value,
    timeMs: Date.now(),
  });
}

/** Sends a command. A refusal is shown and gives null; one that would reveal a secret asks first, after `doing`. */
export async function send(command: Command, doing = ""): Promise<Ack | null> {
  try {
    return await submit(command);
  } catch (error) {
    if (!(error instanceof Rejected && error.code === "would_reveal")) return showError(error);
    const text = `${doing} ${error.message}`.trim();
    const agreed = await confirm({ title: "Reveal a secret?", text, action: "Reveal it" });
    return agreed ? send({ ...command, confirm: true } as Command) : null;
  }
}

/** Sends several commands as one entry, and so one undo. */
export async function sendAll(commands: Batchable[]): Promise<Ack | null> {
  const [first, second] = commands;
  return first ? send(second ? { type: "batch", commands } : first) : null;
}

export function dismissUnsent(id: string): void {
  discard(id);
  unsent.value = unsent.peek().filter((each) => each.id !== id);
}

export function resend(outgoing: Outgoing): void {
  dismissUnsent(outgoing.id);
  transmit(outgoing).catch((error: Rejected) => {
    if (error.code !== "cancelled")
      unsent.value = [...unsent.peek(), { ...outgoing, refusal: error.message }];
  });
}

state.encounter.subscribe((encounter) => {
  const left = encounter && state.isSeated.peek() ? leftOver(state.token.peek()) : [];
  const isFresh = (each: Outgoing) => each.encounter === encounter && Date.now() - each.timeMs < FRESH_MS;
  unsent.value = left.filter((each) => !isFresh(each));
  left.filter(isFresh).forEach(resend);
});
