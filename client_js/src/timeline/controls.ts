import { isGm, isSeated, past } from "../session";
import { addShortcut, type Shortcut } from "../ui";
import { goLive, seek, shownSeq, step, toEnd } from "./navigation";
import { playRound, togglePlay } from "./playback";
import { leaveSharedReplay } from "./sharedReplay";
import { roundRanges } from "./state";
import { pressUndo } from "./undo";

export function stepRound(by: -1 | 1): void {
  const here = shownSeq();
  const all = roundRanges.peek();
  const to = by < 0 ? all.findLast((each) => each.seq < here) : all.find((each) => each.seq > here);
  if (to) void seek(to.seq);
  else if (by > 0) void toEnd();
}

/** Wraps a viewer's own move through time, so that it takes them out of the GM's shared replay. */
export const byViewer = (move: () => unknown) => () => {
  leaveSharedReplay();
  move();
};

export const backToLive = byViewer(goLive);

export function listenToKeys(): (() => void)[] {
  const started = () => roundRanges.value.length > 0;
  const onTrack = () => document.activeElement?.matches(".track") ?? false;
  // Home and End are also how a list is scrolled.
  const isNavigating = () => onTrack() || (!!past.value && !document.activeElement?.closest(".log-scroll"));
  const moves: [string[], string, () => unknown, () => boolean][] = [
    [["ArrowLeft"], "One step back", () => step(-1), started],
    [["ArrowRight"], "One step forward", () => step(1), started],
    [["Shift+ArrowLeft"], "One round back", () => stepRound(-1), started],
    [["Shift+ArrowRight"], "One round forward", () => stepRound(1), started],
    [["Home"], "To the start, while looking back", () => seek(1), isNavigating],
    [["End", "Escape"], "Back to live", goLive, () => !!past.value],
    [["k"], "Play or pause the replay", togglePlay, started],
    [["r"], "Replay the round", playRound, started],
  ];
  const shortcuts: Omit<Shortcut, "group">[] = [
    ...moves.map(([keys, label, move, when]) => ({ keys, label, when, run: byViewer(move) })),
    {
      keys: ["Mod+z"],
      label: "Undo, or take back",
      when: () => isSeated.value,
      run: (event) => pressUndo("undo", event.repeat),
    },
    {
      keys: ["Mod+Shift+z", "Mod+y"],
      label: "Redo (GM)",
      when: () => isGm.value,
      run: (event) => pressUndo("redo", event.repeat),
    },
  ];
  return shortcuts.map((each) => addShortcut({ ...each, group: "Time" }));
}
