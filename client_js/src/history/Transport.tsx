/** The controls of a replay. */
import { useComputed } from "@preact/signals";
import { ChevronFirst, ChevronLast, ChevronLeft, ChevronRight, Pause, Play } from "lucide-preact";
import { byViewer, stepRound } from "../timeline/controls";
import { playing, step } from "../timeline/navigation";
import { SPEEDS, speed, togglePlay } from "../timeline/playback";
import { roundRanges } from "../timeline/state";
import { Button } from "../ui";

export function Transport() {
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

export function SpeedPicker() {
  return (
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
  );
}
