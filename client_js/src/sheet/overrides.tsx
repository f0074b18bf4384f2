/** The dialogs in which the GM has the last word on a combatant. */

import { useState } from "preact/hooks";
import { featSchema } from "../feats/describe";
import { targetChoices } from "../feats/people";
import { SchemaForm, titleOf } from "../forms";
import { CommandDialog } from "../forms/CommandDialog";
import { COMMAND_DEFINITIONS, commandFields } from "../forms/commandSchemas";
import { knownSaves, withOwnItems } from "../forms/offers";
import type { Definitions } from "../forms/schema";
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
  targetsOf,
} from "../session";
import { Button, Checkbox } from "../ui";
import type { Ids } from "./open";

interface OverrideProps {
  ids: Ids;
  onClose(): void;
}

function forEach(ids: Ids, make: (combatant: string) => Batchable): Command {
  return ids.length === 1 ? make(ids[0]) : { type: "batch", commands: ids.map(make) };
}

interface FormProps extends OverrideProps {
  type: Batchable["type"];
  title: string;
  action: string;
  start?: Data;
  /** What the ruleset adds to the command's own schema, by field. */
  fields?: Record<string, Schema>;
  definitions?: Definitions;
}

/** Sends one command for each of the combatants, from a form that is drawn from the command's schema. */
function OverrideForm({
  ids,
  type,
  start = {},
  fields,
  definitions = COMMAND_DEFINITIONS,
  ...dialog
}: FormProps) {
  const [value, setValue] = useState(start);
  const command = forEach(ids, (combatant) => ({ ...value, type, combatant }) as Batchable);
  return (
    <CommandDialog {...dialog} command={command}>
      <SchemaForm
        rules={definitions}
        schema={commandFields(type, fields)}
        value={value}
        onChange={setValue}
      />
    </CommandDialog>
  );
}

const harmUnit = (): Schema => ({ title: titleOf(ruleset.value?.harm_unit ?? "") });

const amountDialog = (type: "harm" | "heal") => (props: OverrideProps) => (
  <OverrideForm
    {...props}
    type={type}
    title={`${titleOf(type)} ${listNames(props.ids)}`}
    action={titleOf(type)}
    fields={{ amount: harmUnit() }}
  />
);

export const Harm = amountDialog("harm");
export const Heal = amountDialog("heal");

export { ConditionDialog as Condition } from "./ConditionDialog";

export function Modifier(props: OverrideProps) {
  const checks = ruleset.value?.checks ?? [];
  return (
    <OverrideForm
      {...props}
      type="modify"
      title={`A modifier for ${listNames(props.ids)}`}
      action="Add"
      start={{ check: checks[0] }}
      fields={{ check: { enum: checks } }}
    />
  );
}

export function Save({ ids, onClose }: OverrideProps) {
  const rules = ruleset.value;
  const [feat, setFeat] = useState<Data>({ type: "call_for_save", save: knownSaves()[0], targets: ids });
  // Nobody is asked for real dice in the action of someone unseen, so the call goes out from one who rolls in sight.
  const rolling = targetsOf(feat);
  const combatant = rolling.find((id) => !combatants.value[id]?.concealed) ?? rolling[0] ?? ids[0];
  return (
    <CommandDialog
      title="Ask for a save"
      action="Roll"
      command={{ type: "perform", combatant, feat, real_dice: "table" }}
      onClose={onClose}
    >
      {rules && (
        <SchemaForm
          rules={rules}
          schema={featSchema(feat.type)}
          people={targetChoices(ids[0])}
          value={feat}
          onChange={setFeat}
        />
      )}
    </CommandDialog>
  );
}

export function Initiative(props: OverrideProps) {
  const value = order.value.flat().find((turn) => turn.combatant === props.ids[0])?.initiative;
  const title = `Initiative of ${listNames(props.ids)}`;
  return <OverrideForm {...props} type="set_initiative" title={title} action="Save" start={{ value }} />;
}

export function Wounds(props: OverrideProps) {
  const [id] = props.ids;
  const { Wound } = COMMAND_DEFINITIONS.$defs;
  const amount = { ...Wound?.properties?.amount, ...harmUnit() };
  return (
    <OverrideForm
      {...props}
      type="set_wounds"
      title={`Wounds of ${nameOf(id)}`}
      action="Save"
      start={{ wounds: combatants.value[id]?.wounds?.map(({ name: _name, ...wound }) => wound) }}
      definitions={{ $defs: { Wound: { ...Wound, properties: { ...Wound?.properties, amount } } } }}
    />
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
  const [hasRealDice, setHasRealDice] = useState(false);
  const schema = withOwnItems(featSchema(feat.type), combatants.value[combatant]?.sheet);
  const command: Command = {
    type: "perform",
    combatant,
    feat,
    real_dice: hasRealDice ? "everyone" : "table",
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
      <Checkbox label="Enter real dice for it" checked={hasRealDice} onChange={setHasRealDice} />
    </CommandDialog>
  );
}
