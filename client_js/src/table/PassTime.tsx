import { useState } from "preact/hooks";
import { NumberField } from "../forms";
import { CommandDialog } from "../forms/CommandDialog";
import { combatants } from "../session";
import { party } from "./party";

const USUALLY_AT_MOST = 10;

/** As long as the party's conditions last, leaving out those that last for long. */
function usualRounds(): number {
  const left = party().flatMap(
    (id) => combatants.value[id]?.conditions.map(({ rounds }) => rounds ?? 1) ?? [],
  );
  return Math.max(1, ...left.filter((rounds) => rounds <= USUALLY_AT_MOST));
}

export function PassTime({ onClose }: { onClose(): void }) {
  const [rounds, setRounds] = useState<number | undefined>(usualRounds);
  return (
    <CommandDialog
      title="Let time pass"
      action="Let it pass"
      command={{ type: "pass_time", rounds }}
      onClose={onClose}
    >
      <p class="muted">Conditions and lasting areas work and run out, as they would in a fight.</p>
      <NumberField required label="Rounds" min={1} max={100} value={rounds} onChange={setRounds} />
    </CommandDialog>
  );
}
