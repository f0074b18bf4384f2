import { Rejected } from "../protocol/messages";
import { standIn } from "./recorded";
import { token, visiting } from "./state";

export interface Call extends RequestInit {
  /** A body to send as JSON. */
  json?: unknown;
  /** The host key, where the table's token will not do. */
  key?: string;
}

/** Fetches a path such as "api/table/export" as this viewer. Throws `Rejected` unless it succeeds. */
export async function apiFetch(path: string, { json, key, ...init }: Call = {}): Promise<Response> {
  const recorded = standIn.peek()?.fetch(path);
  if (recorded) return recorded;
  const earlier = path.startsWith("api/table/") && visiting.peek();
  const address = earlier
    ? `${path}${path.includes("?") ? "&" : "?"}${new URLSearchParams({ earlier })}`
    : path;
  const headers = new Headers(init.headers);
  const bearer = key ?? token.peek();
  if (bearer) headers.set("Authorization", `Bearer ${bearer}`);
  if (json !== undefined) headers.set("Content-Type", "application/json");
  const body = json === undefined ? (init.body ?? null) : JSON.stringify(json);
  const response = await fetch(address, {
    method: body === null ? "GET" : "POST",
    ...init,
    headers,
    body,
  }).catch(() => {
    if (init.signal?.aborted) throw new Rejected("cancelled", "Cancelled.");
    throw new Rejected("unavailable", "The server cannot be reached.");
  });
  if (response.ok) return response;
  // A proxy in between answers with a page of its own.
  const problem = await response.json().catch(() => ({}));
  throw new Rejected(problem.code ?? "unavailable", problem.message ?? proxyProblem(response.status));
}

/** Words for a refusal that came from a proxy or a tunnel, and so has none of the server's. */
export function proxyProblem(status: number): string {
  return status === 413
    ? "This file is too large for the way to the server: a shared link takes 100 MB. Use a smaller one, or add it on the computer that runs Fraylog."
    : `The server answered ${status}.`;
}

export async function api<T>(path: string, call?: Call): Promise<T> {
  return (await apiFetch(path, call)).json();
}
