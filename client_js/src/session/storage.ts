/** What this browser remembers. Where storage is blocked or full, values last only as long as the page. */

const unsaved = new Map<string, string>();

type Area = "localStorage" | "sessionStorage";

// Two servers under different sub-paths share one origin, and so one storage.
const scoped = (key: string) => `fraylog:${location.pathname}:${key}`;

export function readText(key: string, area: Area): string | null {
  try {
    return unsaved.get(key) ?? window[area].getItem(scoped(key));
  } catch {
    // With cookies blocked, even naming the storage throws.
    return null;
  }
}

/** Returns whether the text will outlast a reload. */
export function writeText(key: string, text: string, area: Area): boolean {
  try {
    window[area].setItem(scoped(key), text);
    unsaved.delete(key);
    return true;
  } catch {
    unsaved.set(key, text);
    return false;
  }
}

export function load<T>(key: string, otherwise: T): T {
  const stored = readText(key, "localStorage");
  return stored === null ? otherwise : JSON.parse(stored);
}

export const save = (key: string, value: unknown) => writeText(key, JSON.stringify(value), "localStorage");
