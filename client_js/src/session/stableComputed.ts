import { computed, type ReadonlySignal } from "@preact/signals";
import { share } from "../protocol/patch";

/** A computed list or record that wakes its readers only when its content changes. */
export function steady<T>(compute: () => T): ReadonlySignal<T> {
  let last: T | undefined;
  return computed(() => {
    last = share(last, compute());
    return last;
  });
}
