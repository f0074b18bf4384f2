/** Joins a table, keeps the state in step with it, and sends commands, queries and signals. */
import { batch } from "@preact/signals";
import {
  type Ack,
  type Answer,
  Kind,
  type Query,
  type QueryType,
  Rejected,
  type ServerMessage,
  type Signal,
} from "../protocol/messages";
import { applyPatch, reuseUnchanged } from "../protocol/patch";
import type { Command, Welcome } from "../protocol/types.gen";
import { confirm } from "../ui/modals";
import { toast } from "../ui/toasts";
import { Connection, newId } from "./connection";
import { emitLiveCards, emitSignal, playCards } from "./events";
import { forgetTable, keepToken, pageBase, rememberTable } from "./route";
import * as state from "./state";

/** Commands that must never land on another step than the one that their sender saw. */
const IN_TURN = new Set<Command["type"]>([
  "start",
  "end",
  "declare",
  "withdraw",
  "declare_defaults",
  "request_feat",
  "answer_request",
  "roll_initiative",
  "resolve",
  "choose",
  "perform",
  "set_initiative",
]);

const REVOKED = ["forbidden", "not_found"];

let connection: Connection | null = null;

export function openTable(token: string, viewAs: string | null): void {
  closeTable();
  state.token.value = token;
  state.viewAs.value = viewAs;
  const url = `${pageBase().replace(/^http/, "ws")}ws`;
  connection = new Connection(url, viewAs ? { token, view_as: viewAs } : { token }, {
    message: receive,
    lost: () => {
      state.connectionState.value = "offline";
    },
  });
}

export function closeTable(): void {
  connection?.close();
  connection = null;
  batch(() => {
    state.connectionState.value = "connecting";
    state.lobby.value = state.disconnectReason.value = state.past.value = null;
    state.encounter.value = "";
    state.live.value = state.NO_VIEW;
  });
}

/** Answers the lobby with a name, and perhaps the old seat that it asks for. */
export function join(who: { name?: string; claim?: string }): void {
  connection?.sendHello({ token: state.token.value, id: newId(), ...who });
}

function receive(message: ServerMessage): void {
  switch (message[0]) {
    case Kind.welcome:
      batch(() => applyWelcome(message[1]));
      break;
    case Kind.patch: {
      const [, seq, head, changes, extras] = message;
      batch(() => {
        state.live.value = applyPatch(state.live.value, changes);
        state.seq.value = seq;
        state.head.value = head;
        state.turn.value = extras?.turn ?? state.turn.value;
        if (extras?.moved) state.epoch.value++;
      });
      if (extras?.cards) emitLiveCards(extras.cards);
      if (extras?.cards && !state.past.value) playCards(extras.cards);
      break;
    }
    case Kind.signal:
      emitSignal(message[2], message[1]);
      break;
    case Kind.status:
      state.status.value = message[1];
      break;
    case Kind.lobby:
      state.connectionState.value = "online";
      state.lobby.value = message[1];
      break;
    case Kind.bye:
      if (REVOKED.includes(message[1]) && !state.viewAs.value) forgetTable(state.token.value);
      state.disconnectReason.value = new Rejected(message[1], message[2]);
  }
}

function applyWelcome(welcome: Welcome): void {
  const { view, role, seat } = welcome;
  if (!state.viewAs.value) {
    const token = welcome.token ?? state.token.value;
    const invitation = token === state.token.value ? undefined : state.token.value;
    const who = role === "spectator" ? "Spectator" : (view.seats[seat ?? ""]?.name ?? "GM");
    keepToken(token);
    rememberTable({ token, name: view.name, who, invitation, encounter: welcome.encounter });
    state.token.value = token;
  }
  if (welcome.encounter !== state.encounter.value) {
    state.past.value = state.featDraft.value = null;
    state.selection.value = [];
  }
  state.encounter.value = welcome.encounter;
  state.role.value = role;
  state.seat.value = seat;
  state.seq.value = welcome.seq;
  state.head.value = welcome.head;
  state.turn.value = welcome.turn;
  state.live.value = reuseUnchanged(state.live.value, view);
  state.lobby.value = null;
  state.connectionState.value = "online";
  state.epoch.value++;
}

function connected(): Connection {
  if (!connection) throw new Rejected("unavailable", "You have left this table.");
  return connection;
}

/** The commands that this viewer has sent, and that have no answer yet. */
export const unanswered = new Set<Promise<unknown>>();

/** Sends a command and throws `Rejected`, for callers that show the refusal in place. */
export async function submit(command: Command): Promise<Ack> {
  const parts = command.type === "batch" ? command.commands : [command];
  const turn = parts.some((part) => IN_TURN.has(part.type)) ? { turn: state.turn.value } : {};
  const answer = connected().request(newId(), { type: "command", command: { ...turn, ...command } });
  unanswered.add(answer);
  return (await answer.finally(() => unanswered.delete(answer))) as Ack;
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

/** Shows why something failed, as in `.catch(showError)`. */
export function showError(error: unknown): null {
  if (!(error instanceof Rejected)) throw error;
  if (error.code !== "cancelled") toast(error.message, "error");
  return null;
}

/** Asks a query. Throws `Rejected`, with the code `cancelled` once `abort` fires. */
export async function ask<T extends QueryType>(
  query: Query<T>,
  { onProgress, abort }: { onProgress?: (share: number) => void; abort?: AbortSignal } = {},
): Promise<Answer<T>> {
  const id = newId();
  const asked = connected();
  abort?.addEventListener("abort", () => {
    asked.abandon(id, new Rejected("cancelled", "Cancelled."));
    if (onProgress) asked.sendIfOpen({ type: "ask", id: newId(), query: { type: "cancel", id } });
  });
  return (await asked.request(id, { type: "ask", query }, onProgress)) as Answer<T>;
}

export function sendSignal(signal: Signal): void {
  connection?.sendIfOpen({ type: "signal", signal });
}
