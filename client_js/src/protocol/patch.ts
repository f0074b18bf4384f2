import type { Data } from "./messages";

export function isRecord(value: unknown): value is Data {
  return typeof value === "object" && value !== null && !Array.isArray(value) && !ArrayBuffer.isView(value);
}

/** Merges a patch's changes into a copy. Whatever they leave alone stays the same object. */
export function applyPatch<T>(old: T, changes: Data): T {
  const entries = Object.entries(changes);
  if (entries.length === 0 && isRecord(old)) return old;
  const next: Data = isRecord(old) ? { ...old } : {};
  for (const [key, change] of entries) {
    if (change instanceof Uint8Array && change.length === 0) delete next[key];
    else next[key] = isRecord(change) ? applyPatch(next[key], change) : change;
  }
  return next as T;
}

/** `fresh`, with each part that equals the same part of `old` replaced by it, so that it is not drawn again. */
export function reuseUnchanged<T>(old: unknown, fresh: T): T {
  const alike = Array.isArray(fresh) ? Array.isArray(old) : isRecord(fresh) && isRecord(old);
  if (!alike || old === fresh) return fresh;
  const before = old as Data;
  const parts = Object.entries(fresh as Data).map(
    ([key, part]) => [key, reuseUnchanged(before[key], part)] as const,
  );
  if (parts.length === Object.keys(before).length && parts.every(([key, part]) => part === before[key])) {
    return old as T;
  }
  return (Array.isArray(fresh) ? parts.map(([, part]) => part) : Object.fromEntries(parts)) as T;
}
