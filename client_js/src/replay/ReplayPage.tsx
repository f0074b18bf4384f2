/** The page of a replay file: the table's own board, list, cards and timeline, with nothing to change. */
import { useSignal } from "@preact/signals";
import { Camera, Trophy, Video } from "lucide-preact";
import { useRef } from "preact/hooks";
import { Board } from "../board";
import { Track } from "../history/Track";
import { SpeedPicker, Transport } from "../history/Transport";
import { Combatants } from "../roster/Roster";
import { past, type Recording } from "../session";
import { listenToKeys } from "../timeline/controls";
import { caption } from "../timeline/navigation";
import { currentRound, togglePlay } from "../timeline/playback";
import { saveShot, shooting } from "../timeline/posting";
import { followTimeline, rounds, shownRoundName } from "../timeline/state";
import { addShortcut, Button, Logo, Toasts, useWhileMounted } from "../ui";
import { CardsSoFar } from "./CardsSoFar";
import { ChanceGraph } from "./ChanceGraph";
import { takeClip, takePicture } from "./camera";
import { rarityOf } from "./rareRolls";
import { Summary } from "./Summary";
import "../history/history.css";
import "./replay.css";

export function ReplayPage({ recording }: { recording: Recording }) {
  const board = useRef<HTMLDivElement>(null);
  const summing = useSignal(false);
  useWhileMounted(() => [
    ...followTimeline(),
    ...listenToKeys(),
    addShortcut({
      keys: [" "],
      label: "Play or pause",
      group: "Time",
      when: () => !document.activeElement?.matches("button"),
      run: togglePlay,
    }),
    past.subscribe((moment) => {
      summing.value = moment === null;
      if (!moment) caption.value = recording.frames.at(-1)?.label ?? "";
    }),
  ]);
  const stage = () => board.current ?? document.body;
  const highlights = recording.rare_rolls.map((roll) => ({
    seq: roll.seq,
    kind: "roll" as const,
    text: `${roll.text}. ${rarityOf(roll)}`,
  }));
  return (
    <div class="replay">
      <header class="replay-head">
        <Logo size={32} />
        <div class="grow">
          <h1 class="clip" dir="auto">
            {recording.name}
          </h1>
          <p class="hint clip">
            <b>{shownRoundName}</b> · {recording.rules}
          </p>
        </div>
        <Button
          icon={Camera}
          label="Save a picture of this moment"
          disabled={shooting.value}
          onClick={() => saveShot("picture", shownRoundName.peek(), () => takePicture(stage()))}
        />
        <Button
          icon={Video}
          label="Save a clip of this round"
          disabled={shooting.value || rounds.value.length === 0}
          onClick={() => saveShot("clip", currentRound()?.name ?? "", () => takeClip(stage(), recording))}
        />
        <Button
          icon={Trophy}
          pressed={summing.value}
          onClick={() => {
            summing.value = !summing.value;
          }}
        >
          Summary
        </Button>
      </header>
      <main class="replay-stage">
        <div ref={board} class="replay-board">
          <Board />
          {summing.value && (
            <Summary
              recording={recording}
              onClose={() => {
                summing.value = false;
              }}
            />
          )}
        </div>
        <p class="replay-caption" role="status">
          {caption}
        </p>
        {recording.chances && <ChanceGraph chances={recording.chances} />}
        <section class="strip" aria-label="History">
          <Track highlights={highlights} />
          <Transport />
          <div class="strip-end">
            <SpeedPicker />
          </div>
        </section>
      </main>
      <aside class="replay-list" aria-label="The fight">
        <Combatants />
      </aside>
      <aside class="replay-log" aria-label="Cards">
        <CardsSoFar recording={recording} />
      </aside>
      <Toasts />
    </div>
  );
}
