/** Undo and redo for the GM, and a player's take-back. */
import { effect, signal, untracked } from "@preact/signals";
import { ask, epoch, head, isGm, isSeated, type Steps, send, showError, unanswered } from "../session";
import { toast } from "../ui";
import { goLive } from "./navigation";

const NO_STEPS: Steps = { undo: null, undo_seq: null, redo: null };

export const undoSteps = signal(NO_STEPS);
/** The head that this GM's last correction led to, while it is worth offering to undo it. */
export const corrected = signal<number | null>(null);

const now = () => `${epoch.peek()} ${head.peek()}`;
/** The moment for which `steps` was read. */
let readFor = "";
let reading: Promise<Steps> | null = null;

function readSteps(): Promise<Steps> {
  const read = async () => {
    while (readFor !== now()) {
      const askedAt = now();
      undoSteps.value = await ask({ type: "steps" });
      readFor = askedAt;
    }
    return undoSteps.peek();
  };
  if (readFor === now()) return Promise.resolve(undoSteps.peek());
  reading ??= read().finally(() => {
    reading = null;
  });
  return reading;
}

export function followSteps(): () => void {
  return effect(() => {
    void [epoch.value, head.value];
    if (corrected.peek() !== head.value) corrected.value = null;
    // After a refusal, as while storage is away, the next press asks again.
    if (isSeated.value) untracked(readSteps).catch(() => {});
    else undoSteps.value = NO_STEPS;
  });
}

async function sendUndo(direction: "undo" | "redo"): Promise<boolean> {
  // The viewer's own last action may still be on its way, and it is the one that they mean.
  if (unanswered.size > 0) await Promise.allSettled(unanswered);
  const offered = await readSteps();
  const what = offered[direction];
  if (!what) {
    toast(isGm.peek() ? `There is nothing to ${direction}.` : "You have nothing to take back.");
    return false;
  }
  goLive();
  const ack = await send(
    direction === "undo" ? { type: "undo", seq: offered.undo_seq } : { type: "redo" },
    `You are about to ${direction} "${what}".`,
  );
  const done = direction === "redo" ? "Redone" : isGm.peek() ? "Undone" : "Taken back";
  if (ack) toast(`${done}: ${what}.`, "info", "undo");
  return ack !== null;
}

const presses: ("undo" | "redo")[] = [];

/** Quick presses wait their turn, so that each takes one step. A refusal cancels those behind it. */
export async function pressUndo(direction: "undo" | "redo", held = false): Promise<void> {
  if (held && presses.length > 0) return;
  if (presses.push(direction) > 1) return;
  for (let next = presses[0]; next; next = presses[0]) {
    if (await sendUndo(next).catch(showError)) presses.shift();
    else presses.length = 0;
  }
}
