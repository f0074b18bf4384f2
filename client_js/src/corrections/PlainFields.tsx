/** The fields of a past command that need no control of their own. */
import { SchemaForm } from "../forms";
import { COMMAND_DEFINITIONS, commandFields } from "../forms/commandSchemas";
import { same, shapeOf } from "../forms/schema";
import type { Data, Ruleset, Schema, View } from "../session";
import { fieldAsThen, fieldsIn, peopleIn, subjectOf, typeOf } from "./commands";

/** Nobody types an image's id. */
const RARE = ["map", "picture"];

interface Props {
  rules: Ruleset;
  view: View;
  command: Data;
  keys: string[];
  onChange(command: Data): void;
}

/** A field with no default, which a command leaves out to keep a value, shows the value that it keeps. */
export function PlainFields({ rules, view, command, keys, onChange }: Props) {
  const type = typeOf(command);
  const { required = [] } = commandFields(type);
  const fields = fieldsIn(type).filter(([key]) => keys.includes(key));
  const isNullable = (field: Schema) => shapeOf(field, COMMAND_DEFINITIONS).nullable;
  const subject = subjectOf(command, view);
  const kept = Object.fromEntries(
    fields.flatMap(([key, field]) =>
      required.includes(key) || "default" in field || Array.isArray(subject[key])
        ? []
        : [[key, subject[key]]],
    ),
  );
  const properties = fields.map(([key, field]) => [
    key,
    {
      ...fieldAsThen(key, field, rules, view),
      "x-advanced": field["x-advanced"] || RARE.includes(key),
    },
  ]);
  const shown = { ...kept, ...command };
  const edit = (next: Data) => {
    const edited = { ...command };
    for (const [key, field] of fields) {
      if (!same(next[key], shown[key])) edited[key] = next[key] ?? (isNullable(field) ? null : undefined);
    }
    onChange(edited);
  };
  if (fields.length === 0) return null;
  return (
    <SchemaForm
      rules={COMMAND_DEFINITIONS}
      people={peopleIn(view)}
      schema={{
        properties: Object.fromEntries(properties),
        required: fields.flatMap(([key, field]) => (required.includes(key) && !isNullable(field) ? key : [])),
      }}
      value={shown}
      onChange={edit}
    />
  );
}
