/** Fields that hold several values. */
import { Plus, X } from "lucide-preact";
import { useState } from "preact/hooks";
import { isRecord } from "../protocol/patch";
import { Button } from "../ui";
import { Field, type FieldProps } from "./Field";
import { blank, shapeOf } from "./schema";

/** A long list, such as a scribble's points, is folded away. A field for each of a map's walls would freeze the page. */
const LONG_LIST = 30;
const LONGEST_LIST = 1000;

const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);

export function ListField({ label, schema, value, onChange, rules, people, path }: FieldProps) {
  const items = listOf(value);
  const item = schema.items || {};
  const [isWanted, setWanted] = useState(items.length <= LONG_LIST);
  if (!isWanted && items.length > LONG_LIST)
    return (
      <Button small disabled={items.length > LONGEST_LIST} onClick={() => setWanted(true)}>
        Show all {items.length.toLocaleString("en")}
      </Button>
    );
  return (
    <div class="form-list">
      {items.map((each, index) => (
        <div key={index} class="form-item">
          <Field
            quiet
            required
            label={`${label} ${index + 1}`}
            path={`${path}[${index}]`}
            schema={item}
            rules={rules}
            people={people}
            value={each}
            onChange={(next) => onChange(items.with(index, next))}
          />
          <Button
            icon={X}
            label={`Remove ${label} ${index + 1}`}
            onClick={() => onChange(items.toSpliced(index, 1))}
          />
        </div>
      ))}
      {items.length < (schema.maxItems ?? Infinity) && (
        <Button
          small
          icon={Plus}
          label={`Add to ${label}`}
          onClick={() => onChange([...items, blank(item, rules)])}
        >
          Add
        </Button>
      )}
    </div>
  );
}

export function TupleField({ label, schema, value, onChange, rules, people }: FieldProps) {
  const items = listOf(value ?? blank(schema, rules));
  return (
    <div class="row">
      {schema.prefixItems?.map((item, index) => (
        <Field
          key={index}
          quiet
          required
          label={`${label} ${index + 1}`}
          schema={item}
          rules={rules}
          people={people}
          value={items[index]}
          onChange={(next) => onChange(items.with(index, next))}
        />
      ))}
    </div>
  );
}

export function MapField({ label, schema, value, onChange, rules, people }: FieldProps) {
  const entries = Object.entries(isRecord(value) ? value : {});
  const keys = { type: "string", ...schema.propertyNames };
  const values = typeof schema.additionalProperties === "object" ? schema.additionalProperties : {};
  const change = (next: [string, unknown][]) => onChange(Object.fromEntries(next));
  const unused = shapeOf(keys, rules).choices.find((choice) =>
    entries.every(([key]) => key !== choice.value),
  );
  return (
    <div class="form-list">
      {entries.map(([key, each], index) => (
        <div key={index} class="form-item">
          <Field
            quiet
            required
            label={`${label} ${index + 1}`}
            schema={keys}
            rules={rules}
            people={people}
            value={key}
            onChange={(next) => change(entries.with(index, [String(next ?? ""), each]))}
          />
          <Field
            quiet
            required
            label={`${label}: ${key}`}
            schema={values}
            rules={rules}
            people={people}
            value={each}
            onChange={(next) => change(entries.with(index, [key, next]))}
          />
          <Button
            icon={X}
            label={`Remove ${label} ${index + 1}`}
            onClick={() => change(entries.toSpliced(index, 1))}
          />
        </div>
      ))}
      <Button
        small
        icon={Plus}
        label={`Add to ${label}`}
        onClick={() => change([...entries, [String(unused?.value ?? ""), blank(values, rules)]])}
      >
        Add
      </Button>
    </div>
  );
}

export function PeopleField({ value, onChange, people = [] }: FieldProps) {
  const chosen = listOf(value);
  return (
    <div class="form-people">
      {people.map((person) => (
        <Button
          key={person.value}
          small
          pressed={chosen.includes(person.value)}
          onClick={() =>
            onChange(
              chosen.includes(person.value)
                ? chosen.filter((id) => id !== person.value)
                : [...chosen, person.value],
            )
          }
        >
          {person.label}
        </Button>
      ))}
    </div>
  );
}
