import { useContext, useId } from "preact/hooks";
import { isRecord } from "../protocol/patch";
import type { Schema } from "../session/ruleset";
import { Problem, parseProblem } from "../ui";
import { ListField, MapField, PeopleField, TupleField } from "./collections";
import { NumberInput } from "./NumberInput";
import { knownConditions, offeredBy } from "./offers";
import { optionsOf, Picker } from "./Picker";
import { SchemaForm } from "./SchemaForm";
import { type Choice, type Definitions, recordFor, type Shape, shapeOf } from "./schema";

/** Help text longer than this gets two columns, since it would be too tall in one. */
const LONG_HELP = 70;

export interface FormContext {
  rules: Definitions;
  /** The combatants that a field may name. Without them, such fields are left out. */
  people?: Choice[] | undefined;
  /** Where the value lies in the whole form, as the server would name it in a refusal. */
  path?: string | undefined;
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
  const { schema, rules, people, path, onChange } = props;
  const id = useId();
  const shape = shapeOf(schema, rules);
  const { plain, records } = shape;
  const value = props.value === undefined ? schema.default : props.value;
  const problem = parseProblem(useContext(Problem));
  const wrong = problem.path === path || problem.path === `${path}[...]`;
  const about = wrong || schema.description ? `${id}-about` : undefined;
  const help = about && (
    <small id={about} class={wrong ? "problem" : "hint"}>
      {wrong ? problem.text : schema.description}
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
      path={path}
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

  const choices = plain?.["x-combatant"]
    ? (people ?? [])
    : plain?.type === "boolean"
      ? null
      : shape.choices.length > 0
        ? shape.choices
        : (offeredBy(schema, rules) ?? []);
  const suggestions = schema["x-offers"] === "conditions" ? knownConditions(rules) : undefined;
  const picks = choices === null || choices.length > 0 || records.length > 0 || plain?.["x-combatant"];
  const counts = !picks && (plain?.type === "integer" || plain?.type === "number");
  const isLongText = plain?.["x-multiline"];
  const common = { id, required: props.required, "aria-describedby": about, "aria-invalid": wrong };
  return (
    <div
      class={`field ${record || isLongText ? "span-all" : ""} ${plain?.["x-combatant"] ? "names" : ""} ${(schema.description?.length ?? 0) > LONG_HELP ? "wordy" : ""}`}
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
      ) : isLongText ? (
        <textarea
          {...common}
          rows={3}
          dir="auto"
          maxLength={plain?.maxLength}
          value={String(props.value ?? "")}
          onInput={({ currentTarget }) => onChange(currentTarget.value)}
        />
      ) : (
        <input
          {...common}
          autocomplete="off"
          list={suggestions && `${id}-list`}
          maxLength={plain?.maxLength}
          placeholder={String(schema.default ?? "")}
          value={String(props.value ?? "")}
          onInput={({ currentTarget }) => onChange(currentTarget.value || (schema.default ? undefined : ""))}
        />
      )}
      {suggestions && (
        <datalist id={`${id}-list`}>
          {suggestions.map(({ value, hint }) => (
            <option key={value} value={value} label={hint} />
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
