import { signal } from "@preact/signals";

/** The one panel that a narrow screen shows. A wide one shows them all. */
export const tab = signal<"board" | "fight" | "sheet" | "log">("board");

/** Brings a panel forward and puts the focus on the first match of `selector`, once that is drawn. */
export function focusPanel(panel: typeof tab.value, selector: string): void {
  tab.value = panel;
  requestAnimationFrame(() => document.querySelector<HTMLElement>(selector)?.focus());
}

/** For when the control that had the focus is about to go: the roster's heading takes it. */
export function keepFocus(): void {
  requestAnimationFrame(() => {
    if (document.activeElement === document.body)
      document.querySelector<HTMLElement>(".roster-head h2")?.focus();
  });
}
