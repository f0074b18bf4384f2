/** The timeline under the board, with undo, the replay's controls and the history menu. */
import { useComputed } from "@preact/signals";
import { Redo2, Undo2 } from "lucide-preact";
import { isGm, isSeated, live, past } from "../session";
import { listenToKeys } from "../timeline/controls";
import { followMomentLinks } from "../timeline/momentLink";
import { followHeadJumps } from "../timeline/navigation";
import { followSharedReplays, shareReplay } from "../timeline/sharedReplay";
import { followTimeline } from "../timeline/state";
import { followSteps, pressUndo, undoSteps } from "../timeline/undo";
import { Button, useWhileMounted } from "../ui";
import { HistoryMenu } from "./HistoryMenu";
import { Track } from "./Track";
import { SpeedPicker, Transport } from "./Transport";
import "./history.css";

function UndoButtons() {
  const { undo, redo } = undoSteps.value;
  const verb = isGm.value ? "Undo" : "Take back";
  // They stay enabled, since a quick second press comes before the first one's answer.
  return (
    <>
      <Button
        class="undo"
        kind="ghost"
        icon={Undo2}
        label={undo ? `${verb}: ${undo}` : verb}
        aria-disabled={!undo}
        onClick={() => pressUndo("undo")}
      >
        <span class="clip">
          <b>{verb}</b> {undo}
        </span>
      </Button>
      {isGm.value && (
        <Button
          icon={Redo2}
          label={redo ? `Redo: ${redo}` : "Redo"}
          aria-disabled={!redo}
          onClick={() => pressUndo("redo")}
        />
      )}
    </>
  );
}

export function Strip() {
  useWhileMounted(() => [
    ...followHeadJumps(),
    ...followTimeline(),
    ...followSharedReplays(),
    ...listenToKeys(),
    ...shareReplay(),
    followSteps(),
    followMomentLinks(),
  ]);
  const back = useComputed(() => past.value !== null).value;
  // In the set-up there is nothing to replay yet, so only undo and the menu show.
  const replayable = useComputed(() => live.value.next.begun).value || back;
  return (
    <section class={back ? "strip back" : replayable ? "strip" : "strip bare"} aria-label="History">
      {replayable && <Track />}
      <div class="strip-start">{isSeated.value && <UndoButtons />}</div>
      {replayable && <Transport />}
      <div class="strip-end">
        {back && <SpeedPicker />}
        <HistoryMenu />
      </div>
    </section>
  );
}
