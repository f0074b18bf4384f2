import { useState } from "preact/hooks";
import { previewSince, TrueSince } from "../corrections/TrueSince";
import { changedKeys, isBlank, SheetForm } from "../forms";
import { CommandDialog } from "../forms/CommandDialog";
import { type CombatantView, combatants, isGm, options, ruleset, type UpdateCombatant } from "../session";
import { TextField } from "../ui";
import { Identity, type Traits } from "./Identity";
import { Presets } from "./Presets";

function traitsOf({
  name,
  side,
  size,
  playable,
  hidden = false,
  open = false,
  alias = "",
  notes = "",
}: CombatantView): Traits {
  return { name, side, size, hidden, playable, open, alias, notes };
}

export function SheetEditor({ id, onClose }: { id: string; onClose(): void }) {
  const [opened] = useState(combatants.value[id]);
  return opened ? <Editor id={id} opened={opened} onClose={onClose} /> : null;
}

function Editor({ id, opened, onClose }: { id: string; opened: CombatantView; onClose(): void }) {
  const [traits, setTraits] = useState(traitsOf(opened));
  const [sheet, setSheet] = useState(opened.sheet ?? {});
  const [since, setSince] = useState<number | null>(null);
  if (!ruleset.value) return null;

  // Only what was changed here is sent, so that someone else's edit made meanwhile survives.
  const changes = changedKeys(traitsOf(opened), {
    ...traits,
    name: traits.name.trim(),
    side: traits.side.trim(),
  });
  const sheetChanges = changedKeys(opened.sheet ?? {}, sheet);
  if (Object.keys(sheetChanges).length > 0) changes.sheet = sheetChanges;
  const command: UpdateCombatant | null =
    Object.keys(changes).length > 0 ? { type: "update_combatant", combatant: id, ...changes } : null;

  // With nothing changed here, it is the sheet as it was last saved that has been true all along.
  const saved: UpdateCombatant = { type: "update_combatant", combatant: id, sheet };
  const what = command ? `The edit to ${opened.name}` : `The whole sheet of ${opened.name}, as it is now,`;
  const correct = since === null ? undefined : () => previewSince(since, command ?? saved, what);

  return (
    <CommandDialog
      wide
      title={opened.name}
      action={since === null ? "Save" : "See what would change"}
      command={command}
      instead={correct}
      extra={isGm.value && <TrueSince since={since} onChange={setSince} />}
      onClose={onClose}
    >
      <SheetForm rules={ruleset.value} options={options.value} value={sheet} onChange={setSheet}>
        {isBlank(opened.sheet ?? {}, ruleset.value) && (
          <Presets rules={ruleset.value} sheet={sheet} onPick={(preset) => setSheet(preset.sheet)} />
        )}
        {isGm.value ? (
          <Identity value={traits} onChange={setTraits} />
        ) : (
          <TextField
            required
            label="Name"
            value={traits.name}
            onChange={(name) => setTraits({ ...traits, name })}
          />
        )}
      </SheetForm>
    </CommandDialog>
  );
}
