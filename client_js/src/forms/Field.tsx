import { useId } from "preact/hooks";
import { isRecord } from "../session/patch";
import type { Schema } from "../session/ruleset";
import { ListField, MapField, PeopleField, TupleField } from "./collections";
import { NumberInput } from "./NumberInput";
import { SchemaForm } from "./SchemaForm";
import {
  blank,
  type Choice,
  type Definitions,
  recordFor,
  type Shape,
  shapeOf,
  tagOf,
  titleOf,
} from "./schema";

export interface FormContext {
  rules: Definitions;
  /** The combatants that a field may name. Without them, such fields are left out. */
  people?: Choice[] | undefined;
}

export interface FieldProps extends FormContext {
  label: string;
  /** The label is for screen readers only, as on the items of a list. */
  quiet?: boolean;
  schema: Schema;
  required?: boolean | undefined;
  value: unknown;
  onChange(value: unknown): void;
}

export function namesCombatants(schema: Schema, rules: Definitions): boolean {
  const { plain } = shapeOf(schema, rules);
  return Boolean(plain?.["x-combatant"] || (plain?.items && namesCombatants(plain.items, rules)));
}

export function Field(props: FieldProps) {
  const { schema, rules, people, onChange } = props;
  const id = useId();
  const shape = shapeOf(schema, rules);
  const { plain, records } = shape;
  const value = props.value === undefined ? schema.default : props.value;
  const about = schema.description && `${id}-about`;
  const help = about && (
    <small id={about} class="hint">
      {schema.description}
    </small>
  );
  const label = (
    <>
      {props.label}
      {schema["x-house"] && (
        <span class="house" title="The game's own text gives no value for this">
          House
        </span>
      )}
    </>
  );

  if (plain?.type === "boolean" && !shape.nullable) {
    return (
      <div class="field tick">
        <label class="check">
          <input
            type="checkbox"
            checked={value === true}
            aria-describedby={about}
            onChange={(event) => onChange(event.currentTarget.checked)}
          />
          <span>{label}</span>
        </label>
        {help}
      </div>
    );
  }

  const record = recordFor(shape, value) ?? (plain || shape.nullable ? undefined : records[0]);
  const nested = record && (
    <SchemaForm
      rules={rules}
      people={people}
      schema={record}
      value={isRecord(value) ? value : {}}
      onChange={onChange}
    />
  );
  const Collection = collectionFor(shape, rules);
  if (Collection || (!plain && !shape.nullable && records.length === 1)) {
    return (
      <fieldset class="field span-all" aria-describedby={about}>
        <legend class={props.quiet ? "sr-only" : undefined}>{label}</legend>
        {help}
        {Collection ? (
          <Collection {...props} schema={plain ?? {}} value={value} />
        ) : (
          <div class="nested">{nested}</div>
        )}
      </fieldset>
    );
  }

  const choices = plain?.["x-combatant"] ? (people ?? []) : plain?.type === "boolean" ? null : shape.choices;
  const picks = choices === null || choices.length > 0 || records.length > 0 || plain?.["x-combatant"];
  const counts = !picks && (plain?.type === "integer" || plain?.type === "number");
  const common = { id, required: props.required, "aria-describedby": about };
  return (
    <div
      class={`field ${record ? "span-all" : ""} ${plain?.["x-combatant"] ? "names" : ""}`}
      title={schema.description}
    >
      <label for={id} class={props.quiet ? "sr-only" : undefined}>
        {label}
      </label>
      {picks ? (
        <Picker {...common} options={optionsOf(props, shape, choices, value)} onChange={onChange} />
      ) : counts ? (
        <NumberInput
          {...common}
          min={plain.minimum}
          max={plain.maximum}
          fractions={plain.type === "number"}
          placeholder={String(schema.default ?? "")}
          value={typeof value === "number" ? value : undefined}
          onChange={onChange}
        />
      ) : (
        <input
          {...common}
          list={schema.examples && `${id}-examples`}
          autocomplete="off"
          maxLength={plain?.maxLength}
          value={String(value ?? "")}
          onInput={(event) => onChange(event.currentTarget.value)}
        />
      )}
      {schema.examples && (
        <datalist id={`${id}-examples`}>
          {schema.examples.map((each) => (
            <option key={each} value={each} />
          ))}
        </datalist>
      )}
      {help}
      {nested && <div class="nested">{nested}</div>}
    </div>
  );
}

function collectionFor({ plain }: Shape, rules: Definitions) {
  if (plain?.type === "object") return MapField;
  if (plain?.type !== "array") return null;
  return plain.prefixItems ? TupleField : namesCombatants(plain, rules) ? PeopleField : ListField;
}

interface Option {
  label: string;
  hint?: string;
  value: unknown;
  chosen: boolean;
}

function optionsOf(
  { schema, rules, required }: FieldProps,
  shape: Shape,
  choices: Choice[] | null,
  value: unknown,
) {
  const listed = choices ?? [
    { label: "Yes", value: true },
    { label: "No", value: false },
  ];
  const options: Option[] = listed.map((choice) => ({ ...choice, chosen: choice.value === value }));
  for (const record of shape.records) {
    const tag = tagOf(record);
    const label = tag !== undefined ? titleOf(String(tag)) : shape.plain ? "Custom…" : "Yes";
    const fresh = blank({ ...record, "x-choices": undefined }, rules);
    options.push({ label, value: fresh, chosen: record === recordFor(shape, value) });
  }
  const empty = value === undefined || value === null || value === "";
  if (!empty && !options.some((option) => option.chosen)) {
    options.unshift({
      label: shape.plain?.["x-combatant"] ? "Someone unseen" : String(value),
      value,
      chosen: true,
    });
  }
  if ((shape.nullable || schema.default === "" || empty) && !options.some((option) => option.value === "")) {
    const none = shape.nullable || schema.default === "" ? undefined : value;
    options.unshift({ label: required ? "Choose…" : "None", value: none, chosen: empty });
  }
  return options;
}

interface PickerProps {
  id: string;
  options: Option[];
  required: boolean | undefined;
  onChange(value: unknown): void;
}

function Picker({ options, onChange, ...rest }: PickerProps) {
  const placeOf = (option?: Option) =>
    option?.value === undefined || option.value === "" ? "" : String(options.indexOf(option));
  const chosen = options.find((option) => option.chosen);
  return (
    <>
      <select
        {...rest}
        value={placeOf(chosen)}
        onChange={(event) => onChange(options[event.currentTarget.selectedIndex]?.value)}
      >
        {options.map((option) => (
          <option key={placeOf(option)} value={placeOf(option)}>
            {option.hint && !option.chosen ? `${option.label} · ${option.hint}` : option.label}
          </option>
        ))}
      </select>
      {chosen?.hint && <small class="hint figures">{chosen.hint}</small>}
    </>
  );
}
