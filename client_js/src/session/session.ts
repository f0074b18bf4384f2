/** Joins a table, keeps the state in step with it, and sends queries and signals. */
import { batch } from "@preact/signals";
import {
  type Answer,
  Kind,
  type Query,
  type QueryType,
  Rejected,
  type ServerMessage,
  type Signal,
} from "../protocol/messages";
import { applyPatch, reuseUnchanged } from "../protocol/patch";
import type { Welcome } from "../protocol/types.gen";
import { toast } from "../ui/toasts";
import { Connection, newId } from "./connection";
import { emitLiveCards, emitSignal, playCards } from "./events";
import { standIn } from "./recorded";
import { forgetTable, keepToken, knownTables, pageBase, rememberTable, switchToken } from "./route";
import * as state from "./state";

const REVOKED = ["forbidden", "not_found"];

let connection: Connection | null = null;

export function openTable(token: string, viewAs: string | null, earlier: string | null = null): void {
  closeTable();
  state.token.value = token;
  state.viewAs.value = viewAs;
  state.visiting.value = earlier;
  const hello = { token, ...(viewAs && { view_as: viewAs }), ...(earlier && { earlier }) };
  connection = new Connection(pageBase(), hello, {
    message: receive,
    lost: () => {
      state.connectionState.value = "offline";
    },
    reached: (html) => {
      // The build names a script by its content.
      const script = document.querySelector("script[src]")?.getAttribute("src") ?? "";
      state.isOutdated.value = !html.includes(script);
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

/** Whether the page is at the party's table under its own role, and not only looking. */
const isAsItself = () => !state.viewAs.value && !state.visiting.value;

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
      if (REVOKED.includes(message[1]) && isAsItself() && tryOtherLink()) break;
      state.disconnectReason.value = new Rejected(message[1], message[2]);
  }
}

/**
 * Forgets a link that no longer works, and goes on with another that this browser has for the same table:
 * the seat that an old invitation gave, or the invitation that gave a lost seat. Returns whether there is one.
 */
function tryOtherLink(): boolean {
  // In the lobby it is a claim that was refused, and the link still works.
  if (state.lobby.value) return false;
  const dead = state.token.value;
  const lost = knownTables().find((table) => table.token === dead);
  forgetTable(dead);
  const other = lost?.invitation ?? knownTables().find((table) => table.invitation === dead)?.token;
  if (!other) return false;
  switchToken(other, lost);
  openTable(other, null);
  return true;
}

function applyWelcome(welcome: Welcome): void {
  const { view, role, seat } = welcome;
  if (isAsItself()) {
    const token = welcome.token ?? state.token.value;
    const invitation = token === state.token.value ? undefined : state.token.value;
    const who = role === "spectator" ? "Spectator" : (view.seats[seat ?? ""]?.name ?? "GM");
    keepToken(token);
    rememberTable({ token, name: view.name, who, invitation, encounter: welcome.encounter, seat });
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

export function connected(): Connection {
  if (!connection) throw new Rejected("cancelled", "You have left this table.");
  return connection;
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
  { onProgress, abort }: { onProgress?: (soFar: Answer<T>) => void; abort?: AbortSignal } = {},
): Promise<Answer<T>> {
  const recording = standIn.peek();
  if (recording) return recording.answer(query) as Answer<T>;
  const id = newId();
  const asked = connected();
  abort?.addEventListener("abort", () => {
    asked.abandon(id, new Rejected("cancelled", "Cancelled."));
    if (onProgress) asked.sendIfOpen({ type: "ask", id: newId(), query: { type: "cancel", id } });
  });
  const report = (soFar: unknown) => onProgress?.(soFar as Answer<T>);
  return (await asked.request(id, { type: "ask", query }, report)) as Answer<T>;
}

export function sendSignal(signal: Signal): void {
  connection?.sendIfOpen({ type: "signal", signal });
}
