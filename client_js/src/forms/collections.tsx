/** Fields that hold several values. */
import { Pencil, Plus, X } from "lucide-preact";
import { useState } from "preact/hooks";
import type { Data } from "../protocol/messages";
import { isRecord } from "../protocol/patch";
import { Button } from "../ui";
import { Field, type FieldProps } from "./Field";
import { blank, shapeOf } from "./schema";

/** A long list, such as a scribble's points, is folded away. A field for each of a map's walls would freeze the page. */
const LONG_LIST = 30;
const LONGEST_LIST = 1000;
const MOST_UNFOLDED = 3;

const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);

export function ListField({ label, schema, value, onChange, rules, people, path }: FieldProps) {
  const items = listOf(value);
  const item = schema.items || {};
  const [isWanted, setWanted] = useState(items.length <= LONG_LIST);
  // In a long list of named things, each is folded away until it is wanted. One that is added here starts open.
  const [unfolded, setUnfolded] = useState(items.length > MOST_UNFOLDED ? [] : [...items.keys()]);
  const isFolded = (each: unknown, index: number): each is Data =>
    isRecord(each) && Boolean(each.name) && !unfolded.includes(index);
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
          {isFolded(each, index) ? (
            <Button
              small
              class="grow folded"
              icon={Pencil}
              label={`Edit ${each.name}`}
              onClick={() => setUnfolded([...unfolded, index])}
            >
              {String(each.name)}
            </Button>
          ) : (
            <Field
              quiet
              required
              label={`${label} ${index + 1}`}
              path={`${path}[${index}]`}
              schema={item}
              rules={rules}
              people={people}
              value={each}
              onChange={(next) => {
                if (!unfolded.includes(index)) setUnfolded([...unfolded, index]);
                onChange(items.with(index, next));
              }}
            />
          )}
          <Button
            icon={X}
            label={`Remove ${label} ${index + 1}`}
            onClick={() => {
              setUnfolded(unfolded.filter((at) => at !== index).map((at) => (at > index ? at - 1 : at)));
              onChange(items.toSpliced(index, 1));
            }}
          />
        </div>
      ))}
      {items.length < (schema.maxItems ?? Infinity) && (
        <Button
          small
          icon={Plus}
          label={`Add to ${label}`}
          onClick={() => {
            setUnfolded([...unfolded, items.length]);
            onChange([...items, blank(item, rules)]);
          }}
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
  const given = isRecord(value) ? value : {};
  const usual = schema["x-usual"] ?? {};
  const all = Object.entries(given);
  const entries = all.filter(([key]) => !Object.hasOwn(usual, key));
  const keys = { type: "string", ...schema.propertyNames };
  const values = typeof schema.additionalProperties === "object" ? schema.additionalProperties : {};
  const change = (next: [string, unknown][]) =>
    onChange(Object.fromEntries([...all.filter(([key]) => Object.hasOwn(usual, key)), ...next]));
  const unused = shapeOf(keys, rules).choices.find((choice) =>
    entries.every(([key]) => key !== choice.value),
  );
  return (
    <div class="form-list">
      {Object.keys(usual).length > 0 && (
        <div class="form-grid">
          {Object.entries(usual).map(([key, each]) => (
            <Field
              key={key}
              label={key}
              schema={{ ...values, default: each }}
              rules={rules}
              value={given[key]}
              onChange={(next) => {
                const { [key]: _old, ...others } = given;
                onChange(next === undefined ? others : { ...given, [key]: next });
              }}
            />
          ))}
        </div>
      )}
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
