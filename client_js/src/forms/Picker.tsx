import type { FieldProps } from "./Field";
import { blank, type Choice, recordFor, type Shape, tagOf, titleOf } from "./schema";

interface Option {
  label: string;
  hint?: string;
  value: unknown;
  chosen: boolean;
}

export function optionsOf(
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
    options.unshift({
      label: required ? "Choose…" : shape.plain?.["x-combatant"] ? "Nobody" : "None",
      value: none,
      chosen: empty,
    });
  }
  return options;
}

interface PickerProps {
  id: string;
  options: Option[];
  required: boolean | undefined;
  onChange(value: unknown): void;
}

export function Picker({ options, onChange, ...rest }: PickerProps) {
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
