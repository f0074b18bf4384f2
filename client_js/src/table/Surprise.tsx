import { useState } from "preact/hooks";
import { CommandDialog } from "../forms/CommandDialog";
import { CombatantChecklist } from "./CombatantChecklist";
import { standingInSight } from "./party";

export function Surprise({ onClose }: { onClose(): void }) {
  const [surprised, setSurprised] = useState<string[]>([]);
  return (
    <CommandDialog
      title="Who is surprised?"
      action="Start the fight"
      command={{ type: "start", surprised }}
      onClose={onClose}
    >
      <p class="muted">
        They can neither act nor move in the first round. An unseen ambusher joins when you choose a feat for
        it.
      </p>
      <CombatantChecklist offered={standingInSight()} ticked={surprised} onChange={setSurprised} />
    </CommandDialog>
  );
}
