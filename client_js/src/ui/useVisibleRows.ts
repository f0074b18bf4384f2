import type { RefObject } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";

/** Enough on either side for a tall screen, and for the Tab key to find the next row. */
const SPARE_ROWS = 30;

/** Which rows of a long list in a dialog are worth drawing. */
export function useVisibleRows(
  list: RefObject<HTMLElement | null>,
  rowPx: number,
): [from: number, to: number] {
  const [middle, setMiddle] = useState(0);
  useLayoutEffect(() => {
    const scroller = list.current?.closest(".dialog-body");
    if (!scroller) return;
    const middleRow = () => {
      const { top, height } = scroller.getBoundingClientRect();
      return (top + height / 2 - (list.current?.getBoundingClientRect().top ?? 0)) / rowPx;
    };
    const follow = () => setMiddle(Math.floor(middleRow()));
    scroller.addEventListener("scroll", follow);
    return () => scroller.removeEventListener("scroll", follow);
  }, []);
  return [Math.max(0, middle - SPARE_ROWS), middle + SPARE_ROWS];
}
