import { computed, type ReadonlySignal } from "@preact/signals";
import { reuseUnchanged } from "../protocol/patch";

/** A computed list or record that wakes its readers only when its content changes. */
export function stableComputed<T>(compute: () => T): ReadonlySignal<T> {
  let last: T | undefined;
  return computed(() => {
    last = reuseUnchanged(last, compute());
    return last;
  });
}
