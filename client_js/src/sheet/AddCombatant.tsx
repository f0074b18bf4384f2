import { useState } from "preact/hooks";
import { freeNames } from "../combatants/numbering";
import { noteArrivals, placeAll, usualSide } from "../combatants/placing";
import { NumberField, SheetForm } from "../forms";
import { CommandDialog } from "../forms/CommandDialog";
import { type Command, combatants, type Data, hasCover, options, ruleset, select } from "../session";
import { Identity, type Traits } from "./Identity";
import { Presets } from "./Presets";

const MOST_AT_ONCE = 100;

export function AddCombatant({ onClose }: { onClose(): void }) {
  const [traits, setTraits] = useState<Traits>({
    name: "",
    side: usualSide(false),
    size: 1,
    hidden: false,
    playable: false,
    open: false,
    alias: "",
    notes: "",
  });
  const [sheet, setSheet] = useState<Data>({});
  const [count, setCount] = useState<number | undefined>(1);
  const rules = ruleset.value;
  if (!rules) return null;

  const command = (): Command => {
    const taken = Object.values(combatants.value).map((each) => each.name);
    const side = traits.side.trim();
    const places = placeAll(Array.from({ length: count ?? 1 }, () => ({ ...traits, side })));
    const commands = freeNames(traits.name.trim(), count ?? 1, taken).map((name, index) => ({
      type: "add_combatant" as const,
      ...traits,
      name,
      side,
      sheet,
      at: places[index],
    }));
    return commands.length === 1 && commands[0] ? commands[0] : { type: "batch", commands };
  };
  const describe = (next: Traits) => {
    const follows = next.playable !== traits.playable && traits.side === usualSide(traits.playable);
    setTraits(follows ? { ...next, side: usualSide(next.playable) } : next);
  };
  const start = (preset: { name: string; sheet: Data }) => {
    const named = traits.name && !rules.presets.some((each) => each.name === traits.name);
    setTraits({ ...traits, name: named ? traits.name : preset.name });
    setSheet(preset.sheet);
  };

  return (
    <CommandDialog
      wide
      title="Add a combatant"
      action={count && count > 1 ? `Add ${count}` : "Add"}
      command={command}
      onDone={({ ids }) => {
        select(ids);
        noteArrivals(
          ids,
          ids.map(() => traits),
        );
      }}
      onClose={onClose}
    >
      <SheetForm rules={rules} options={options.value} value={sheet} onChange={setSheet}>
        <Presets rules={rules} sheet={sheet} onPick={start} />
        <Identity value={traits} onChange={describe}>
          <NumberField
            required
            label="How many"
            min={1}
            max={MOST_AT_ONCE}
            value={count}
            onChange={setCount}
          />
        </Identity>
        {hasCover.value && !traits.playable && (
          <p class="hint">Next you click where it stands. Players see it when they come to see that place.</p>
        )}
      </SheetForm>
    </CommandDialog>
  );
}
