/** A form for a past command. It offers the combatants, sheets and places of that time. */
import { useMemo } from "preact/hooks";
import { FacesField } from "../dice/FacesField";
import { featSchema } from "../feats/describe";
import { changedKeys, SchemaForm, SheetForm, titleOf } from "../forms";
import type { Data, QuestionView, Ruleset, View } from "../session";
import { Button } from "../ui";
import { ChoiceField } from "./ChoiceField";
import { isEditable, peopleIn, plainFields, ROLLING, startCommand } from "./commands";
import { PlaceField } from "./PlaceField";

interface Props {
  rules: Ruleset;
  /** The fight just before the command. */
  view: View;
  command: Data;
  /** Whose dice can be entered, if not everyone's. */
  rollers?: (string | undefined)[] | undefined;
  onChange(command: Data): void;
}

function Feat({ rules, view, command, onChange }: Props) {
  const feat = command.feat as Data;
  const setFeat = (next: Data) => onChange({ ...command, feat: next });
  const offered = rules.feats.filter((each) => !each.gm_only || command.type === "perform");
  return (
    <>
      <fieldset class="feat-types" aria-label="Kind of feat">
        {offered.map(({ type }) => (
          <Button key={type} small pressed={feat.type === type} onClick={() => setFeat({ type })}>
            {titleOf(type)}
          </Button>
        ))}
      </fieldset>
      <SchemaForm
        key={String(feat.type)}
        rules={rules}
        schema={featSchema(feat.type)}
        people={peopleIn(view)}
        value={feat}
        onChange={setFeat}
      />
    </>
  );
}

function Dice({ view, command, rollers, onChange }: Props) {
  const dice = (command.dice ?? {}) as Record<string, number[]>;
  const enter = (id: string, faces: number[]) => {
    const all = Object.entries({ ...dice, [id]: faces });
    onChange({ ...command, dice: Object.fromEntries(all.filter(([, each]) => each.length > 0)) });
  };
  return (
    <fieldset class="form-group">
      <legend class="eyebrow">Other dice</legend>
      <p class="hint dice-hint">
        Type the faces in the order rolled, such as 7 4. Any that you leave out stay as they fell.
      </p>
      <div class="form-grid">
        {Object.entries(view.combatants).map(
          ([id, { name, out }]) =>
            (rollers?.includes(id) ?? !out) && (
              <FacesField key={id} label={name} faces={dice[id]} onChange={(faces) => enter(id, faces)} />
            ),
        )}
      </div>
    </fieldset>
  );
}

function Sheet({ rules, view, command, onChange }: Props) {
  const then = view.combatants[String(command.combatant)]?.sheet;
  const sheet = useMemo(() => {
    const merged = Object.entries({ ...then, ...(command.sheet as Data) });
    return Object.fromEntries(merged.filter(([, value]) => value !== null));
  }, [then, command.sheet]);
  const edit = (next: Data) => onChange({ ...command, sheet: then ? changedKeys(then, next) : next });
  return <SheetForm rules={rules} options={view.options} value={sheet} onChange={edit} />;
}

function Parts({ command, onChange, ...context }: Props) {
  const parts = command.commands as Data[];
  const nameIn = (part: Data) =>
    context.view.combatants[String(part.combatant)]?.name ?? String(part.name ?? "");
  const each = parts.map(
    (part, index) =>
      isEditable(part) && (
        <details key={index} class="fold">
          <summary>
            {titleOf(String(part.type))}: {nameIn(part)}
          </summary>
          <div class="stack">
            <CommandForm
              {...context}
              command={part}
              onChange={(next) => onChange({ ...command, commands: parts.with(index, next) })}
            />
          </div>
        </details>
      ),
  );
  const [first] = parts;
  const alike = (part: Data) =>
    part.type === "declare" && JSON.stringify(part.feat) === JSON.stringify(first?.feat);
  const changeAll = ({ feat }: Data) =>
    onChange({ ...command, commands: parts.map((part) => ({ ...part, feat })) });
  return (
    <>
      {first && parts.every(alike) && (
        <fieldset class="form-group stack">
          <legend class="eyebrow">The whole group</legend>
          <Feat {...context} command={first} onChange={changeAll} />
        </fieldset>
      )}
      {each}
    </>
  );
}

export function CommandForm(props: Props) {
  const { rules, view, command, onChange } = props;
  const type = String(command.type);
  const combatant = String(command.combatant ?? "");
  if (type === "batch") return <Parts {...props} />;

  const fields = plainFields(type, rules);
  const changeWho = (id: string) =>
    onChange(fields.properties ? { ...command, combatant: id } : startCommand(type, id, view));
  return (
    <>
      {combatant && type !== "choose" && (
        <label class="field">
          <span>Who</span>
          <select value={combatant} onChange={(event) => changeWho(event.currentTarget.value)}>
            {peopleIn(view).map(({ value, label }) => (
              <option key={value} value={value}>
                {label}
              </option>
            ))}
          </select>
        </label>
      )}
      {type === "choose" && (
        <ChoiceField
          view={view}
          combatant={combatant}
          value={command.choice as QuestionView["default"] | undefined}
          onChange={(choice) => onChange({ ...command, choice })}
        />
      )}
      {fields.properties && <SchemaForm rules={rules} schema={fields} value={command} onChange={onChange} />}
      {"feat" in command && <Feat {...props} />}
      {type === "move" && (
        <PlaceField
          view={view}
          combatant={combatant}
          value={command.to as number[] | null}
          onChange={(to) => onChange({ ...command, to })}
        />
      )}
      {(type === "update_combatant" || type === "add_combatant") && <Sheet key={combatant} {...props} />}
      {ROLLING.includes(type) && <Dice {...props} />}
    </>
  );
}
