import type { Data } from "../protocol/messages";
import { resolveRef, type Schema } from "../session/ruleset";
import { Field, type FormContext, namesCombatants } from "./Field";
import { fieldsOf, isAsked, titleOf } from "./schema";
import "./forms.css";

/** The first fields of the groups that every sheet has. */
const SHARED_GROUPS = ["natural_armour", "attacks", "acts"];

interface Props extends FormContext {
  schema: Schema;
  value: Data;
  onChange(value: Data): void;
}

/** A form for any record that a ruleset describes. A field left empty is absent from the value. */
export function SchemaForm({ schema, value, onChange, path, ...context }: Props) {
  const record = resolveRef(schema, context.rules);
  const fields = fieldsOf(record).filter(
    ([key, field]) =>
      isAsked(key, record, value) && (context.people || !namesCombatants(field, context.rules)),
  );

  const groupsOf = (advanced: boolean) => {
    const groups = new Map<string, [string, Schema][]>();
    for (const entry of fields.filter(([, field]) => Boolean(field["x-advanced"]) === advanced)) {
      const group = entry[1]["x-group"] ?? "";
      groups.set(group, [...(groups.get(group) ?? []), entry]);
    }
    // The base of every sheet lists its fields first, though they matter least.
    // What the table's options add can be long, and goes after those.
    const place = ([[key, field] = ["", {}]]: [string, Schema][]) =>
      field["x-keys-from"] ? SHARED_GROUPS.length : SHARED_GROUPS.indexOf(key);
    const sorted = [...groups].sort(([, a], [, b]) => place(a) - place(b));
    return sorted.map(([group, entries]) => (
      <fieldset key={group} class="form-group">
        {group && entries[0]?.[1].title !== group && <legend class="eyebrow">{group}</legend>}
        <div class="form-grid">
          {entries.map(([key, field]) => (
            <Field
              key={key}
              {...context}
              path={path ? `${path}.${key}` : key}
              label={field.title ?? titleOf(key)}
              schema={field}
              required={record.required?.includes(key)}
              value={value[key]}
              onChange={(next) => {
                const { [key]: _old, ...others } = value;
                onChange(next === undefined ? others : { ...value, [key]: next });
              }}
            />
          ))}
        </div>
      </fieldset>
    ));
  };

  const folded = groupsOf(true);
  return (
    <div class="schema-form">
      {groupsOf(false)}
      {folded.length > 0 && (
        <details class="fold">
          <summary>More</summary>
          <div class="schema-form">{folded}</div>
        </details>
      )}
    </div>
  );
}

// The browser cannot point at a wrong field that is folded away, and would refuse the form in silence.
addEventListener(
  "invalid",
  ({ target }) => {
    for (
      let fold = (target as Element).closest("details");
      fold;
      fold = fold.parentElement?.closest("details") ?? null
    )
      fold.open = true;
  },
  true,
);
