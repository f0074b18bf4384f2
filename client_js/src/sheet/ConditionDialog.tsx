/** Gives a condition: a stock one, a label, or one of the GM's own making, which can be kept. */
import { useState } from "preact/hooks";
import { SchemaForm } from "../forms";
import { CommandDialog } from "../forms/CommandDialog";
import { COMMAND_DEFINITIONS } from "../forms/commandSchemas";
import { knownConditions } from "../forms/offers";
import {
  type Batchable,
  type Condition,
  combatants,
  type Data,
  keptConditions,
  listNames,
  ruleset,
  send,
} from "../session";
import { Button, Checkbox, TextField } from "../ui";
import type { Ids } from "./open";

export function ConditionDialog({ ids, onClose }: { ids: Ids; onClose(): void }) {
  const [value, setValue] = useState<Data>({ name: "" });
  const [keep, setKeep] = useState(false);
  const name = String(value.name).trim();
  const condition = { ...value, name } as Condition;
  const known = knownConditions();
  const kept = (wanted: unknown) => keptConditions.value.find((each) => each.name === wanted);
  const commands: Batchable[] = [
    ...(keep ? [{ type: "keep_condition", condition } as const] : []),
    ...ids.map((combatant) => ({ type: "add_condition", combatant, condition }) as const),
  ];

  const { name: _name, ...fields } = COMMAND_DEFINITIONS.$defs.Condition?.properties ?? {};
  const difficulty = { ...fields.difficulty, description: ruleset.value?.save_difficulty ?? "" };
  const people = Object.entries(combatants.value).map(([id, each]) => ({
    value: id,
    label: each.name,
    hint: "",
  }));
  const isOwn = Object.keys(value).some((key) => key !== "name" && key !== "rounds");
  return (
    <CommandDialog
      title={`A condition for ${listNames(ids)}`}
      action="Add"
      command={commands.length > 1 ? { type: "batch", commands } : (commands[0] ?? null)}
      extra={
        kept(name) && (
          <Button
            kind="ghost"
            onClick={() => send({ type: "keep_condition", condition: { name }, forget: true })}
          >
            Forget {name}
          </Button>
        )
      }
      onClose={onClose}
    >
      <TextField
        required
        label="Condition"
        value={String(value.name)}
        onChange={(typed) => setValue({ ...value, name: typed })}
      />
      <div class="feat-types">
        {known.map((each) => (
          <Button
            key={each.value}
            small
            pressed={name === each.value}
            onClick={() => setValue(kept(each.value) ?? { name: each.value, rounds: value.rounds })}
          >
            {each.label}
          </Button>
        ))}
      </div>
      <p class="hint">
        {known.find((each) => each.value === name)?.hint ?? "Under More, you can say what it does."}
      </p>
      <SchemaForm
        rules={COMMAND_DEFINITIONS}
        schema={{ properties: { ...fields, difficulty } }}
        people={people}
        value={value}
        onChange={setValue}
      />
      {isOwn && <Checkbox label="Keep it, to give again by name" checked={keep} onChange={setKeep} />}
    </CommandDialog>
  );
}
