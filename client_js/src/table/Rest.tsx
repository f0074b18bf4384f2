import { useState } from "preact/hooks";
import { CommandDialog } from "../forms/CommandDialog";
import { combatants, lineup } from "../session";
import { CombatantChecklist } from "./CombatantChecklist";
import { party } from "./party";

export function Rest({ onClose }: { onClose(): void }) {
  const [resting, setResting] = useState(party);
  const sides = new Set(party().map((id) => combatants.value[id]?.side));
  const friends = lineup.value.filter((id) => sides.size === 0 || sides.has(combatants.value[id]?.side));
  return (
    <CommandDialog
      title="Rest here"
      action="Rest"
      command={{ type: "rest", combatants: resting }}
      onClose={onClose}
    >
      <p class="muted">
        Their wounds and conditions are gone, and uses that recharge come back. The dead stay dead.
      </p>
      <CombatantChecklist offered={friends} ticked={resting} onChange={setResting} />
    </CommandDialog>
  );
}
