import { signal } from "@preact/signals";
import { type Attributes, type ComponentType, h } from "preact";
import { openDialog } from "./modals";
import { toast } from "./toasts";

const FETCH_AHEAD_AFTER_MS = 4000;
const notFetched: (() => Promise<unknown>)[] = [];

/**
 * Fetches the code of all lazy components in a while, so that they still open if the server goes away. A browser
 * never tries a failed import again. Returns a function that stops it.
 */
export function fetchAhead(): () => void {
  let stopped = false;
  const next = () => {
    if (!stopped)
      notFetched
        .shift()?.()
        .then(next, () => {});
  };
  setTimeout(next, FETCH_AHEAD_AFTER_MS);
  return () => {
    stopped = true;
  };
}

/** A component whose code is fetched when it is first shown: `lazy(async () => (await import("./X")).X)`. */
export function lazy<P extends object>(load: () => Promise<ComponentType<P>>): ComponentType<P> {
  const loaded = signal<ComponentType<P> | null>(null);
  let loading = false;
  notFetched.push(load);
  return (props: P) => {
    if (!loading) {
      loading = true;
      load().then(
        (component) => {
          loaded.value = component;
        },
        () => {
          loading = false;
          toast("A part of the page did not load. Check your connection, then reload.", "error");
        },
      );
    }
    return loaded.value && h(loaded.value, props as Attributes & P);
  };
}

/** Returns a function that opens a dialog, whose code is fetched the first time. */
export function opener(load: () => Promise<ComponentType<{ onClose(): void }>>): () => void {
  const Loaded = lazy(load);
  return () => openDialog((close) => <Loaded onClose={close} />);
}
