import { useLayoutEffect } from "preact/hooks";

/** Starts some listeners with a component, and stops them with it. */
export function useWhileMounted(start: () => (() => void)[]): void {
  useLayoutEffect(() => {
    const stops = start();
    return () => {
      for (const stop of stops) stop();
    };
  }, []);
}
