/** Sends commands, and sends again those that an earlier visit left without an answer. */

import { signal } from "@preact/signals";
import { type Ack, type Aim, type Data, partsOf, Rejected } from "../protocol/messages";
import { TRAITS } from "../protocol/traits.gen";
import type { Batchable, Command, Declare } from "../protocol/types.gen";
import { confirm } from "../ui/modals";
import { newId } from "./connection";
import { discard, leftOver, type Outgoing, replace, track } from "./outbox";
import { ask, connected, showError } from "./session";
import * as state from "./state";

/** A command that has waited longer may no longer be wanted, so its sender is asked. */
const FRESH_MS = 15 * 60_000;

/** The answers that this viewer's commands still wait for. */
export const unanswered = new Set<Promise<unknown>>();

/** Commands from an earlier visit that the viewer must decide about. One with a `refusal` cannot be sent again. */
export const unsent = signal<(Outgoing & { refusal?: string })[]>([]);

const RETRY_MS = 500;
/** The server takes only so many of a viewer's queries at once. */
const AIMS_AT_ONCE = 32;

async function aimed(combatant: string, aim: Aim): Promise<Data> {
  try {
    return (await ask({ type: "aim", combatant, ...aim })).feat;
  } catch (error) {
    if (!(error instanceof Rejected && ["unavailable", "rate_limited", "stale"].includes(error.code)))
      throw error;
    await new Promise((done) => setTimeout(done, RETRY_MS));
    return aimed(combatant, aim);
  }
}

/** The command, with the feats that the server gives for its aims. */
async function completed({ aims, ...outgoing }: Outgoing): Promise<Command> {
  if (!aims) return outgoing.command;
  const command = structuredClone(outgoing.command);
  const parts = partsOf(command) as Declare[];
  for (let from = 0; from < parts.length; from += AIMS_AT_ONCE) {
    const asking = parts.slice(from, from + AIMS_AT_ONCE).map(async (part, index) => {
      const aim = aims[from + index];
      if (aim) part.feat = await aimed(part.combatant, aim);
    });
    await Promise.all(asking);
  }
  replace({ ...outgoing, command });
  return command;
}

/** Settles once the latest command is ready to go, so that none overtakes one that waits for its aim. */
let queue: Promise<unknown> = Promise.resolve();

async function transmit(outgoing: Outgoing): Promise<Ack> {
  const { id } = outgoing;
  const connection = connected();
  const ready = queue.then(() => completed(outgoing));
  const answer = ready.then((command) => connection.request(id, { type: "command", command }));
  queue = ready.catch(() => {});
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

/** A feat or harm out of turn waits for the rolls of those who use real dice. */
function askingForDice(command: Command): Command {
  if (command.type === "batch")
    return { ...command, commands: command.commands.map(askingForDice) as Batchable[] };
  return TRAITS[command.type].waits_whole ? ({ real_dice: "table", ...command } as Command) : command;
}

/** Sends a command and throws `Rejected`, for callers that show the refusal in place. */
export function submit(command: Command, aims?: Outgoing["aims"]): Promise<Ack> {
  const turn = partsOf(command).some((part) => TRAITS[part.type].timed) ? { turn: state.turn.value } : {};
  return transmit({
    id: newId(),
    command: { ...turn, ...askingForDice(command) },
    aims,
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

export interface Declaration {
  combatant: string;
  /** With an `aim`, this is only what the page shows until the server has answered. */
  feat: Data;
  aim?: Aim;
}

/** Sends declarations as one entry. Those made offline get their aim once the server is back. */
export async function sendDeclarations(
  type: "declare" | "request_feat" | "take",
  declarations: Declaration[],
): Promise<Ack | null> {
  const parts = declarations.map(({ combatant, feat }) => ({ type, combatant, feat }));
  const command = (parts.length > 1 ? { type: "batch", commands: parts } : parts[0]) as Command | undefined;
  const aims = declarations.map(({ aim }) => aim ?? null);
  return command ? submit(command, aims).catch(showError) : null;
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
