import { useState } from "preact/hooks";
import { CommandDialog } from "../forms/CommandDialog";
import { combatants, isRunByGm, standing } from "../session";
import { CombatantChecklist } from "./CombatantChecklist";

export function Surprise({ onClose }: { onClose(): void }) {
  const [surprised, setSurprised] = useState<string[]>([]);
  const present = standing.value.filter((id) => !combatants.value[id]?.concealed || !isRunByGm(id));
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
      <CombatantChecklist offered={present} ticked={surprised} onChange={setSurprised} />
    </CommandDialog>
  );
}
