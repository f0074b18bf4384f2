/** In a replay file there is no server, and a recording answers in its place. */
import { signal } from "@preact/signals";
import type { Query, QueryType } from "../protocol/messages";

export interface StandIn {
  answer(query: Query<QueryType>): unknown;
  fetch(path: string): Response;
}

export const standIn = signal<StandIn | null>(null);
