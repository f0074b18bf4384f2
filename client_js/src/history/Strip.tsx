/** The timeline under the board, with undo, the replay's controls and the history menu. */
import { useComputed } from "@preact/signals";
import {
  ChevronFirst,
  ChevronLast,
  ChevronLeft,
  ChevronRight,
  Pause,
  Play,
  Redo2,
  Undo2,
} from "lucide-preact";
import { isGm, isSeated, past } from "../session";
import { byViewer, listenToKeys, stepRound } from "../timeline/controls";
import { followMomentLinks } from "../timeline/momentLink";
import { followHeadJumps, playing, step } from "../timeline/navigation";
import { SPEEDS, speed, togglePlay } from "../timeline/playback";
import { followSharedReplays, shareReplay } from "../timeline/sharedReplay";
import { followTimeline, roundRanges } from "../timeline/state";
import { followSteps, pressUndo, undoSteps } from "../timeline/undo";
import { Button, useWhileMounted } from "../ui";
import { HistoryMenu } from "./HistoryMenu";
import { Track } from "./Track";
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

function Transport() {
  const idle = useComputed(() => roundRanges.value.length === 0).value;
  return (
    <fieldset class="transport" aria-label="Replay" disabled={idle}>
      <Button
        class="roomy"
        icon={ChevronFirst}
        label="One round back"
        onClick={byViewer(() => stepRound(-1))}
      />
      <Button icon={ChevronLeft} label="One step back" onClick={byViewer(() => step(-1))} />
      <Button
        class="play"
        icon={playing.value ? Pause : Play}
        label={playing.value ? "Pause the replay" : "Play the replay"}
        onClick={byViewer(togglePlay)}
      />
      <Button icon={ChevronRight} label="One step forward" onClick={byViewer(() => step(1))} />
      <Button
        class="roomy"
        icon={ChevronLast}
        label="One round forward"
        onClick={byViewer(() => stepRound(1))}
      />
    </fieldset>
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
  return (
    <section class={back ? "strip back" : "strip"} aria-label="History">
      <Track />
      <div class="strip-start">{isSeated.value && <UndoButtons />}</div>
      <Transport />
      <div class="strip-end">
        <select
          class="speed"
          aria-label="Replay speed"
          value={speed.value}
          onChange={(event) => {
            speed.value = Number(event.currentTarget.value);
          }}
        >
          {SPEEDS.map((each) => (
            <option key={each} value={each}>
              {each === 0.5 ? "½" : each}×
            </option>
          ))}
        </select>
        <HistoryMenu />
      </div>
    </section>
  );
}
