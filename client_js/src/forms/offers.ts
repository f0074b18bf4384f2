/** The names that a shared field leaves to the ruleset, the table or the sheet at hand. */
import {
  type Data,
  keptConditions,
  options,
  type Ruleset,
  resolveRef,
  ruleset,
  type Schema,
} from "../session";
import { type Choice, type Definitions, fieldsOf, same } from "./schema";

export const asChoices = (names: string[]): Choice[] =>
  names.map((name) => ({ value: name, label: name, hint: "" }));

/** A form for a command has no ruleset of its own, and takes the table's. */
const ownOr = (rules?: Definitions) => (rules?.saves ? rules : ruleset.value);

/** Every condition that does something, with what it does as its hint. */
export function knownConditions(rules?: Definitions): Choice[] {
  const { stock_conditions = [], conditions = [] } = ownOr(rules) ?? {};
  const kept = keptConditions.value.map(({ name }) => String(name));
  const stock = stock_conditions.filter(({ name }) => !kept.includes(name));
  return [
    ...stock.map(({ name, does }) => ({ value: name, label: name, hint: does.join(", ") })),
    ...asChoices([...conditions, ...kept]),
  ];
}

/** The saves that the table's options name, and then the ruleset's own. */
export function knownSaves(rules?: Definitions): string[] {
  const table = ruleset.value;
  const lists = table
    ? fieldsOf(resolveRef(table.options, table)).filter(([, each]) => each["x-names-saves"])
    : [];
  const named = lists.flatMap(([key]) =>
    ((options.value[key] ?? []) as Data[]).map(({ name }) => String(name)),
  );
  return [...new Set([...named, ...(ownOr(rules)?.saves ?? [])])];
}

/** The only values that the field takes, if it offers the ruleset's saves or checks. */
export function offeredBy(field: Schema, rules: Definitions): Choice[] | undefined {
  const { checks = [] } = ownOr(rules) ?? {};
  if (field["x-offers"] === "saves") return asChoices(knownSaves(rules));
  return field["x-offers"] === "checks" ? asChoices([...new Set([...checks, "save"])]) : undefined;
}

/** Makes a feat's fields offer the weapons, attacks or acts of the sheet. One with nothing to offer is left out. */
export function withOwnItems(schema: Schema, sheet: Data = {}): Schema {
  const fields = Object.entries(schema.properties ?? {}).flatMap(([key, field]): [string, Schema][] => {
    const named =
      field["x-offers"] === "attacks" || field["x-offers"] === "acts" ? field["x-offers"] : undefined;
    const items = sheet[named ?? `${key}s`];
    const names = Array.isArray(items) ? [...new Set(items.map((item) => String(item?.name ?? item)))] : [];
    if (named && names.length === 0) return [];
    const usual = {
      value: "",
      label: named === "acts" ? "all" : String(sheet.routine || "as usual"),
      hint: "",
    };
    const listed = named ? [usual] : field["x-choices"];
    return [[key, listed ? { ...field, "x-choices": [...listed, ...asChoices(names)] } : field]];
  });
  return { ...schema, properties: Object.fromEntries(fields) };
}

const optionOf = (rules: Ruleset, chosen: Data, key: string) =>
  chosen[key] ?? resolveRef(rules.options, rules).properties?.[key]?.default;

/** The presets that suit a table with these options. */
export const presetsUnder = (rules: Ruleset, chosen: Data) =>
  rules.presets.filter((each) =>
    Object.entries(each.options).every(([key, value]) => same(value, optionOf(rules, chosen, key))),
  );

/** The sheet's fields that count under these options. A map that takes its keys from them gets a field for each. */
export function sheetUnder(rules: Ruleset, chosen: Data): Schema {
  const schema = resolveRef(rules.sheet, rules);
  const counted = Object.entries(schema.properties ?? {}).filter(
    ([, { "x-shown-under": under }]) =>
      !under || under.values.includes(optionOf(rules, chosen, under.option)),
  );
  const fields = counted.map(([key, field]): [string, Schema] => {
    const listed = chosen[field["x-keys-from"] ?? ""];
    if (!Array.isArray(listed)) return [key, field];
    return [key, { ...field, "x-usual": Object.fromEntries(listed.map(({ name, usual }) => [name, usual])) }];
  });
  return { ...schema, properties: Object.fromEntries(fields) };
}
