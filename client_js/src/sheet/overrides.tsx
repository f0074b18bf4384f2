/** The dialogs in which the GM has the last word on a combatant. */
import { useState } from "preact/hooks";
import { FacesField } from "../dice/FacesField";
import { featSchema } from "../feats/describe";
import { targetChoices } from "../feats/people";
import { NumberField, SchemaForm, titleOf } from "../forms";
import { CommandDialog } from "../forms/CommandDialog";
import {
  type Batchable,
  type Command,
  combatants,
  type Data,
  listNames,
  nameOf,
  order,
  ruleset,
  type Schema,
  seats,
  type Wound,
} from "../session";
import { Button, TextField } from "../ui";
import type { Ids } from "./open";

interface OverrideProps {
  ids: Ids;
  onClose(): void;
}

const MOST = 100_000;

function forEach(ids: Ids, make: (combatant: string) => Batchable): Command {
  return ids.length === 1 ? make(ids[0]) : { type: "batch", commands: ids.map(make) };
}

export const Harm = (props: OverrideProps) => <Amount {...props} type="harm" />;
export const Heal = (props: OverrideProps) => <Amount {...props} type="heal" />;

function Amount({ ids, type, onClose }: OverrideProps & { type: "harm" | "heal" }) {
  const [amount, setAmount] = useState<number>();
  const command = forEach(ids, (combatant) => ({ type, combatant, amount: amount ?? 0 }));
  return (
    <CommandDialog
      title={`${titleOf(type)} ${listNames(ids)}`}
      action={titleOf(type)}
      command={command}
      onClose={onClose}
    >
      <NumberField
        required
        label={titleOf(ruleset.value?.harm_unit ?? "")}
        min={0}
        max={MOST}
        value={amount}
        onChange={setAmount}
      />
    </CommandDialog>
  );
}

export function Condition({ ids, onClose }: OverrideProps) {
  const [name, setName] = useState("");
  const [rounds, setRounds] = useState<number>();
  const command = forEach(ids, (combatant) => ({
    type: "add_condition",
    combatant,
    condition: { name: name.trim(), rounds },
  }));
  return (
    <CommandDialog
      title={`A condition for ${listNames(ids)}`}
      action="Add"
      command={command}
      onClose={onClose}
    >
      <TextField required label="Condition" value={name} onChange={setName} />
      <div class="feat-types">
        {ruleset.value?.conditions.map((known) => (
          <Button key={known} small pressed={name === known} onClick={() => setName(known)}>
            {known}
          </Button>
        ))}
      </div>
      <NumberField
        label="Rounds that it lasts"
        placeholder="Until removed"
        min={1}
        max={10_000}
        value={rounds}
        onChange={setRounds}
      />
    </CommandDialog>
  );
}

export function Modifier({ ids, onClose }: OverrideProps) {
  const checks = ruleset.value?.checks ?? [];
  const [check, setCheck] = useState(checks[0]);
  const [value, setValue] = useState<number>();
  const [label, setLabel] = useState("");
  const command = forEach(ids, (combatant) => ({
    type: "modify",
    combatant,
    check,
    value: value ?? 0,
    label,
  }));
  return (
    <CommandDialog
      title={`A modifier for ${listNames(ids)}`}
      action="Add"
      command={command}
      onClose={onClose}
    >
      <NumberField
        required
        label="Add to the next check"
        placeholder="Such as 2 or -1"
        min={-MOST}
        max={MOST}
        value={value}
        onChange={setValue}
      />
      <label class="field">
        <span>Kind of check</span>
        <select value={check} onChange={(event) => setCheck(event.currentTarget.value)}>
          {checks.map((each) => (
            <option key={each}>{each}</option>
          ))}
        </select>
      </label>
      <TextField label="Reason" placeholder="Such as high ground" value={label} onChange={setLabel} />
    </CommandDialog>
  );
}

export function Initiative({ ids, onClose }: OverrideProps) {
  const [value, setValue] = useState(
    order.value.flat().find((turn) => turn.combatant === ids[0])?.initiative,
  );
  const command = forEach(ids, (combatant) => ({ type: "set_initiative", combatant, value: value ?? 0 }));
  return (
    <CommandDialog
      title={`Initiative of ${listNames(ids)}`}
      action="Save"
      command={command}
      onClose={onClose}
    >
      <NumberField required label="Initiative" min={-MOST} max={MOST} value={value} onChange={setValue} />
    </CommandDialog>
  );
}

const woundsSchema = (unit: string): Schema => ({
  properties: {
    wounds: {
      type: "array",
      items: {
        required: ["amount"],
        properties: {
          amount: { type: "integer", title: titleOf(unit), minimum: 0, maximum: MOST },
          kind: { type: "string", default: "wound", maxLength: 80 },
          tags: { type: "array", items: { type: "string", maxLength: 80 }, maxItems: 8 },
        },
      },
    },
  },
});

export function Wounds({ ids: [combatant], onClose }: OverrideProps) {
  const [value, setValue] = useState<Data>({
    wounds: combatants.value[combatant]?.wounds?.map(({ name: _name, ...wound }) => wound),
  });
  const command: Command = { type: "set_wounds", combatant, wounds: value.wounds as Wound[] };
  return (
    <CommandDialog title={`Wounds of ${nameOf(combatant)}`} action="Save" command={command} onClose={onClose}>
      <SchemaForm
        rules={{ $defs: {} }}
        schema={woundsSchema(ruleset.value?.harm_unit ?? "")}
        value={value}
        onChange={setValue}
      />
    </CommandDialog>
  );
}

export function HandOver({ ids: [combatant], onClose }: OverrideProps) {
  const [seat, setSeat] = useState(combatants.value[combatant]?.seat ?? "");
  const players = Object.entries(seats.value).filter(([, each]) => each.role === "player");
  return (
    <CommandDialog
      title={`Hand over ${nameOf(combatant)}`}
      action="Hand over"
      command={{ type: "assign", combatant, seat: seat || null }}
      onClose={onClose}
    >
      <label class="field">
        <span>Played by</span>
        <select value={seat} onChange={(event) => setSeat(event.currentTarget.value)}>
          <option value="">The GM</option>
          {players.map(([id, { name }]) => (
            <option key={id} value={id}>
              {name}
            </option>
          ))}
        </select>
      </label>
      {players.length === 0 && <p class="hint">No player has joined yet.</p>}
    </CommandDialog>
  );
}

export function Perform({ ids: [combatant], onClose }: OverrideProps) {
  const rules = ruleset.value;
  const feats = rules?.feats.toSorted((a, b) => Number(b.gm_only) - Number(a.gm_only)) ?? [];
  const [feat, setFeat] = useState<Data>({ type: feats[0]?.type });
  const [faces, setFaces] = useState<number[]>([]);
  const schema = featSchema(feat.type);
  const command: Command = {
    type: "perform",
    combatant,
    feat,
    dice: faces.length > 0 ? { [combatant]: faces } : {},
  };
  return (
    <CommandDialog
      title={`${nameOf(combatant)}, out of turn`}
      action="Do it now"
      command={command}
      onClose={onClose}
    >
      <fieldset class="feat-types" aria-label="Procedure or feat">
        {feats.map(({ type }) => (
          <Button key={type} small pressed={feat.type === type} onClick={() => setFeat({ type })}>
            {titleOf(type)}
          </Button>
        ))}
      </fieldset>
      <p class="muted">{schema.description}</p>
      {rules && (
        <SchemaForm
          key={String(feat.type)}
          rules={rules}
          schema={schema}
          people={targetChoices(combatant)}
          value={feat}
          onChange={setFeat}
        />
      )}
      <FacesField label="Real dice, if you rolled any" onChange={setFaces} />
    </CommandDialog>
  );
}
