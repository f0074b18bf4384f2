/** A form for a past command. It offers the combatants, sheets and places of that time. */
import { useMemo } from "preact/hooks";
import { featSchema } from "../feats/describe";
import { changedKeys, SchemaForm, SheetForm, titleOf } from "../forms";
import { COMMAND_DEFINITIONS, hasField } from "../forms/commandSchemas";
import { withOwnItems } from "../forms/offers";
import { shapeOf } from "../forms/schema";
import type { Rectangle } from "../geometry/fog";
import { type Data, type Drawing, isRecord, type QuestionView, type Ruleset, type View } from "../session";
import { Button } from "../ui";
import { CellsField, DrawingField, PlaceField } from "./boardFields";
import { ChoiceField } from "./ChoiceField";
import { fieldsIn, isEditable, isPlace, peopleIn, startCommand, typeOf } from "./commands";
import { PlainFields } from "./PlainFields";

/** These fields have a control of their own, as do places. Every other is drawn from its schema. */
const OWN_CONTROLS = ["choice", "feat", "sheet", "options"];

interface Props {
  rules: Ruleset;
  /** The fight just before the command. */
  view: View;
  command: Data;
  onChange(command: Data): void;
}

export function FeatForm({ rules, view, command, onChange }: Props) {
  const feat = command.feat as Data;
  const setFeat = (next: Data) => onChange({ ...command, feat: next });
  const offered = rules.feats.filter((each) => !each.gm_only || command.type === "perform");
  const sheet = view.combatants[String(command.combatant)]?.sheet;
  const acts = (sheet?.acts ?? []) as Data[];
  const actInUse = acts.find((act) => feat.type === "act" && act.name === feat.name);
  return (
    <>
      <fieldset class="feat-types" aria-label="Kind of feat">
        {acts.map((act) => (
          <Button
            key={`act ${act.name}`}
            small
            pressed={act === actInUse}
            onClick={() => setFeat({ ...act, type: "act" })}
          >
            {String(act.name)}
          </Button>
        ))}
        {offered.map(({ type }) => (
          <Button
            key={type}
            small
            pressed={feat.type === type && !actInUse}
            onClick={() => setFeat({ type })}
          >
            {titleOf(type)}
          </Button>
        ))}
      </fieldset>
      <SchemaForm
        key={`${feat.type} ${actInUse?.name}`}
        rules={rules}
        schema={withOwnItems(featSchema(feat.type), sheet)}
        people={peopleIn(view)}
        value={feat}
        onChange={setFeat}
      />
    </>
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

function Options({ rules, view, command, onChange }: Props) {
  const changed = Object.entries({ ...view.options, ...(command.options as Data) });
  return (
    <SchemaForm
      rules={rules}
      schema={rules.options}
      value={Object.fromEntries(changed.filter(([, value]) => value !== null))}
      onChange={(next) => onChange({ ...command, options: changedKeys(view.options, next) })}
    />
  );
}

function Who({ view, command, onChange }: Props) {
  const isFilledFromThem = "feat" in command || "sheet" in command;
  const change = (id: string) =>
    onChange(isFilledFromThem ? startCommand(typeOf(command), id, view) : { ...command, combatant: id });
  return (
    <label class="field">
      <span>Who</span>
      <select value={String(command.combatant)} onChange={(event) => change(event.currentTarget.value)}>
        {peopleIn(view).map(({ value, label }) => (
          <option key={value} value={value}>
            {label}
          </option>
        ))}
      </select>
    </label>
  );
}

function Parts({ command, onChange, ...context }: Props) {
  const parts = command.commands as Data[];
  const nameIn = (part: Data) =>
    context.view.combatants[String(part.combatant)]?.name ?? String(part.name ?? "");
  const each = parts.map(
    (part, index) =>
      isEditable(part) && (
        <details key={index} class="fold">
          <summary>{[titleOf(String(part.type)), nameIn(part)].filter(Boolean).join(": ")}</summary>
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
    part.type === first?.type && "feat" in part && JSON.stringify(part.feat) === JSON.stringify(first?.feat);
  const changeAll = ({ feat }: Data) =>
    onChange({ ...command, commands: parts.map((part) => ({ ...part, feat })) });
  return (
    <>
      {first && parts.every(alike) && (
        <fieldset class="form-group stack">
          <legend class="eyebrow">The whole group</legend>
          <FeatForm {...context} command={first} onChange={changeAll} />
        </fieldset>
      )}
      {each}
    </>
  );
}

export function CommandForm(props: Props) {
  const { view, command, onChange } = props;
  const type = typeOf(command);
  if (hasField(type, "commands")) return <Parts {...props} />;

  const combatant = String(command.combatant ?? "");
  const set = (key: string) => (value: unknown) => onChange({ ...command, [key]: value });
  const fields = fieldsIn(type);
  const [placeKey, place] = fields.find(([key, field]) => isPlace(key, field)) ?? [];
  const plain = fields.map(([key]) => key).filter((key) => key !== placeKey && !OWN_CONTROLS.includes(key));
  return (
    <>
      {combatant && !hasField(type, "choice") && <Who {...props} />}
      {hasField(type, "choice") && (
        <ChoiceField
          view={view}
          combatant={combatant}
          value={command.choice as QuestionView["default"] | undefined}
          onChange={set("choice")}
        />
      )}
      {hasField(type, "rectangles") && (
        <CellsField view={view} value={command.rectangles as Rectangle[]} onChange={set("rectangles")} />
      )}
      {isRecord(command.drawing) && (
        <DrawingField view={view} value={command.drawing as unknown as Drawing} onChange={set("drawing")} />
      )}
      {hasField(type, "feat") && <FeatForm {...props} />}
      {placeKey && place && (
        <PlaceField
          view={view}
          combatant={combatant}
          nowhere={shapeOf(place, COMMAND_DEFINITIONS).nullable ? "No place on the board" : undefined}
          value={(command[placeKey] ?? null) as number[] | null}
          onChange={set(placeKey)}
        />
      )}
      <PlainFields {...props} keys={plain} />
      {hasField(type, "options") && <Options {...props} />}
      {hasField(type, "sheet") && <Sheet key={combatant} {...props} />}
    </>
  );
}
