/** The dialog for the height of the selected tokens, and for what they see by in the dark. */
import { useState } from "preact/hooks";
import { NumberField } from "../../forms";
import { CommandDialog } from "../../forms/CommandDialog";
import { MAX_RANGE } from "../../geometry/walls";
import { board, type Command, combatants, isGm, listNames, selected } from "../../session";

const FIELDS = { elevation: "Height", torch: "Torch", darkvision: "Darkvision" };

type Field = keyof typeof FIELDS;

export function Senses({ onClose }: { onClose(): void }) {
  const [ids] = useState(selected.value);
  const [typed, setTyped] = useState<Partial<Record<Field, number | undefined>>>({});
  const { scale, unit, sight, dark } = board.value;
  const shown = (field: Field) => Number(((combatants.value[ids[0] ?? ""]?.[field] ?? 0) * scale).toFixed(2));
  const command = (): Command => {
    const cells = Object.fromEntries(
      Object.entries(typed).map(([field, length = 0]) => [field, length / scale]),
    );
    return {
      type: "batch",
      commands: ids.map((combatant) => ({ type: "update_combatant", combatant, ...cells })),
    };
  };
  const input = (field: Field) => (
    <NumberField
      fractions
      label={`${FIELDS[field]} (${unit})`}
      min={field === "elevation" ? undefined : 0}
      max={field === "elevation" ? undefined : MAX_RANGE * scale}
      value={field in typed ? typed[field] : shown(field)}
      onChange={(length) => setTyped({ ...typed, [field]: length })}
    />
  );
  return (
    <CommandDialog title={listNames(ids)} action="Save" command={command} onClose={onClose}>
      {input("elevation")}
      <p class="hint">How far above the floor it is, or below with a minus. This counts in every distance.</p>
      {isGm.value && (
        <>
          <div class="row">
            {input("torch")}
            {input("darkvision")}
          </div>
          <p class="hint">
            A torch lights the way for all, and darkvision only for its own side.
            {!(sight && dark) && " They count once Sight and Dark are on, under Walls and sight."}
          </p>
        </>
      )}
    </CommandDialog>
  );
}
