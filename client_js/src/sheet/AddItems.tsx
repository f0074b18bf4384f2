import { CompendiumItems } from "../forms/Compendium";
import { type CompendiumSummary, combatants, ruleset, send } from "../session";
import { Button, Dialog } from "../ui";

/** Adds spells or the like to a combatant's sheet, each with one click. */
export function AddItems({ id, of, onClose }: { id: string; of: CompendiumSummary; onClose(): void }) {
  const { name, sheet } = combatants.value[id] ?? {};
  if (!ruleset.value || !sheet) return null;
  return (
    <Dialog
      wide
      title={`${of.title} for ${name}`}
      footer={<Button onClick={onClose}>Done</Button>}
      onClose={onClose}
    >
      <CompendiumItems
        rules={ruleset.value}
        of={of}
        sheet={sheet}
        onChange={(changes) => send({ type: "update_combatant", combatant: id, sheet: changes })}
      />
    </Dialog>
  );
}
