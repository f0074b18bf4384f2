/** Keyboard shortcuts. None fires while someone types, or behind a dialog. */

import { signal } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";
import { chordsOf } from "./chords";

export interface Shortcut {
  /** Such as "n", "?", "ArrowLeft" or "Mod+Shift+z". Mod is Ctrl, or Command on a Mac. */
  keys: string[];
  label: string;
  group: string;
  /** Among shortcuts that share a key, the last registered whose `when` holds is run. */
  when?: () => boolean;
  run(event: KeyboardEvent): void;
}

export const shortcuts = signal<Shortcut[]>([]);

export function addShortcut(shortcut: Shortcut): () => void {
  shortcuts.value = [...shortcuts.peek(), shortcut];
  return () => {
    shortcuts.value = shortcuts.peek().filter((each) => each !== shortcut);
  };
}

/** Keeps a shortcut registered while a component is mounted. */
export function useShortcut(shortcut: Shortcut): void {
  const latest = useRef(shortcut);
  latest.current = shortcut;
  useEffect(
    () =>
      addShortcut({
        ...latest.current,
        when: () => latest.current.when?.() ?? true,
        run: (event) => latest.current.run(event),
      }),
    [],
  );
}

const TYPING = "input:not([type=checkbox],[type=range]), textarea, select, dialog, [role=menu]";

addEventListener("keydown", (event) => {
  if (event.defaultPrevented || (event.target instanceof Element && event.target.closest(TYPING))) return;
  if (document.querySelector("dialog[open]")) return;
  const [found] = chordsOf(event).flatMap(
    (chord) =>
      shortcuts
        .peek()
        .findLast(
          (each) => each.keys.some((key) => key.toLowerCase() === chord) && (each.when?.() ?? true),
        ) ?? [],
  );
  if (!found) return;
  event.preventDefault();
  found.run(event);
});
