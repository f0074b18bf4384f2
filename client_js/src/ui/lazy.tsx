import { signal } from "@preact/signals";
import { type Attributes, type ComponentType, h } from "preact";
import { openDialog } from "./modals";
import { toast } from "./toasts";

/** A component whose code is fetched when it is first shown: `lazy(async () => (await import("./X")).X)`. */
export function lazy<P extends object>(load: () => Promise<ComponentType<P>>): ComponentType<P> {
  const loaded = signal<ComponentType<P> | null>(null);
  let loading = false;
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
