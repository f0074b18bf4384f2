import { isGm, isSeated, past } from "../session";
import { addShortcut, type Shortcut } from "../ui";
import { goLive, seek, shownSeq, step, toEnd } from "./navigation";
import { playRound, togglePlay } from "./playback";
import { leaveShowing } from "./sharedReplay";
import { stretches } from "./state";
import { press } from "./undo";

export function stepRound(by: -1 | 1): void {
  const here = shownSeq();
  const all = stretches.peek();
  const to = by < 0 ? all.findLast((each) => each.seq < here) : all.find((each) => each.seq > here);
  if (to) void seek(to.seq);
  else if (by > 0) void toEnd();
}

/** A viewer's own move through time, which takes them out of the GM's showing. */
export const own = (move: () => unknown) => () => {
  leaveShowing();
  move();
};

export const backToLive = own(goLive);

export function listenToKeys(): (() => void)[] {
  const started = () => stretches.value.length > 0;
  const onTrack = () => document.activeElement?.matches(".track") ?? false;
  // Home and End are also how a list is scrolled.
  const travelling = () => onTrack() || (!!past.value && !document.activeElement?.closest(".log-scroll"));
  const moves: [string[], string, () => unknown, () => boolean][] = [
    [["ArrowLeft"], "One step back", () => step(-1), started],
    [["ArrowRight"], "One step forward", () => step(1), started],
    [["Shift+ArrowLeft"], "One round back", () => stepRound(-1), started],
    [["Shift+ArrowRight"], "One round forward", () => stepRound(1), started],
    [["Home"], "To the start, while looking back", () => seek(1), travelling],
    [["End", "Escape"], "Back to live", goLive, () => !!past.value],
    [["k"], "Play or pause the replay", togglePlay, started],
    [["r"], "Replay the round", playRound, started],
  ];
  const shortcuts: Omit<Shortcut, "group">[] = [
    ...moves.map(([keys, label, move, when]) => ({ keys, label, when, run: own(move) })),
    {
      keys: ["Mod+z"],
      label: "Undo, or take back",
      when: () => isSeated.value,
      run: (event) => press("undo", event.repeat),
    },
    {
      keys: ["Mod+Shift+z", "Mod+y"],
      label: "Redo (GM)",
      when: () => isGm.value,
      run: (event) => press("redo", event.repeat),
    },
  ];
  return shortcuts.map((each) => addShortcut({ ...each, group: "Time" }));
}
