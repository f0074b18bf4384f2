import { signal } from "@preact/signals";

/** The one panel that a narrow screen shows. A wide one shows them all. */
export const tab = signal<"board" | "fight" | "sheet" | "log">("board");

/** Brings a panel forward and puts the focus on the first match of `selector`, once that is drawn. */
export function focusPanel(panel: typeof tab.value, selector: string): void {
  tab.value = panel;
  requestAnimationFrame(() => document.querySelector<HTMLElement>(selector)?.focus());
}

/**
 * A browser drops the focus when its control leaves the page, and the keyboard then starts from the top. While
 * this listens, the nearest part of `root` that remains takes the focus. Returns how to stop.
 */
export function keepFocusIn(root: HTMLElement): () => void {
  let path: HTMLElement[] = [];
  const note = (event: Event) => {
    path = event.composedPath().filter((each) => each instanceof HTMLElement);
  };
  const observer = new MutationObserver(() => {
    if (!path[0] || document.activeElement !== document.body) return;
    const heir = !path[0].isConnected && path.find((each) => each.isConnected);
    path = [];
    if (!heir) return;
    if (!heir.hasAttribute("tabindex")) {
      heir.tabIndex = -1;
      heir.addEventListener("blur", () => heir.removeAttribute("tabindex"), { once: true });
    }
    heir.focus({ preventScroll: true });
  });
  root.addEventListener("focusin", note);
  observer.observe(root, { childList: true, subtree: true });
  return () => {
    root.removeEventListener("focusin", note);
    observer.disconnect();
  };
}
